"""Reads the keyword properties of an XMP packet, and rewrites them and no other byte."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tagger_app.tagfiles.keywords import fields, trees
from tagger_app.tagfiles.keywords.blocks import Patch, patched
from tagger_app.tagfiles.keywords.fields import Entries, Field, Revise
from tagger_app.tagfiles.keywords.markup import (
    RDF,
    RDF_URI,
    Element,
    Source,
    escaped,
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

_URIS = {
    fields.SUBJECT: ["http://purl.org/dc/elements/1.1/"],
    fields.HIERARCHICAL_SUBJECT: ["http://ns.adobe.com/lightroom/1.0/"],
    fields.WEIGHTED_FLAT_SUBJECT: ["http://ns.adobe.com/lightroom/1.0/"],
    fields.TAGS_LIST: ["http://www.digikam.org/ns/1.0/"],
    fields.LAST_KEYWORD_XMP: ["http://ns.microsoft.com/photo/1.0/"],
    fields.LAST_KEYWORD_IPTC: ["http://ns.microsoft.com/photo/1.0/"],
    fields.CATALOG_SETS: [
        "http://ns.iview-multimedia.com/mediapro/1.0/",
        "http://ns.microsoft.com/expressionmedia/1.0/",
    ],
    fields.ACDSEE_CATEGORIES: ["http://ns.acdsee.com/iptc/1.0/"],
    fields.ACDSEE_KEYWORDS: ["http://ns.acdsee.com/iptc/1.0/"],
    fields.PDF_KEYWORDS: ["http://ns.adobe.com/pdf/1.3/"],
    fields.MWG_KEYWORDS: [trees.MWG_URI],
}
# Programs disagree on the slash that ends a namespace, and on the case of a name's first letter.
_FIELDS = {
    f"{{{uri.removesuffix('/')}{slash}}}{first}{name[1:]}": field
    for field, uris in _URIS.items()
    for name in [field.name.partition(":")[2]]
    for uri in uris
    for slash in ("", "/")
    for first in (name[0].lower(), name[0].upper())
}
_TELLTALES = (b"ubject", b"eyword", b"agsList", b"atalogSets", b"ategories")
_TEXT_FIELDS = (fields.PDF_KEYWORDS, fields.ACDSEE_CATEGORIES)
_LISTS = (f"{RDF}Bag", f"{RDF}Seq", f"{RDF}Alt")
_PDF_KEYWORD = re.compile(r'\s*(?:"([^"]*)"\s*(?![^,;])|([^,;]+))')
_TRAILER = re.compile(rb"<\?xpacket end=[^>]*>")


class _Property(NamedTuple):
    field: Field
    entries: list[str]
    element: Element  # the one whose content, or attribute, holds the entries
    attribute: str = ""


def may_have_keywords(packet: bytes) -> bool:
    """False only for a complete packet that names no keyword field. Far quicker than parsing."""
    return b"RDF>" not in packet or any(telltale in packet for telltale in _TELLTALES)


def read(packet: bytes) -> Entries:
    return [(found.field, found.entries) for found in _properties(_rdf(parse(_xml(packet))))]


def update(packet: bytes, revise: Revise) -> bytes:
    """The packet with its keyword fields revised, and with the two that every program reads."""
    xml = _xml(packet)
    root = parse(xml)
    if b"\0" in xml or root.getroottree().docinfo.encoding.upper() not in ("UTF-8", "UTF8"):
        raise Unusual("the XMP is not in UTF-8")
    rdf, source = _rdf(root), Source(xml, root)
    patches = []
    missing: dict[Field, list[str]] = {
        field: revise(field, []) for field in (fields.SUBJECT, fields.HIERARCHICAL_SUBJECT)
    }
    for found in _properties(rdf):
        entries = revise(found.field, found.entries)
        missing.pop(found.field, None)
        if entries == found.entries:
            continue
        if found.attribute and found.field not in _TEXT_FIELDS:  # no attribute can be a list
            patches.append(source.set_attribute(found.element, found.attribute, None))
            missing[found.field] = entries
        else:
            patches.append(_rewritten(source, found, entries))
    if missing:
        patches.append(source.append(rdf, _description(source, rdf, missing)))
    return patched(packet, patches)


def other_content(packet: bytes) -> list[object]:
    """All that the packet says besides keywords, to compare before and after a change."""
    content: list[object] = []
    for description in _rdf(parse(_xml(packet))).iterchildren("*"):
        content += [i for i in description.items() if i[0] not in (*_FIELDS, f"{RDF}about")]
        for child in description.iterchildren("*"):
            if child.tag not in _FIELDS:
                content += [(each.tag, each.items(), each.text) for each in child.iter("*")]
    return content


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


def _rdf(root: Element) -> Element:
    rdf = next(root.iter(f"{RDF}RDF"), None)
    if rdf is None:
        raise Malformed("the XML is not XMP: it has no rdf:RDF")
    return rdf


def _properties(rdf: Element) -> Iterator[_Property]:
    """Only the photo's own: face regions and placed documents have keyword fields deeper down."""
    for description in rdf.iterchildren("*"):
        for name in map(str, description.keys()):
            if field := _FIELDS.get(name):
                yield _Property(field, _split(field, description.get(name, "")), description, name)
        for element in description:
            if not (field := _FIELDS.get(element.tag)):
                continue
            if field is fields.MWG_KEYWORDS:
                for hierarchy in element.iter(f"{{{trees.MWG_URI}}}Hierarchy"):
                    yield _Property(field, list(trees.read_hierarchy(hierarchy)), hierarchy)
            elif (items := next(element.iterchildren(*_LISTS), None)) is not None:
                yield _Property(field, [text_of(item) for item in items.iterchildren("*")], items)
            else:
                yield _Property(field, _split(field, text_of(element)), element)


