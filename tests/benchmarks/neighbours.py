"""What approximate neighbours cost in recall, on a library of `grow`'s that HOME has indexed.

python -m tests.benchmarks.neighbours LIBRARY HOME
"""

import json
import os
import random
import statistics
import sys
import time
from pathlib import Path

from tagger_app.completion import neighbours
from tagger_app.library.library import Library
from tagger_app.library.suggester import Suggester

SAMPLE, TOP = 3000, 5


def main(folder):
    truth = json.loads(folder.with_name(f"{folder.name}-truth.json").read_text())
    with Library(folder) as library:
        photos = random.Random(0).sample(library.catalog.photos.online(), SAMPLE)
        ids = [photo.id for photo in photos]
        shown = library.catalog.pairs.of(ids)
        hidden = [set(truth[path]) - set(shown[photo].present) for photo, path, _ in photos]
        suggester = Suggester(library)
        suggester.prepare()
        for name in ("approximate", "exact"):
            start = time.perf_counter()
            lists = suggester.suggest(ids, TOP, 0)
            each = 1000 * (time.perf_counter() - start) / SAMPLE
            recall = statistics.fmean(
                len(wanted & {tag for tag, _ in found}) / len(wanted)
                for wanted, found in zip(hidden, lists, strict=True)
                if wanted
            )
            print(f"{name:12} AR@{TOP} {recall:.4f}  {each:.2f} ms a photo", flush=True)
            neighbours.Neighbours._current_cells = lambda self: None


if __name__ == "__main__":
    os.environ["TAGGER_HOME"] = sys.argv[2]
    main(Path(sys.argv[1]))
