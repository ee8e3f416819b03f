"""Settles, and remembers, the one kind of place where a library keeps its tags."""

from dataclasses import asdict, replace

from tagger_app.domain.files import Listing
from tagger_app.domain.storage import Source
from tagger_app.library.library import Library
from tagger_app.tagfiles import registry
from tagger_app.tagfiles.store import TagStore


def remembered_source(library: Library) -> Source:
    return Source(**library.catalog.settings.get("source", {}))


def choose_store(library: Library, listing: Listing, wanted: Source) -> TagStore:
    """The store that the user asks for, else the one used before, else the one that fits.

    A place that has given tags stays the library's place, whatever files appear later.
    """
    source = remembered_source(library)
    details = {name: value for name, value in asdict(wanted).items() if value is not None}
    if wanted.kind or wanted.file:
        same = source.file == wanted.file and wanted.kind in (None, source.kind)
        source = source if same else Source()
    elif not (library.catalog.settings.get("source chosen") or library.catalog.readings.any_tags()):
        source = replace(source, kind=None, file=None)
    return registry.open_store(listing, registry.detect(listing, replace(source, **details)))


def is_new_place(library: Library, store: TagStore) -> bool:
    before = remembered_source(library)
    return (before.kind, before.file) != (store.source.kind, store.source.file)


def remember_store(library: Library, store: TagStore, wanted: Source) -> None:
    """Call once the store has proved readable."""
    catalog = library.catalog
    with catalog.database.writing():
        if is_new_place(library, store):
            catalog.readings.forget()
        catalog.settings.set("source", asdict(store.source))
        catalog.settings.set("keeps rejections", store.keeps_rejections)
        if wanted.kind or wanted.file:
            remember_choice(library)


def remember_choice(library: Library) -> None:
    """The user named the present place, so it is not looked for again."""
    library.catalog.settings.set("source chosen", True)