def _split(field: Field, text: str) -> list[str]:
    if field is fields.ACDSEE_CATEGORIES:
        return trees.read_categories(text)
    if field is fields.PDF_KEYWORDS:
        words = ((in_quotes or bare).strip() for in_quotes, bare in _PDF_KEYWORD.findall(text))
        return [word for word in words if word]
    return [text] if text.strip() else []


def _joined(field: Field, entries: list[str], old_text: str) -> str:
    if field is fields.ACDSEE_CATEGORIES:
        return trees.categories_text(entries)
    words = (word if set(field.delimiters).isdisjoint(word) else f'"{word}"' for word in entries)
    return ("; " if ";" in old_text else ", ").join(words)


def _rewritten(source: Source, old: _Property, entries: list[str]) -> Patch:
    field, element = old.field, old.element
    if old.attribute:
        text = _joined(field, entries, element.get(old.attribute, ""))
        return source.set_attribute(element, old.attribute, text)
    if field is fields.MWG_KEYWORDS:
        return source.fill(element, trees.hierarchy_markup(entries))
    margin = source.margin(element)
    if element.tag in _LISTS:
        items = list(element.iterchildren("*"))
        kept = dict(zip(old.entries, map(source.markup, items), strict=True))
        indent = source.margin(items[0]) if items else margin and margin + " "
        prefix = f"{element.prefix}:" if element.prefix else ""
        lines = (kept.get(entry) or _item(prefix, entry) for entry in entries)
        return source.fill(element, "".join(indent + line for line in lines) + margin)
    if field in _TEXT_FIELDS:
        return source.fill(element, escaped(_joined(field, entries, text_of(element))))
    return source.fill(element, _bag(element, entries, margin and margin + " ") + margin)


def _item(prefix: str, entry: str) -> str:
    return f"<{prefix}li>{escaped(entry)}</{prefix}li>"


def _rdf_declaration(parent: Element) -> str:
    return "" if parent.nsmap.get("rdf") == RDF_URI else f' xmlns:rdf="{RDF_URI}"'


def _bag(parent: Element, entries: list[str], margin: str) -> str:
    items = "".join(f"{margin and margin + ' '}{_item('rdf:', entry)}" for entry in entries)
    return f"{margin}<rdf:Bag{_rdf_declaration(parent)}>{items}{margin}</rdf:Bag>"


def _description(source: Source, rdf: Element, lists: dict[Field, list[str]]) -> str:
    """New properties go into a description of their own, where no prefix can clash."""
    margin = source.newline + "  "
    # All the descriptions of a packet must be about the same thing.
    about = next((each.get(f"{RDF}about", "") for each in rdf.iterchildren("*")), "")
    uris = {field.name.partition(":")[0]: _URIS[field][0] for field in lists}
    namespaces = "".join(f'{margin}  xmlns:{prefix}="{uri}"' for prefix, uri in uris.items())
    properties = "".join(
        f"{margin} <{field.name}>{_bag(rdf, entries, margin + '  ')}{margin} </{field.name}>"
        for field, entries in lists.items()
    )
    opening = f'<rdf:Description rdf:about="{quoted(about)}"{_rdf_declaration(rdf)}{namespaces}>'
    return f"{margin}{opening}{properties}{margin}</rdf:Description>"
