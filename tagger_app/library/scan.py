"""Brings the catalogue up to date with the folder. Unchanged files are not read."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tagger_app.catalog.photos import KnownPhoto
from tagger_app.domain.errors import FileError
from tagger_app.domain.files import Listing, PhotoFiles, Stamp
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.storage import Source
from tagger_app.library import sources
from tagger_app.library.batches import batches
from tagger_app.library.fingerprint import fingerprint
from tagger_app.library.library import Library
from tagger_app.library.locking import renew_lock
from tagger_app.library.relink import find_moves
from tagger_app.library.walk import walk
from tagger_app.tagfiles.store import TagStore

# Small enough that an answer in the window never waits long for its turn to write.
_BATCH = 500
_FIRST_SCREENS = 300  # photos whose thumbnails need not wait until all tags are read
_AS_BEFORE = Source()


class Scan(NamedTuple):
    store: TagStore
    ids: Mapping[str, int]  # of the photos, by path
    warnings: list[str]


def scan(library: Library, wanted: Source = _AS_BEFORE, report: Report = unreported) -> Scan:
    """Enter new, moved, changed and vanished photos, and take over their files' tags.

    Raises FileError if the tags as a whole can't be read. The photos are entered even so.
    """
    with library.tag_files_locked(report):
        listing, unlisted = walk(library.root, report)
        ids = _enter_photos(library, listing, report)
        _identify(library, report, _FIRST_SCREENS)
        try:
            store = sources.choose_store(library, listing, wanted)
            remarks = list(_read_tags(library, store, wanted, ids, report))
        except FileError:
            _identify(library, report)
            raise
        renew_lock(library)
        _identify(library, report)
    return Scan(store, ids, [*map(str, unlisted), *dict.fromkeys(remarks)])


def _enter_photos(library: Library, listing: Listing, report: Report) -> dict[str, int]:
    photos = library.catalog.photos
    known = photos.inventory()
    gone, news = _differences(listing, known)
    if news and (moves := find_moves(listing, known, [photo for photo, _ in news], report)):
        photos.move({known[old].id: new for old, new in moves.items()})
        known = photos.inventory()
        gone, news = _differences(listing, known)
    if gone:
        photos.set_offline(gone)
    before = photos.revision
    for batch in batches(news, 10 * _BATCH):
        photos.put(batch)
    ids = {path: was.id for path, was in known.items()}
    return ids | {path: photo for photo, path, _ in photos.online(since=before)}


def _differences(
    listing: Listing, known: Mapping[str, KnownPhoto]
) -> tuple[list[int], list[tuple[PhotoFiles, Stamp]]]:
    """The ids of the photos that are gone, and the files that are new or changed."""
    listed = {photo.path for photo in listing.photos}
    gone = [known[path].id for path in known.keys() - listed if known[path].online]
    news = [
        (photo, listing.files[photo.path])
        for photo in listing.photos
        if not (was := known.get(photo.path))
        or not (was.online and was.looks_like(listing.files[photo.path]))
        or was.companions != photo.companions
    ]
    return gone, news


def _read_tags(
    library: Library, store: TagStore, wanted: Source, ids: Mapping[str, int], report: Report
) -> Iterator[str]:
    """Read the photos whose tag files have changed, and yield what the user should know."""
    readings = library.catalog.readings
    as_before = store.source == sources.remembered_source(library)
    versions = readings.versions() if as_before else {}
    stale = [
        photo
        for photo in store.listing.photos
        if versions.get(ids[photo.path]) != store.version(photo)
    ]
    if not stale:
        if store.listing.photos and (wanted.kind or wanted.file):
            sources.remember_choice(library)
        return
    paths = {ids[photo.path]: photo.path for photo in stale}
    last = {} if sources.is_new_place(library, store) else readings.last(paths)
    done = 0
    outcomes = store.read(stale, {paths[photo]: stored for photo, stored in last.items()})
    for batch in batches(outcomes, _BATCH):
        with library.catalog.database.writing():
            sources.remember_store(library, store, wanted)
            now = {ids[read.photo]: read.stored for read in batch if read.photo and read.stored}
            # When one row of a table changes, all are read again, and nearly all say the same.
            same = {photo for photo in now if photo in last and now[photo].says(last[photo])}
            readings.confirm({photo: now.pop(photo).version for photo in same})
            readings.take_over(now)
        yield from (remark for read in batch for remark in read.remarks)
        done += len(batch)
        report(Progress("Reading tags", min(done, len(stale)), len(stale)))


def _identify(library: Library, report: Report, most: int = -1) -> None:
    pending = library.catalog.photos.unidentified(most)
    done = 0
    found = ((photo.id, fingerprint(f"{library.root}/{photo.path}")) for photo in pending)
    for batch in batches(found, 10 * _BATCH):
        if readable := {photo: content for photo, content in batch if content is not None}:
            library.catalog.photos.identify(readable)
        done += len(batch)
        report(Progress("Checking photos", done, len(pending)))
