"""Looks into the places where a library's tags are not kept, and takes tags over from them."""

from typing import NamedTuple

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import Listing
from tagger_app.domain.records import Decision, Step
from tagger_app.domain.storage import Source
from tagger_app.domain.tags import State
from tagger_app.library.editing import record
from tagger_app.library.library import Library
from tagger_app.library.walk import walk
from tagger_app.tagfiles import registry

_PHOTOS_SAMPLED = 200
_PHOTOS_SHOWN = 12


class Place(NamedTuple):
    source: Source
    description: str
    preview: str  # what some photos' tags would be, or why they can't be read


class Imported(NamedTuple):
    step: Step | None
    warnings: list[str]


def places(library: Library) -> list[Place]:
    """Where this library could keep its tags, or get some from."""
    listing, _ = walk(library.root)
    return [_place(listing, source) for source in registry.available(listing)]


def import_tags(library: Library, wanted: Source) -> Imported:
    """Add the tags found there as unsaved edits, in one step. What the user rejected stays so."""
    listing, _ = walk(library.root)
    store = registry.open_store(listing, registry.detect(listing, wanted))
    outcomes = list(store.read(listing.photos, {}))
    ids = {photo.path: photo.id for photo in library.catalog.photos.online()}
    found = {ids[read.photo]: read.stored for read in outcomes if read.photo in ids and read.stored}
    with library.catalog.database.writing():
        decided = library.catalog.pairs.of(found)
        decisions = [
            Decision(photo, tag, state)
            for photo, stored in found.items()
            for state, tags in ((State.PRESENT, stored.tags), (State.REJECTED, stored.rejected))
            for tag in tags
            if tag not in decided[photo].present and tag not in decided[photo].rejected
        ]
        step = record(library, f"Import from {store.description}", decisions)
    return Imported(step, [remark for read in outcomes for remark in read.remarks])


def _place(listing: Listing, source: Source) -> Place:
    store = registry.open_store(listing, source)
    sample = listing.photos[:: max(len(listing.photos) // _PHOTOS_SAMPLED, 1)]
    try:
        lines = [
            f"{read.photo}:  {'  ·  '.join(read.stored.tags)}"
            for read in store.read(sample, {})
            if read.stored and read.stored.tags
        ]
    except FileError as error:
        lines = [str(error)]
    return Place(source, store.description, "\n".join(lines[:_PHOTOS_SHOWN]) or "No tags found.")
