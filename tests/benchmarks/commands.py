"""Every command on a library of `grow`'s: seconds, and the peak memory of its largest process.

python -m tests.benchmarks.commands LIBRARY [HOME]

The library is left as it was. HOME keeps the index for the other benchmarks. The baseline is a
plain script that only lists the folder and reads the table.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

TAGGER = [sys.executable, "-m", "tagger_app"]
PLAIN_SCRIPT = """
import csv, os, sys
stamps = [os.stat(f"{at}/{name}") for at, _, names in os.walk(sys.argv[1]) for name in names]
rows = [row["tags"].split(";") for row in csv.DictReader(open(sys.argv[1] + "/tags.csv"))]
"""


def measure(name, command, runs=1):
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds.append(time.perf_counter() - start)
        assert status == 0, name
    print(
        f"{name:44} {statistics.median(seconds):8.2f} s {usage.ru_maxrss / 1024:7.0f} MB",
        flush=True,
    )


def add_photos(library, count):
    folder = library / "added"
    folder.mkdir()
    for number, path in enumerate(sorted((library / "000").iterdir())[:count]):
        Image.open(path).rotate(180).save(folder / f"{number}.jpg")
    return folder


def main(library):
    def tagger(verb, *options, runs=1, name=""):
        words = " ".join(map(str, [verb, *options]))
        measure(name or words[:44], [*TAGGER, verb, library, *options], runs)

    measure("baseline: start Python", [sys.executable, "-c", ""], 5)
    measure("--help", [*TAGGER, "--help"], 5)
    measure("baseline: list and read the table", [sys.executable, "-c", PLAIN_SCRIPT, library], 3)
    tagger("index", name="index, the first time for this HOME")
    tagger("index", runs=3, name="index, nothing changed")
    tagger("tags", "--format", "jsonl", runs=3)
    tagger("tags", "--query", "sky -water split:test", runs=3)
    tagger("suggest", "--format", "jsonl")
    tagger("suggest", "000/000002.jpg")
    tagger("suspects", "--query", "path:000/")
    tagger("accept", "--query", "path:000/", "--min-score", "0.9")
    tagger("undo", name="undo that")
    tagger(
        "add",
        "--query",
        "name:*0.jpg OR name:*2.jpg OR name:*4.jpg OR name:*6.jpg OR name:*8.jpg",
        "--tag",
        "even",
        name="add a tag to half the photos",
    )
    tagger("undo")
    tagger("rename", "sky", "heaven")
    tagger("undo")
    tagger("add", "000/000002.jpg", "--tag", "one")
    tagger("save", name="save one edit")
    tagger("undo", name="undo, the first command after a save")
    tagger("save", name="save one edit")
    with tempfile.TemporaryDirectory() as scratch:
        tagger("export", Path(scratch, "out.csv"), name="export")
        tagger("import", Path(scratch, "out.csv"), name="import that")
        added = add_photos(library, 100)
        try:
            tagger("index", name="index, 100 photos added")
            alone = shutil.copytree(added, Path(scratch, "alone"))
            measure("baseline: index those 100 alone", [*TAGGER, "index", alone])
        finally:
            shutil.rmtree(added)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installation has its bytecode
        os.environ["TAGGER_HOME"] = sys.argv[2] if sys.argv[2:] else home
        main(Path(sys.argv[1]))
