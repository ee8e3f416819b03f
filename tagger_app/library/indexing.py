"""Makes the thumbnails and features that the cache lacks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import cast

from tagger_app.catalog.cache import PictureFacts
from tagger_app.domain.errors import FileError
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.imaging.extraction import Wanted
from tagger_app.imaging.pool import ExtractionPool
from tagger_app.library import feature_sets, tag_names
from tagger_app.library.batches import batches
from tagger_app.library.feature_sets import CLASSIC
from tagger_app.library.fingerprint import fingerprint
from tagger_app.library.library import Library

# Decoding a photo again costs a slow model little, and thumbnails need not wait for it.
_SLOW_SECONDS = 0.15


def index(
    library: Library,
    report: Report = unreported,
    urgent: Callable[[], Iterable[int]] = tuple,
    retry_failed: bool = False,
) -> int:
    """Return how many pictures were extracted. What is done stays done, also when stopped.

    `urgent` is asked again and again for the pictures to take first. Nothing is downloaded: if the
    chosen model is gone, `TaggerError` is raised once the classic features are made.
    """
    name = feature_sets.chosen(library)
    failed = set() if retry_failed else set(library.cache.problems())
    extracted: set[int] = set()

    def lacking(feature_set: str) -> dict[int, str]:
        photos = library.catalog.photos
        wanted = photos.pictures() - library.cache.described(feature_set) - failed
        return {cast(int, photo.picture): photo.path for photo in photos.showing(wanted)}

    def extract(paths: dict[int, str], wanted: Wanted) -> None:
        succeeded = _extract(library, paths, wanted, report, urgent)
        extracted.update(succeeded)
        failed.update(paths.keys() - succeeded)

    extract(lacking(CLASSIC), Wanted(models=_quick_model(library, name)))
    tag_names.embed(library, library.catalog.vocabulary.counts(), report)
    if name != CLASSIC and (paths := lacking(name)):
        folder = feature_sets.installation(library, name).build(report)
        extract(paths, Wanted(classic=False, models=((name, folder),)))
    return len(extracted)


def _quick_model(library: Library, name: str) -> tuple[tuple[str, Path], ...]:
    """The model, if it is to share a decode with the thumbnail instead of following later."""
    if name == CLASSIC or feature_sets.FEATURE_SETS[name].seconds_per_photo > _SLOW_SECONDS:
        return ()
    model = feature_sets.installation(library, name)
    return ((name, model.folder),) if model.is_built() else ()


def _extract(
    library: Library,
    paths: dict[int, str],
    wanted: Wanted,
    report: Report,
    urgent: Callable[[], Iterable[int]],
) -> set[int]:
    """Return the pictures that could be read."""
    cache = library.cache
    extracted = set()
    finished = 0
    activity = "Analysing photos" if wanted.classic else "Recognising what the photos show"

    def tell() -> None:
        report(Progress(activity, finished, len(paths)))

    pool = ExtractionPool(work=wanted)
    with pool, closing(pool.extract(_jobs(library.root, paths, urgent), tell)) as results:
        for batch in batches(results, 200, seconds=0.2):
            with cache.database.writing():
                for picture, result in batch:
                    if not isinstance(result, FileError):
                        facts = PictureFacts(result.width, result.height, result.taken)
                        cache.put(picture, facts, result.thumbnail, result.features)
                        extracted.add(picture)
                    elif fingerprint(library.root / paths[picture]):  # else only out of reach
                        cache.put(picture, cache.facts(picture)._replace(problem=result.cause))
            finished += len(batch)
            tell()
    return extracted


def undecodable(library: Library) -> list[FileError]:
    photos, problems = library.catalog.photos, library.cache.problems()
    causes = {photo.path: "can't be read" for photo in photos.unreadable()}
    causes |= {path: problems[cast(int, picture)] for _, path, picture in photos.showing(problems)}
    return [FileError(path, causes[path]) for path in sorted(causes)]


def _jobs(
    root: Path, paths: dict[int, str], urgent: Callable[[], Iterable[int]]
) -> Iterator[tuple[int, Path]]:
    waiting = dict(paths)
    for picture in paths:
        while picture in waiting:
            chosen = next((first for first in urgent() if first in waiting), picture)
            yield chosen, root / waiting.pop(chosen)
