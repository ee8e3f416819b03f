"""Photo keywords from the command line, with exiftool as the other program."""

import json
import subprocess

import pytest

from tagger_app.tagfiles import safe_write
from tests.collection import draw_photo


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
