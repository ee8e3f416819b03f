"""The two XMP fields that nest their keywords, as lists of paths: ACDSee's and the MWG's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tagger_app.tagfiles.keywords.blocks import MAX_METADATA_BYTES, TOO_LARGE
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

    def paths(parent: Element, above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        for category in parent.iterchildren("Category"):
            path = (*above, category.text or "")
            if category.get("Assigned") == "1":
                yield path
            yield from paths(category, path)

    if not text.strip():
        return []
    try:
        root = parse(text.strip().encode())
    except Malformed:  # some writers leave `&` in a category unescaped
        root = parse(text.strip().replace("&", "&amp;").encode())
    return _entries(paths(root, ()))


def categories_text(entries: list[str]) -> str:
    def markup(parent: _Node) -> str:
        return "".join(
            f'<Category Assigned="{node.assigned:d}">{escaped(name)}{markup(node)}</Category>'
            for name, node in parent.children.items()
        )

    return f"<Categories>{markup(_tree(entries))}</Categories>"


def read_hierarchy(hierarchy: Element) -> list[str]:
    """The applied keywords under an `mwg-kw:Hierarchy`. Unless it says so, only leaves are."""

    def paths(items: Iterable[Element], above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        for item in items:
            node = next(item.iterchildren(f"{RDF}Description"), item)
            name, applied = (
                node.get(_MWG + key) or node.findtext(_MWG + key) or ""
                for key in ("Keyword", "Applied")
            )
            children = node.findall(f"{_MWG}Children/*/{RDF}li")
            if applied.strip().lower() == "true" or not (applied or children):
                yield (*above, name)
            yield from paths(children, (*above, name))

    return _entries(paths(hierarchy.iterfind(f"*/{RDF}li"), ()))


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


def _entries(paths: Iterable[tuple[str, ...]]) -> list[str]:
    # Each path repeats its parents, so a small tree can spell out to a great size.
    entries, size = [], 0
    for path in paths:
        entries.append(TREE_SEPARATOR.join(name for name in path if name.strip()))
        size += len(entries[-1]) + len(path)
        if size > MAX_METADATA_BYTES:
            raise Malformed(TOO_LARGE)
    return [entry for entry in entries if entry]


def _tree(entries: list[str]) -> _Node:
    root = _Node()
    for entry in entries:
        if entry.count(TREE_SEPARATOR) < _MAX_LEVELS:
            node = root
            for name in entry.split(TREE_SEPARATOR):
                node = node.children.setdefault(name, _Node())
            node.assigned = True
    return root
