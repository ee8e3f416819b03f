"""A curator's day, by keyboard, in a library of photo keywords."""

import json
import random
import subprocess
from datetime import datetime, timedelta

from PIL import ExifTags, Image

from tests.collection import THEMES, draw_photo

SAILS, BARI = (235, 235, 245), "Places|Italy|Bari"
SIDECAR = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:subject><rdf:Bag>{}</rdf:Bag></dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"""


def shoot(path, colour, taken, tags=()):
    draw_photo(path, colour, seed=f"{path.parent.name}/{path.name}")
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %H:%M:%S}"
    Image.open(path).convert("RGB").save(path, exif=exif)
    if tags:
        items = "".join(f"<rdf:li>{tag}</rdf:li>" for tag in tags)
        path.with_name(path.name + ".xmp").write_text(SIDECAR.format(items))


def make_library(root):
    for month, (theme, (colour, tags)) in enumerate(THEMES.items(), 1):
        for n in range(24):
            own = [tag.title() if tag == "beach" and n == 0 else tag for tag in tags[:2]]
            taken = datetime(2020, month, 1 + n)
            shoot(root / theme / f"{n:02}.jpg", colour, taken, own if n % 3 == 0 else ())
    for n in range(30):
        own = ["sailing", "regatta"] if n % 3 == 0 else ()
        shoot(root / "club" / f"{n:02}.jpg", SAILS, datetime(2021, 5, 1 + n), own)
    for n in range(20):  # of all kinds of subject, so that only the day ties them together
        taken = datetime(2024, 7, 1 + 9 * (n >= 12), 9) + timedelta(minutes=20 * n)
        shoot(root / "holiday" / f"{n:02}.jpg", tuple(random.Random(n).randbytes(3)), taken)


def saved_keywords(root):
    command = ["exiftool", "-q", "-j", "-r", "-ext", "xmp", "-HierarchicalSubject", "-Subject", "."]
    rows = json.loads(subprocess.run(command, cwd=root, capture_output=True, check=True).stdout)
    found = {
        row["SourceFile"][2:-4]: row.get("HierarchicalSubject", row["Subject"]) for row in rows
    }
    return {file: set(tags) if isinstance(tags, list) else {tags} for file, tags in found.items()}


def test_curators_day(user, tmp_path):
    make_library(tmp_path)
    pictures = {path: path.read_bytes() for path in tmp_path.rglob("*.jpg")}
    user.open(tmp_path)
    review = user.workspace.tag_page.review

    user.press("F6", "Down", "Down", "Down", "Down", "Return")
    assert user.workspace.browser.view.folder == "holiday"
    user.press("Home", *["Shift+Right"] * 4)
    user.enter("T", BARI)
    user.press("Ctrl+2")
    user.enter("T", BARI)
    rest_of_day = {f"holiday/{n:02}.jpg" for n in range(5, 12)}
    assert rest_of_day <= set(user.candidates[:9])  # a look-alike or two may come among them
    for photo in list(review.selection.photos):
        assert photo.id in review.ticked or photo.path not in rest_of_day
        if (photo.id in review.ticked) != (photo.path in rest_of_day):
            user.press("Space")
        user.press("Right")
    user.press("Return")

    user.press("Ctrl+0")
    user.enter("T", "sailing")
    assert all(path.startswith("club/") for path in user.candidates[:20])
    scores = [review.scores[photo.id] for photo in review.selection.photos]
    assert scores == sorted(scores, reverse=True)
    page = user.candidates
    user.press("Ctrl+D", *["Shift+Right"] * 19, "Space", "Home")
    user.press("Space", "Right", "Space", "Right", "Space")
    assert user.workspace.tag_page.commit.text().startswith("Accept 17, reject")
    user.press("Return")
    assert not set(user.candidates) & set(page[:20])

    user.press("Ctrl+4")
    merges = user.workspace.vocabulary_page.merges
    assert merges.rows == [("Beach", "beach", "letter case")]
    user.tab_to(merges)
    user.press("Return")
    assert user.dialog.table.rows == [("Beach", "beach (merged)", "1")]
    user.press("Return", "Ctrl+S", "Return")

    saved = saved_keywords(tmp_path)
    assert {file for file, tags in saved.items() if BARI in tags} == {
        f"holiday/{n:02}.jpg" for n in range(12)
    }
    assert all("sailing" in saved[file] for file in page[3:20])
    assert not set(page[:3]) & saved.keys()
    assert saved["coast/00.jpg"] == {"sea", "beach"}
    assert all(path.read_bytes() == content for path, content in pictures.items())
