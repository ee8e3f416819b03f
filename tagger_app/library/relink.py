"""Recognises photos that were renamed or moved since the last scan."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from tagger_app.catalog.photos import KnownPhoto
from tagger_app.domain.files import Listing, PhotoFiles
from tagger_app.domain.progress import Progress, Report
from tagger_app.library.fingerprint import fingerprint


def find_moves(
    listing: Listing,
    known: Mapping[str, KnownPhoto],
    differing: Sequence[PhotoFiles],
    report: Report,
) -> dict[str, str]:
    """The new path of each moved photo, by its old one. Only one-to-one matches count.

    `differing` are the listed photos that are not just as they are known.
    """
    listed = {photo.path for photo in listing.photos}
    changed = {
        path
        for path, _ in differing
        if path in known and not known[path].looks_like(listing.files[path])
    }
    left = {path: known[path].fingerprint for path in (known.keys() - listed) | changed}
    candidates = sorted((listed - known.keys()) | changed) if left else []
    arrived = {}
    for done, path in enumerate(candidates):
        report(Progress("Recognising moved photos", done, len(candidates)))
        if found := fingerprint(listing.root / path):
            arrived[path] = found.pixels

    moves = _regrouped_pairs(listing, known, listed)
    # Copies of one picture are told apart by their paths, else by their names.
    for detail in (str, lambda path: path.rpartition("/")[2], lambda path: None):
        taken = set(moves.values())
        olds = _grouped({path: left[path] for path in left.keys() - moves.keys()}, detail)
        news = _grouped({path: arrived[path] for path in arrived.keys() - taken}, detail)
        for key, paths in olds.items():
            if len(paths) == len(news.get(key, ())) == 1:
                moves[paths[0]] = news[key][0]
    return {old: new for old, new in moves.items() if old != new}


def _grouped(
    fingerprints: Mapping[str, int | None], detail: Callable[[str], Hashable]
) -> dict[Hashable, list[str]]:
    groups: defaultdict[Hashable, list[str]] = defaultdict(list)
    for path, content in fingerprints.items():
        if content is not None:
            groups[content, detail(path)].append(path)
    return groups


def _regrouped_pairs(
    listing: Listing, known: Mapping[str, KnownPhoto], listed: set[str]
) -> dict[str, str]:
    """A RAW that gains or loses its JPEG stays the same photo, under the other file's name."""
    moves = {
        raw: photo.path
        for photo in listing.photos
        for raw in photo.companions[:1]
        if raw in known and photo.path not in known
    }
    for path, photo in known.items():
        if path not in listed and photo.companions and photo.companions[0] in listed:
            moves[path] = photo.companions[0]
    return moves
