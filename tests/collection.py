"""Small photo collections whose tags follow from what the pictures show."""

import csv
import random
from pathlib import Path

from PIL import Image, ImageDraw

THEMES = {
    "coast": ((40, 110, 220), ["sea", "beach", "sky", "boat"]),
    "woods": ((30, 130, 50), ["forest", "tree", "moss", "deer"]),
    "dunes": ((225, 150, 50), ["desert", "sand", "sun", "camel"]),
}


def draw_photo(path: Path, colour=(120, 120, 120), seed=None):
    rng = random.Random(path.name if seed is None else seed)
    image = Image.new("RGB", (96, 72), colour)
    canvas = ImageDraw.Draw(image)
    for _ in range(12):
        x, y = rng.randrange(90), rng.randrange(66)
        shade = tuple(min(255, max(0, value + rng.randint(-30, 30))) for value in colour)
        canvas.ellipse((x, y, x + rng.randint(6, 30), y + rng.randint(6, 30)), shade)
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path)
    return path


def write_table(folder: Path, tags):
    with (folder / "tags.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["file", "tags"])
        table.writerows((name, ";".join(own)) for name, own in tags.items())


def read_table(folder: Path):
    with (folder / "tags.csv").open(encoding="utf-8", newline="") as file:
        return {
            row["file"]: [*filter(None, row["tags"].split(";"))] for row in csv.DictReader(file)
        }


def themed(folder: Path, each=12):
    """Photo 00 of a theme has only its first two tags, 01 has none, and the others have all."""
    tags = {}
    for theme, (colour, own) in THEMES.items():
        for number in range(each):
            name = f"{theme}/{number:02}.jpg"
            draw_photo(folder / name, colour, seed=name)
            tags[name] = {0: own[:2], 1: []}.get(number, own)
    write_table(folder, tags)
    return folder


def snapshot(folder: Path):
    """Every byte and modification time."""
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mtime_ns)
        for path in [folder, *folder.rglob("*")]
    }
