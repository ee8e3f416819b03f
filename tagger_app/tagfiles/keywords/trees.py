"""The two XMP fields that nest their keywords, as lists of paths: ACDSee's and the MWG's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tagger_app.tagfiles.keywords.fields import TREE_SEPARATOR
from tagger_app.tagfiles.keywords.markup import RDF, RDF_URI, Element, escaped, parse
from tagger_app.tagfiles.keywords.problems import Malformed

MWG_URI = "http://www.metadataworkinggroup.com/schemas/keywords/"
_MWG = f"{{{MWG_URI}}}"
_MAX_LEVELS = 60  # the MWG's markup takes three elements a level, and XML may nest 256


@dataclass
class _Node:
    assigned: bool = False
    children: dict[str, "_Node"] = field(default_factory=dict)


def read_categories(text: str) -> list[str]:
    """ACDSee's categories are an XML document of their own, kept as text."""

    def paths(parent: Element, above: tuple[str, ...]) -> Iterator[str]:
        for category in parent.iterchildren("Category"):
            path = (*above, category.text or "")
            if category.get("Assigned") == "1":
                yield from _entry(path)
            yield from paths(category, path)

    if not text.strip():
        return []
    try:
        return list(paths(parse(text.strip().encode()), ()))
    except Malformed:
        # digiKam leaves `&` in a category unescaped.
        return list(paths(parse(text.strip().replace("&", "&amp;").encode()), ()))


def categories_text(entries: list[str]) -> str:
    def markup(parent: _Node) -> str:
        return "".join(
            f'<Category Assigned="{node.assigned:d}">{escaped(name)}{markup(node)}</Category>'
            for name, node in parent.children.items()
        )

    return f"<Categories>{markup(_tree(entries))}</Categories>"


def read_hierarchy(hierarchy: Element, above: tuple[str, ...] = ()) -> Iterator[str]:
    """The applied keywords under an `mwg-kw:Hierarchy`. Unless it says so, only leaves are."""
    for item in hierarchy.iterfind(f"*/{RDF}li"):
        node = next(item.iterchildren(f"{RDF}Description"), item)
        name, applied = (
            node.get(_MWG + key) or node.findtext(_MWG + key) or ""
            for key in ("Keyword", "Applied")
        )
        children = node.find(f"{_MWG}Children")
        below = [] if children is None else list(read_hierarchy(children, (*above, name)))
        if applied.strip().lower() == "true" or not (applied or below):
            yield from _entry((*above, name))
        yield from below


def hierarchy_markup(entries: list[str]) -> str:
    """The content of an `mwg-kw:Hierarchy`."""

    def items(parent: _Node) -> str:
        return "".join(
            f'<rdf:li rdf:parseType="Resource"><mwg-kw:Keyword>{escaped(name)}</mwg-kw:Keyword>'
            f"<mwg-kw:Applied>{node.assigned}</mwg-kw:Applied>{children(node)}</rdf:li>"
            for name, node in parent.children.items()
        )

    def children(node: _Node) -> str:
        inner = items(node)
        return inner and f"<mwg-kw:Children><rdf:Bag>{inner}</rdf:Bag></mwg-kw:Children>"

    namespaces = f'xmlns:rdf="{RDF_URI}" xmlns:mwg-kw="{MWG_URI}"'
    return f"<rdf:Bag {namespaces}>{items(_tree(entries))}</rdf:Bag>"


def _entry(path: Iterable[str]) -> list[str]:
    entry = TREE_SEPARATOR.join(name for name in path if name.strip())
    return [entry] if entry else []


def _tree(entries: list[str]) -> _Node:
    root = _Node()
    for entry in entries:
        if entry.count(TREE_SEPARATOR) < _MAX_LEVELS:
            node = root
            for name in entry.split(TREE_SEPARATOR):
                node = node.children.setdefault(name, _Node())
            node.assigned = True
    return root
