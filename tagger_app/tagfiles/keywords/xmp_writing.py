"""Rewrites the keyword properties of an XMP packet, and no other byte."""

from tagger_app.tagfiles.keywords import fields, trees
from tagger_app.tagfiles.keywords.blocks import Patch
from tagger_app.tagfiles.keywords.fields import Field, Revise
from tagger_app.tagfiles.keywords.markup import Element, Source, escaped, text_of
from tagger_app.tagfiles.keywords.xmp import LISTS, URIS, Property, properties
from tagger_app.tagfiles.keywords.xmp_packet import (
    DESCRIPTION_INDENT,
    editable,
    new_description,
    rdf_declaration,
)

_TEXT_FIELDS = (fields.PDF_KEYWORDS, fields.ACDSEE_CATEGORIES)


def update(packet: bytes, revise: Revise) -> bytes:
    """The packet with its keyword fields revised, and with the two that every program reads."""
    source, rdf = editable(packet)
    patches = []
    missing: dict[Field, list[str]] = {
        field: revise(field, []) for field in (fields.SUBJECT, fields.HIERARCHICAL_SUBJECT)
    }
    for found in properties(rdf.iterchildren("*")):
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
        patches.append(_new_lists(source, rdf, missing))
    return source.patched(patches)


def _joined(field: Field, entries: list[str], old_text: str) -> str:
    if field is fields.ACDSEE_CATEGORIES:
        return trees.categories_text(entries)
    words = (word if set(field.delimiters).isdisjoint(word) else f'"{word}"' for word in entries)
    return ("; " if ";" in old_text else ", ").join(words)


def _rewritten(source: Source, old: Property, entries: list[str]) -> Patch:
    field, element = old.field, old.element
    if old.attribute:
        text = _joined(field, entries, element.get(old.attribute, ""))
        return source.set_attribute(element, old.attribute, text)
    if field is fields.MWG_KEYWORDS:
        return source.fill(element, trees.hierarchy_markup(entries))
    margin = source.margin(element)
    if element.tag in LISTS:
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


def _bag(parent: Element, entries: list[str], margin: str) -> str:
    items = "".join(f"{margin and margin + ' '}{_item('rdf:', entry)}" for entry in entries)
    return f"{margin}<rdf:Bag{rdf_declaration(parent)}>{items}{margin}</rdf:Bag>"


def _new_lists(source: Source, rdf: Element, lists: dict[Field, list[str]]) -> Patch:
    margin = f"{source.newline}{DESCRIPTION_INDENT} "
    uris = {field.name.partition(":")[0]: URIS[field][0] for field in lists}
    namespaces = "".join(f'{margin} xmlns:{prefix}="{uri}"' for prefix, uri in uris.items())
    content = "".join(
        f"{margin}<{field.name}>{_bag(rdf, entries, margin + ' ')}{margin}</{field.name}>"
        for field, entries in lists.items()
    )
    return new_description(source, rdf, namespaces, content)
