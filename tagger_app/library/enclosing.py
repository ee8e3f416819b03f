"""Finds the data set that an opened folder is only a part of."""

import os
from contextlib import suppress
from pathlib import Path

from tagger_app.domain.files import Listing, Stamp
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.tables.discovery import tables_in

_LEVELS = 3  # as in images/train/cats


def table_above(listing: Listing) -> Path | None:
    """The nearest table in a folder above that has tags for these photos."""
    for folder in listing.root.parents[:_LEVELS]:
        prefix = listing.root.relative_to(folder).as_posix() + "/"
        photos = [photo._replace(path=prefix + photo.path) for photo in listing.photos]
        files = {prefix + photo.path: listing.files[photo.path] for photo in listing.photos}
        with suppress(OSError), os.scandir(folder) as entries:
            files |= {entry.name: Stamp.of(entry.stat()) for entry in entries if entry.is_file()}
        readable, unreadable = tables_in(Listing(folder, files, photos), Source())
        if name := next(iter([*readable, *unreadable]), None):
            return folder / name
    return None
