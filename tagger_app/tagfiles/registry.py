"""The kinds of place where tags are kept, and which of them a library uses."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

from tagger_app.domain.errors import FileError, UsageError
from tagger_app.domain.files import Listing
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.label_files import only_choice
from tagger_app.tagfiles.store import TagStore
from tagger_app.tagfiles.tables.discovery import find_tables

# Imported on demand, so that a library pays only for its own format.
_STORES = {
    "table": "tables.store.TableStore",
    "keywords": "keywords.store.KeywordStore",
}


def open_store(listing: Listing, source: Source) -> TagStore:
    module, _, name = _STORES[source.kind or ""].rpartition(".")
    store: TagStore = getattr(import_module(f"{__package__}.{module}"), name)(listing, source)
    return store


def source_named(labels: str, root: Path) -> Source:
    if labels in _STORES:
        return Source(labels)
    path = next((path for path in (root / labels, Path(labels)) if path.is_file()), None)
    if not path:
        raise UsageError(f"--labels {labels}: neither a file nor one of {', '.join(_STORES)}")
    path, root = path.parent.resolve() / path.name, root.resolve()
    return Source(
        "table", (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    )


def detect(listing: Listing, wanted: Source) -> Source:
    if wanted.file or wanted.kind == "keywords":
        return replace(wanted, kind=wanted.kind or "table")
    choices, unreadable = find_tables(listing, wanted)
    for error in unreadable.values():
        raise error
    if file := only_choice(listing, choices):
        return replace(wanted, kind="table", file=file)
    if wanted.kind:
        raise FileError(str(listing.root), "no table here names its photos")
    return replace(wanted, kind="keywords")


def available(listing: Listing) -> list[Source]:
    choices, unreadable = find_tables(listing, Source())
    return [*(Source("table", file) for file in (*choices, *unreadable)), Source("keywords")]
