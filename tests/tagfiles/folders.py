"""Small libraries on disk, each time opened with nothing remembered."""

import io
from functools import cache

from PIL import Image

from tagger_app.domain.files import PhotoFiles, split_suffix
from tagger_app.domain.storage import Destination, Edit, Source, Stored
from tagger_app.library.walk import walk
from tagger_app.tagfiles import registry

PHOTOS = ("a.jpg", "b.jpg", "c.jpg")


@cache
def picture(suffix):
    content = io.BytesIO()
    Image.new("RGB", (8, 8)).save(content, Image.registered_extensions()[suffix])
    return content.getvalue()


def make(root, files, photos=PHOTOS):
    pictures = {name: picture(split_suffix(name)[1]) for name in photos}
    for name, content in (pictures | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def listing_of(root):
    return walk(root)[0]


def store_of(root, **wanted):
    listing = listing_of(root)
    return registry.open_store(listing, registry.detect(listing, Source(**wanted)))


def outcomes_of(root, last=None, **wanted):
    store = store_of(root, **wanted)
    return {outcome.photo: outcome for outcome in store.read(store.listing.photos, last or {})}


def read(root, last=None, **wanted):
    outcomes = outcomes_of(root, last, **wanted)
    assert [outcome.error for outcome in outcomes.values() if outcome.error] == []
    return {photo: outcome.stored for photo, outcome in outcomes.items() if photo}


def tags_of(root, **wanted):
    return {photo: list(one.tags) for photo, one in read(root, **wanted).items() if one.tags}


def edit(photo, last=None, **changes):
    changes = {name: tuple(tags) for name, tags in changes.items()}
    return Edit(PhotoFiles(photo), last or Stored(), **changes)


def save(root, *edits, to=Destination.SOURCE, **wanted):
    return {outcome.photo: outcome for outcome in store_of(root, **wanted).write(edits, to)}


def text_of(path):
    return path.read_bytes().decode()


def snapshot(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}
