"""Finds the keyword properties of an XMP packet."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tagger_app.tagfiles.keywords import fields, trees
from tagger_app.tagfiles.keywords.fields import Entries, Field
from tagger_app.tagfiles.keywords.markup import (
    RDF,
    Element,
    text_of,
)
from tagger_app.tagfiles.keywords.xmp_packet import descriptions

URIS = {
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
    for field, uris in URIS.items()
    for name in [field.name.partition(":")[2]]
    for uri in uris
    for slash in ("", "/")
    for first in (name[0].lower(), name[0].upper())
}
_TELLTALES = (b"ubject", b"eyword", b"agsList", b"atalogSets", b"ategories")
LISTS = (f"{RDF}Bag", f"{RDF}Seq", f"{RDF}Alt")
_PDF_KEYWORD = re.compile(r'\s*(?:"([^"]*)"\s*(?![^,;])|([^,;]+))')


class Property(NamedTuple):
    field: Field
    entries: list[str]
    element: Element  # the one whose content, or attribute, holds the entries
    attribute: str = ""


def may_have_keywords(packet: bytes) -> bool:
    """False only for a complete packet that names no keyword field. Far quicker than parsing."""
    return b"RDF>" not in packet or any(telltale in packet for telltale in _TELLTALES)


def read(packet: bytes) -> Entries:
    return [(found.field, found.entries) for found in properties(descriptions(packet))]


def other_content(packet: bytes) -> list[object]:
    """All that the packet says besides keywords, to compare before and after a change."""
    content: list[object] = []
    for description in descriptions(packet):
        content += [i for i in description.items() if i[0] not in (*_FIELDS, f"{RDF}about")]
        for child in description.iterchildren("*"):
            if child.tag not in _FIELDS:
                content += [(each.tag, each.items(), each.text) for each in child.iter("*")]
    return content


def properties(nodes: Iterable[Element]) -> Iterator[Property]:
    """Only the photo's own: face regions and placed documents have keyword fields deeper down."""
    for description in nodes:
        for name in map(str, description.keys()):
            if field := _FIELDS.get(name):
                yield Property(field, _split(field, description.get(name, "")), description, name)
        for element in description:
            if not (field := _FIELDS.get(element.tag)):
                continue
            if field is fields.MWG_KEYWORDS:
                for hierarchy in element.iter(f"{{{trees.MWG_URI}}}Hierarchy"):
                    yield Property(field, trees.read_hierarchy(hierarchy), hierarchy)
            elif (items := next(element.iterchildren(*LISTS), None)) is not None:
                yield Property(field, [text_of(item) for item in items.iterchildren("*")], items)
            else:
                yield Property(field, _split(field, text_of(element)), element)


def _split(field: Field, text: str) -> list[str]:
    if field is fields.ACDSEE_CATEGORIES:
        return trees.read_categories(text)
    if field is fields.PDF_KEYWORDS:
        words = ((in_quotes or bare).strip() for in_quotes, bare in _PDF_KEYWORD.findall(text))
        return [word for word in words if word]
    return [text] if text.strip() else []
