"""The frame around an XMP packet's properties: wrapper, padding and descriptions."""

import re
from collections.abc import Iterable

from tagger_app.tagfiles.keywords.blocks import Patch
from tagger_app.tagfiles.keywords.markup import (
    RDF,
    RDF_URI,
    Element,
    Source,
    parse,
    quoted,
    text_of,
)
from tagger_app.tagfiles.keywords.problems import Malformed, Unusual

BLANK = f"""<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/">
 <rdf:RDF xmlns:rdf="{RDF_URI}">
 </rdf:RDF>
</x:xmpmeta>
<?xpacket end="w"?>""".encode()

DESCRIPTION_INDENT = "  "
_TRAILER = re.compile(rb"<\?xpacket end=[^>]{0,16}>")
_PHOTOSHOP_URI = "http://ns.adobe.com/photoshop/1.0/"
_FOR_EXTENSION = f"{{{_PHOTOSHOP_URI}}}SidecarForExtension"


def is_blank(packet: bytes) -> bool:
    return not packet.strip(b"\0 \t\r\n")


def padded(packet: bytes, size: int) -> bytes:
    """The packet with as much padding as brings it to `size`, or with none if it is larger."""
    xml = _xml(packet)
    trailer = _TRAILER.search(xml)
    body, end = (xml[: trailer.start()], trailer[0]) if trailer else (xml, b"")
    return (body.rstrip() + b"\n").ljust(size - len(end)) + end


def _xml(packet: bytes) -> bytes:
    """The packet without the filler that some programs leave after it."""
    if b"\0" in packet[:4]:  # UTF-16
        return packet
    trailer = _TRAILER.match(packet, max(0, packet.rfind(b"<?xpacket end=")))
    if trailer and b"<" not in packet[trailer.end() :]:
        return packet[: trailer.end()]
    return packet.rstrip(b"\0")


def _is_empty(root: Element) -> bool:
    return root.tag == "{adobe:ns:meta/}xmpmeta" and len(root) == 0


def descriptions(packet: bytes) -> Iterable[Element]:
    root = parse(_xml(packet))
    return () if _is_empty(root) else _rdf(root).iterchildren("*")


def _rdf(root: Element) -> Element:
    rdf = next(root.iter(f"{RDF}RDF"), None)
    if rdf is None:
        raise Malformed("the XML is not XMP: it has no rdf:RDF")
    return rdf


def intended_suffix(packet: bytes) -> str:
    """The suffix of the picture that a `photo.xmp` says it is for, such as `.cr2`, or empty."""
    for description in descriptions(packet):
        element = description.find(_FOR_EXTENSION)
        if text := description.get(_FOR_EXTENSION) if element is None else text_of(element):
            return f".{text.strip().lower()}"
    return ""


def intended_for(packet: bytes, suffix: str) -> bytes:
    """The packet with the note that Lightroom puts into a `photo.xmp`, unless it has one."""
    if intended_suffix(packet):
        return packet
    note = (
        f'xmlns:photoshop="{_PHOTOSHOP_URI}" photoshop:SidecarForExtension="{suffix[1:].upper()}"'
    )
    source, rdf = editable(packet)
    return source.patched([new_description(source, rdf, f" {note}", "")])


def editable(packet: bytes) -> tuple[Source, Element]:
    """A packet's source and its `rdf:RDF`."""
    xml = _xml(packet)
    root = parse(xml)
    if _is_empty(root):
        return editable(BLANK)
    encoding = root.getroottree().docinfo.encoding or "UTF-8"
    if b"\0" in xml or encoding.upper() not in ("UTF-8", "UTF8"):
        raise Unusual("the XMP is not in UTF-8")
    return Source(packet, root), _rdf(root)


def new_description(source: Source, rdf: Element, attributes: str, content: str) -> Patch:
    """New properties go into a description of their own, where no prefix can clash."""
    margin = source.newline + DESCRIPTION_INDENT
    # All the descriptions of a packet must be about the same thing.
    about = next((each.get(f"{RDF}about", "") for each in rdf.iterchildren("*")), "")
    opening = f'<rdf:Description rdf:about="{quoted(about)}"{rdf_declaration(rdf)}{attributes}>'
    return source.append(rdf, f"{margin}{opening}{content}{margin}</rdf:Description>")


def rdf_declaration(parent: Element) -> str:
    """What a new child of `parent` needs in order to use the prefix `rdf`."""
    return "" if parent.nsmap.get("rdf") == RDF_URI else f' xmlns:rdf="{RDF_URI}"'
