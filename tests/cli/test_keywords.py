"""Photo keywords from the command line, with exiftool as the other program."""

import json
import subprocess

import pytest

from tagger_app.tagfiles import safe_write
from tests.collection import draw_photo, write_table


def exiftool(*words):
    return subprocess.run(
        ["exiftool", "-q", *map(str, words)], capture_output=True, check=True
    ).stdout


def subjects(path):
    found = json.loads(exiftool("-j", "-XMP-dc:Subject", path))[0].get("Subject", [])
    return set(found if isinstance(found, list) else [found])


@pytest.fixture
def photo(tmp_path):
    path = draw_photo(tmp_path / "photos/a.jpg")
    exiftool("-overwrite_original", "-XMP-dc:Subject=sea", "-XMP-dc:Subject=sky", path)
    return path


def test_saving_inside_does_not_make_the_photo_new(tagger, photo):
    tagger("index", photo.parent)
    tagger("add", photo.parent, "a.jpg", "--tag", "boat")
    tagger("reject", photo.parent, "a.jpg", "--tag", "camel")
    tagger("save", photo.parent)
    assert subjects(photo) == {"sea", "sky", "boat"}
    photo.rename(photo.with_name("b.jpg"))
    assert "0 newly analysed" in tagger("index", photo.parent).out
    assert tagger.rows("tags", photo.parent)["b.jpg"]["rejected"] == ["camel"]


def test_keyword_hidden_by_a_sidecar_is_suggested(tagger, photo):
    exiftool("-XMP-dc:Subject=sea", photo.with_name("a.jpg.xmp"))
    assert tagger.tags(photo.parent) == {"a.jpg": ["sea"]}
    assert tagger.suggested(photo.parent, "a.jpg") == ["sky"]


def test_photo_moved_without_its_sidecar_keeps_its_tags(tagger, tmp_path):
    photo = draw_photo(tmp_path / "photos/a.jpg")
    tagger("add", photo.parent, "a.jpg", "--tag", "mine")
    tagger("save", photo.parent)
    photo.rename(photo.with_name("b.jpg"))
    tagger("save", photo.parent)
    assert subjects(photo.with_name("b.jpg.xmp")) == {"mine"}


def test_next_save_finishes_one_that_died_between_two_files(tagger, photo, monkeypatch):
    sidecar = photo.with_name("a.jpg.xmp")
    exiftool("-XMP-dc:Subject=sea", "-XMP-dc:Subject=sky", sidecar)
    tagger("add", photo.parent, "a.jpg", "--tag", "boat")
    tagger("remove", photo.parent, "a.jpg", "--tag", "sea")

    class Death(BaseException):
        pass

    def die(folder):
        raise Death

    with monkeypatch.context() as patch, pytest.raises(Death):
        patch.setattr(safe_write, "_flush_folder", die)
        tagger("save", photo.parent)
    assert subjects(sidecar) != subjects(photo)
    tagger("save", photo.parent)
    assert subjects(sidecar) == subjects(photo) == {"sky", "boat"}
    assert "Nothing to save" in tagger("save", photo.parent).out


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_photo_renamed_and_retagged_by_another_program(tagger, tmp_path, suffix):
    photo = draw_photo(tmp_path / f"photos/a{suffix}")
    tagger("index", photo.parent)
    tagger("add", photo.parent, photo.name, "--tag", "mine")
    renamed = photo.rename(photo.with_stem("b"))
    exiftool("-overwrite_original", "-XMP-dc:Subject=theirs", renamed)
    assert tagger.tags(photo.parent) == {renamed.name: ["theirs", "mine"]}
    assert "0 newly analysed" in tagger("index", photo.parent).out
    exiftool("-overwrite_original", "-Orientation#=6", renamed)
    assert "1 newly analysed" in tagger("index", photo.parent).out


def test_edit_outlasts_a_visit_to_a_place_that_has_the_tag(tagger, photo):
    write_table(photo.parent, {"a.jpg": ["boat", "sail"]})
    tagger("add", photo.parent, "a.jpg", "--tag", "sea")
    assert tagger.tags(photo.parent, "--labels", "keywords") == {"a.jpg": ["sea", "sky"]}
    assert set(tagger.tags(photo.parent, "--labels", "tags.csv")["a.jpg"]) == {
        "boat",
        "sail",
        "sea",
    }


def test_export_into_the_library_does_not_become_its_table(tagger, tmp_path):
    folder = draw_photo(tmp_path / "photos/a.jpg").parent
    tagger("add", folder, "a.jpg", "--tag", "mine")
    tagger("export", folder, folder / "tags.csv")
    tagger("save", folder)
    assert subjects(folder / "a.jpg.xmp") == {"mine"}
