"""Grows large libraries of distinct photos from the real collections.

python -m tests.benchmarks.grow DATA OUT

A photo is two Corel5k photos side by side, with the tags of both, so that tags follow from pixels
and no photo is a copy. One in three also gets a real row of IAPR TC-12, ESP Game or Visual Genome,
in one of several spellings that bring the vocabulary to its size. One photo has 70 tags. Then 40%
of the tags are hidden, into a JSON file beside the library. Libraries share files by hard links.
"""

import csv
import io
import json
import os
import random
import sys
from collections import Counter
from pathlib import Path

from PIL import Image, ImageOps

SIZES = {1_000: 500, 10_000: 2_500, 100_000: 2_500, 237_131: 1_000}  # photos: tags
PHOTOS_A_FOLDER = 500


def read_rows(table):
    with table.open(encoding="utf-8", newline="") as file:
        return [
            (row["file"], [*filter(None, row["tags"].split(";"))]) for row in csv.DictReader(file)
        ]


def name_of(number):
    return f"{number // PHOTOS_A_FOLDER:03}/{number:06}.jpg"


def draw_pool(data, pool, count):
    """Returns each photo's Corel5k tags."""
    rows, rng = read_rows(data / "corel5k/tags.csv"), random.Random(0)
    halves = [
        ImageOps.fit(Image.open(data / "corel5k" / file).convert("RGB"), (128, 128))
        for file, _ in rows
    ]
    tags = []
    for number, pair in enumerate(rng.sample(range(len(rows) ** 2), max(SIZES))[:count]):
        left, right = divmod(pair, len(rows))
        tags.append(list(dict.fromkeys(rows[left][1] + rows[right][1])))
        if not (path := pool / name_of(number)).exists():
            photo, jpeg = Image.new("RGB", (256, 128)), io.BytesIO()
            photo.paste(halves[left], (0, 0))
            photo.paste(halves[right], (128, 0))
            photo.save(jpeg, "JPEG")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(jpeg.getvalue())
    return tags


def true_tags(data, pictured, vocabulary):
    real = [
        tags for table in sorted((data / "tags-only").glob("*.csv")) for _, tags in read_rows(table)
    ]
    rng, spellings = random.Random(1), vocabulary // 600 + 1
    rows = []
    for own in pictured:
        extra, spelling = rng.choice(real) * (rng.random() < 1 / 3), rng.randrange(spellings)
        rows.append(own + [f"{tag} {spelling}" for tag in extra])
    kept = [tag for tag, _ in Counter(tag for row in rows for tag in row).most_common(vocabulary)]
    known = set(kept)
    return [[tag for tag in row if tag in known] for row in rows], kept


def grow(data, out, photos):
    """The library of this size, made if it is not there."""
    library, rng = out / str(photos), random.Random(2)
    if (library / "tags.csv").exists():
        return library
    truth, vocabulary = true_tags(data, draw_pool(data, out / "pool", photos), SIZES[photos])
    shown = [[tag for tag in row if rng.random() < 0.6] for row in truth]
    truth[1] = shown[1] = rng.sample(vocabulary, 70)
    for name in map(name_of, range(photos)):
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        if not (library / name).exists():
            os.link(out / "pool" / name, library / name)
    (out / f"{photos}-truth.json").write_text(
        json.dumps(dict(zip(map(name_of, range(photos)), truth, strict=True)))
    )
    with (library / "tags.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "split", "tags"])
        for number, row in enumerate(shown):
            table.writerow([name_of(number), "train" if number % 10 else "test", ";".join(row)])
    return library


if __name__ == "__main__":
    for size in SIZES:
        print(grow(Path(sys.argv[1]), Path(sys.argv[2]), size), flush=True)
