import csv
import io
import subprocess
import sys

import pytest

from tagger_app.library.methods import METHODS
from tests.collection import THEMES, draw_photo, read_table, snapshot, write_table


def test_tags_lists_the_table_and_reading_changes_nothing(tagger, photos):
    before = snapshot(photos)
    assert tagger.tags(photos) == read_table(photos)
    tagger("suggest", photos)
    assert snapshot(photos) == before


def test_second_index_extracts_nothing(tagger, photos):
    assert "36 photos, 36 newly analysed; 12 tags" in tagger("index", photos).out
    assert "0 newly analysed" in tagger("index", photos).out


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_scores_in_order(tagger, photos, method):
    rows = tagger.rows("suggest", photos, "--method", method, "--top", 50, "--min-score", 0)
    for file, own in read_table(photos).items():
        scores = [item["score"] for item in rows[file]["suggestions"]]
        assert len(scores) == 12 - len(own)
        assert scores == sorted(scores, reverse=True)
        assert 0 <= scores[-1] <= scores[0] <= 1


def test_missing_tags_come_first(tagger, photos):
    for theme, (_, own) in THEMES.items():
        assert set(tagger.suggested(photos, f"{theme}/00.jpg", "--top", 2)) == set(own[2:])
        assert set(tagger.suggested(photos, f"{theme}/01.jpg", "--top", 4)) == set(own)


def test_rejected_and_removed_tags_are_not_suggested_again(tagger, photos):
    tagger("reject", photos, "coast/00.jpg", "--tag", "sky")
    tagger("remove", photos, "coast/00.jpg", "--tag", "sea")
    tagger("save", photos)
    left = tagger.suggested(photos, "coast/00.jpg", "--top", 50, "--min-score", 0)
    assert "boat" in left
    assert not {"sky", "sea"} & set(left)
    assert set(tagger.rows("tags", photos)["coast/00.jpg"]["rejected"]) == {"sky", "sea"}


def test_parent_of_a_present_tag_is_not_suggested(tagger, photos):
    write_table(
        photos, {f"coast/{n:02}.jpg": ["Places", "Places|Bari", "sea"] for n in range(1, 9)}
    )
    tagger("add", photos, "coast/00.jpg", "--tag", "Places|Bari")
    assert tagger.suggested(photos, "coast/00.jpg", "--min-score", 0) == ["sea"]


def test_edit_undo_redo_save(tagger, photos):
    original = read_table(photos)
    tagger("add", photos, "coast/00.jpg", photos / "woods/01.jpg", "--tag", "007", "--tag", "föhr")
    assert read_table(photos) == original
    assert "+007" in tagger("save", photos, "--dry-run").out
    assert read_table(photos) == original
    tagger("undo", photos)
    assert tagger.tags(photos) == original
    tagger("redo", photos)
    tagger("save", photos)
    edited = {"coast/00.jpg": ["sea", "beach", "007", "föhr"], "woods/01.jpg": ["007", "föhr"]}
    assert read_table(photos) == original | edited
    assert "4 unsaved edits" in tagger("undo", photos).out
    tagger("save", photos)
    assert read_table(photos) == original


def test_a_refused_edit_stays_unsaved(tagger, photos):
    tagger("add", photos, "coast/00.jpg", "--tag", "boat")
    (photos / "tags.csv").chmod(0o444)
    assert "tags.csv" in tagger("save", photos, status=1).err
    (photos / "tags.csv").chmod(0o644)
    tagger("save", photos)
    assert "boat" in read_table(photos)["coast/00.jpg"]


def test_untagged_folder_saves_to_sidecars(tagger, tmp_path, monkeypatch):
    photo = draw_photo(tmp_path / "new" / "a.jpg")
    original = photo.read_bytes()
    assert "No photo has a tag yet" in tagger("suggest", photo.parent).err
    tagger("add", photo.parent, "a.jpg", "--tag", "Places|Italy|Bari")
    tagger("save", photo.parent)
    assert photo.read_bytes() == original
    monkeypatch.setenv("TAGGER_HOME", str(tmp_path / "elsewhere"))
    assert tagger.tags(photo.parent) == {"a.jpg": ["Places|Italy|Bari"]}


def test_broken_photo_is_named_and_stays_listed(tagger, photos):
    (photos / "coast/00.jpg").write_bytes(b"no picture")
    for _ in range(2):
        result = tagger("suggest", photos)
        assert "coast/00.jpg" in result.err
        assert "coast/00.jpg" in result.out


def test_csv_keeps_a_formula_as_text(tagger, photos):
    tagger("add", photos, "coast/01.jpg", "--tag", "=1+1")
    out = tagger("tags", photos, "coast/01.jpg", "--format", "csv").out
    (row,) = csv.DictReader(io.StringIO(out))
    assert row["tags"].endswith("=1+1")
    assert not row["tags"].startswith("=")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["add", "nothing.jpg", "--tag", "x"], "nothing.jpg"),
        (["add", "coast/00.jpg", "--tag", " "], "empty"),
        (["add", "coast/00.jpg", "--tag", "a\nb"], "control character"),
        (["add", "--tag", "x"], "Name the photos"),
        (["suggest", "--method", "guess"], "guess"),
        (["tags", "--encoding", "klingon"], "klingon"),
    ],
)
def test_wrong_usage(tagger, photos, words, cause):
    assert cause in tagger(words[0], photos, *words[1:], status=2).err


def test_missing_folder(tagger, tmp_path):
    assert "gone: no such folder" in tagger("tags", tmp_path / "gone", status=1).err


def test_a_folder_or_nothing_opens_the_window(tagger, photos):
    tagger()
    tagger(photos)
    tagger("gui", photos)
    assert tagger.windows == [None, photos, photos]
    assert "No such command" in tagger("sugest", photos, status=2).err


def test_listing_tags_loads_nothing_heavy(photos):
    command = [sys.executable, "-X", "importtime", "-m", "tagger_app", "tags", photos]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tagger_app.library.scan" in imports
    assert not [name for name in ("numba", "scipy", "PySide6") if name in imports]
