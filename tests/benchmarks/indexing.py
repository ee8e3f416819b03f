"""Indexing beside only decoding at 1/8 size: python -m tests.benchmarks.indexing FOLDER"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from tagger_app.domain.errors import FileError
from tagger_app.domain.files import JPEG_SUFFIXES
from tagger_app.imaging.pool import ExtractionPool

PROCESSES = 2
PHOTOS = 400
WARM_UP = 80  # photos that are not timed, so that neither side pays for starting its processes
ROUNDS = 3


def decode_only(path):
    from PIL import Image

    with Image.open(path) as image:
        image.draft(None, (image.width // 8, image.height // 8))
        image.load()


def decoded(paths):
    with ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn")) as executor:
        yield from executor.map(decode_only, paths, chunksize=4)


def indexed(paths):
    with ExtractionPool(PROCESSES) as pool:
        for _, result in pool.extract(enumerate(paths)):
            if isinstance(result, FileError):
                raise result
            yield result


def measure(results):
    """Photos a second, and the seconds until the first one."""
    start = time.perf_counter()
    times = [time.perf_counter() for _ in results]
    return PHOTOS / (times[-1] - times[WARM_UP - 1]), times[0] - start


def main(folder):
    found = sorted(path for path in folder.rglob("*") if path.suffix.lower() in JPEG_SUFFIXES)
    if not found:
        sys.exit(f"{folder}: no JPEG files")
    paths = list(islice(cycle(found), WARM_UP + PHOTOS))
    for _ in range(ROUNDS):
        baseline, _ = measure(decoded(paths))
        rate, first = measure(indexed(paths))
        print(
            f"decoding only {baseline:.0f}/s, indexing {rate:.0f}/s ({rate / baseline:.0%}),"
            f" first photo after {first:.2f} s"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
