"""Makes the thumbnails and features that the cache lacks."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from tagger_app.catalog.cache import PictureFacts
from tagger_app.domain.errors import FileError
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.imaging.pool import ExtractionPool
from tagger_app.library.batches import batches
from tagger_app.library.fingerprint import fingerprint
from tagger_app.library.library import Library

CLASSIC = "classic"


def index(
    library: Library,
    report: Report = unreported,
    urgent: Callable[[], Iterable[int]] = tuple,
    retry_failed: bool = False,
) -> int:
    """Return how many pictures were extracted. What is done stays done, also when stopped.

    `urgent` is asked again and again for the pictures to take first.
    """
    done = library.cache.described(CLASSIC)
    if not retry_failed:
        done.update(library.cache.problems())
    paths = {
        photo.picture: library.root / photo.path
        for photo in library.catalog.photos.online()
        if photo.picture is not None and photo.picture not in done
    }
    if not paths:
        return 0
    finished = extracted = 0

    def tell() -> None:
        report(Progress("Analysing photos", finished, len(paths)))

    with ExtractionPool() as pool, closing(pool.extract(_jobs(paths, urgent), tell)) as results:
        for batch in batches(results, 200, seconds=0.2):
            with library.cache.database.writing():
                for picture, result in batch:
                    if not isinstance(result, FileError):
                        facts = PictureFacts(result.width, result.height, result.taken)
                        library.cache.put(picture, facts, result.thumbnail, result.features)
                        extracted += 1
                    elif fingerprint(paths[picture]) is not None:  # else it is only out of reach
                        library.cache.put(picture, PictureFacts(problem=result.cause))
            finished += len(batch)
            tell()
    return extracted


def undecodable(library: Library) -> list[FileError]:
    problems = library.cache.problems()
    return [
        FileError(photo.path, "can't be read" if photo.picture is None else problems[photo.picture])
        for photo in library.catalog.photos.online()
        if photo.picture is None or photo.picture in problems
    ]


def _jobs(
    paths: dict[int, Path], urgent: Callable[[], Iterable[int]]
) -> Iterator[tuple[int, Path]]:
    waiting = dict(paths)
    for picture in paths:
        while picture in waiting:
            chosen = next((first for first in urgent() if first in waiting), picture)
            yield chosen, waiting.pop(chosen)
