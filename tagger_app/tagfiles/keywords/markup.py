"""Parses XML safely, and finds its elements in the bytes so that only they need be replaced."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from lxml import etree

from tagger_app.tagfiles.keywords.blocks import Patch, patched
from tagger_app.tagfiles.keywords.problems import Malformed

Element: TypeAlias = etree._Element

RDF_URI = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDF = f"{{{RDF_URI}}}"
MAX_TAGS = 500_000  # bounds the tree's memory; libxml2 itself stops at 256 levels of nesting

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
_MARKUP = re.compile(
    rb"""<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<(/?)([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*+>""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rb"""([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_IN_ATTRIBUTES = str.maketrans({'"': "&quot;", "'": "&apos;", "\n": "&#10;", "\t": "&#9;"})


def parse(xml: bytes) -> Element:
    if xml.count(b"<") > MAX_TAGS:
        raise Malformed(f"the XMP has more than {MAX_TAGS:,} XML tags")
    try:
        root = etree.fromstring(xml, _PARSER)
    except etree.XMLSyntaxError as error:
        raise Malformed(f"the XMP is not well-formed: {error.msg}") from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise Malformed("the XMP has a document type declaration, which XMP forbids")
    return root


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""


def escaped(text: str) -> str:
    """Text as an element's content. A parser would turn a bare carriage return into a line feed."""
    return html.escape(text, quote=False).replace("\r", "&#13;")


def quoted(text: str) -> str:
    """Text as an attribute's value, between either kind of quotes."""
    return escaped(text).translate(_IN_ATTRIBUTES)


class _Span(NamedTuple):
    name: bytes
    start: int
    content_start: int
    content_end: int
    end: int


class Source:
    """Well-formed UTF-8 XML with its tree. Makes patches that leave all other bytes alone."""

    def __init__(self, xml: bytes, root: Element) -> None:
        self._xml = xml
        self._spans = dict(zip(root.iter("*"), _spans(xml), strict=True))
        self.newline = "\r\n" if b"\r\n" in xml else "\n"

    def patched(self, patches: Iterable[Patch]) -> bytes:
        return patched(self._xml, patches)

    def markup(self, element: Element) -> str:
        span = self._spans[element]
        return self._xml[span.start : span.end].decode()

    def name(self, element: Element) -> str:
        return self._spans[element].name.decode()

    def margin(self, element: Element) -> str:
        """The line end and indentation before an element; empty if it shares its line."""
        start = self._spans[element].start
        before = self._xml[max(0, start - 200) : start]
        _, line_end, indent = before[len(before.rstrip()) :].rpartition(b"\n")
        return self.newline + indent.decode() if line_end else ""

    def fill(self, element: Element, content: str) -> Patch:
        """Replace what an element contains."""
        span = self._spans[element]
        if span.content_start == span.end:  # <empty/>
            return Patch(span.end - 2, span.end, b">%b</%b>" % (content.encode(), span.name))
        return Patch(span.content_start, span.content_end, content.encode())

    def append(self, element: Element, markup: str) -> Patch:
        """Add to what an element contains, before the white space at its end."""
        span = self._spans[element]
        if span.content_start == span.end:
            return self.fill(element, markup)
        at = len(self._xml[: span.content_end].rstrip())
        return Patch(at, at, markup.encode())

    def set_attribute(self, element: Element, name: str, text: str | None) -> Patch:
        """Replace the value of the attribute `{uri}name`, or with None delete it."""
        span = self._spans[element]
        found = _ATTRIBUTE.finditer(self._xml, span.start + 1 + len(span.name), span.content_start)
        attributes = [match for match in found if match[1].partition(b":")[0] != b"xmlns"]
        match = attributes[element.keys().index(name)]
        if text is None:
            return Patch(match.start(), match.end(), b"")
        return Patch(match.start(2) + 1, match.end(2) - 1, quoted(text).encode())


def _spans(xml: bytes) -> Iterable[_Span]:
    spans: list[_Span] = []
    unclosed: list[int] = []
    for tag in _MARKUP.finditer(xml):
        if tag[1]:
            index = unclosed.pop()
            spans[index] = spans[index]._replace(content_end=tag.start(), end=tag.end())
        elif tag[2]:
            if not tag[0].endswith(b"/>"):
                unclosed.append(len(spans))
            spans.append(_Span(tag[2], tag.start(), tag.end(), tag.end(), tag.end()))
    return spans
