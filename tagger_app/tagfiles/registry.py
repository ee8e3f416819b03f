"""The kinds of place where tags are kept, and which of them a library uses."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tagger_app.domain.errors import FileError, UsageError
from tagger_app.domain.files import Listing, split_suffix
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.annotations.coco import CocoStore, find_coco
from tagger_app.tagfiles.annotations.flickr import FlickrStore
from tagger_app.tagfiles.annotations.folders import FolderStore
from tagger_app.tagfiles.annotations.store import FilePerPhotoStore
from tagger_app.tagfiles.annotations.voc import VocStore
from tagger_app.tagfiles.annotations.yolo import YoloStore
from tagger_app.tagfiles.captions.store import CaptionStore, HydrusStore, TextFileStore
from tagger_app.tagfiles.keywords.store import KeywordStore
from tagger_app.tagfiles.label_files import head_of, only_choice, sample_of
from tagger_app.tagfiles.store import TagStore
from tagger_app.tagfiles.tables.discovery import find_tables
from tagger_app.tagfiles.tables.store import TableStore

_Make = Callable[[Listing, Source], TagStore]

_FINDERS = {"table": find_tables, "coco": find_coco}  # the kinds that need a `Source.file`
_ANNOTATIONS: dict[str, type[FilePerPhotoStore]] = {
    "voc": VocStore,
    "yolo": YoloStore,
    "flickr": FlickrStore,
}
_TEXT_FILES: dict[str, type[TextFileStore]] = {"captions": CaptionStore, "hydrus": HydrusStore}
KINDS: dict[str, _Make] = {
    "keywords": KeywordStore,
    "table": TableStore,
    "coco": CocoStore,
    "folders": FolderStore,
    **_TEXT_FILES,
    **_ANNOTATIONS,
}


def open_store(listing: Listing, source: Source) -> TagStore:
    """The store for a source that `detect` or `available` gave."""
    return KINDS[source.kind or ""](listing, source)


def source_named(labels: str, root: Path) -> Source:
    """The source for `--labels`: a kind, or a file, relative to the library or a real path."""
    if labels in KINDS:
        return Source(labels)
    path = next((path for path in (root / labels, Path(labels)) if path.is_file()), None)
    if not path:
        raise UsageError(f"--labels {labels}: neither a file nor one of {', '.join(KINDS)}")
    path, root = path.parent.resolve() / path.name, root.resolve()
    file = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
    return Source(_kind_of(file), file)


def detect(listing: Listing, wanted: Source) -> Source:
    """`wanted`, with its kind and file filled in where it leaves them open.

    Raises FileError for an evident label file that can't be read, AmbiguousError for rivals.
    """
    if wanted.file:
        return replace(wanted, kind=wanted.kind or _kind_of(wanted.file))
    if wanted.kind and wanted.kind not in _FINDERS:
        return wanted
    for kind in [wanted.kind] if wanted.kind else _FINDERS:
        choices, unreadable = _FINDERS[kind](listing, wanted)
        if unreadable:
            raise next(iter(unreadable.values()))
        if file := only_choice(listing, choices):
            return replace(wanted, kind=kind, file=file)
    if wanted.kind:
        raise FileError(str(listing.root), f"no {wanted.kind} file here names its photos")
    for kind, store in _ANNOTATIONS.items():
        if store(listing, wanted).is_present():
            return replace(wanted, kind=kind)
    covered = {kind: _text_coverage(store(listing, wanted)) for kind, store in _TEXT_FILES.items()}
    best = max(covered, key=covered.__getitem__)
    if any(covered[best]) and covered[best] > (_keyword_coverage(listing), 0):
        return replace(wanted, kind=best)
    return replace(wanted, kind="keywords")


def available(listing: Listing) -> list[Source]:
    """The places that seem to hold tags, and those that every library can use."""
    sources = []
    for kind, find in _FINDERS.items():
        choices, unreadable = find(listing, Source())
        sources += [Source(kind, file) for file in (*choices, *unreadable)]
    kinds = [kind for kind, store in _ANNOTATIONS.items() if store(listing, Source()).is_present()]
    kinds += ["hydrus"] * any(_text_coverage(HydrusStore(listing, Source())))
    kinds += ["captions"] * ("yolo" not in kinds) + ["keywords"]
    kinds += ["folders"] * any("/" in photo.path for photo in listing.photos)
    return sources + [Source(kind) for kind in kinds]


def _kind_of(file: str) -> str:
    return "coco" if split_suffix(file)[1] == ".json" else "table"


def _text_coverage(store: TextFileStore) -> tuple[float, float]:
    """About how many photos have a text file with tags, and how many a blank one."""
    names = list(filter(None, map(store.listed_file, store.listing.photos)))
    heads = [head_of(store.listing, name) for name in sample_of(names)]
    weight = len(names) / max(len(heads), 1)
    tagged = sum(map(store.syntax.is_evident, heads))
    return weight * tagged, weight * sum(not head.strip() for head in heads)


def _keyword_coverage(listing: Listing) -> float:
    photos = sample_of(listing.photos)
    outcomes = KeywordStore(listing, Source("keywords")).read(photos, {})
    tagged = sum(bool(outcome.stored and outcome.stored.tags) for outcome in outcomes)
    return len(listing.photos) * tagged / len(photos)
