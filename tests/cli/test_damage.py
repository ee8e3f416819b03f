"""Tagger's own files, damaged in the ways that disks and people damage them."""

import random

import pytest

from tagger_app.catalog import recovery
from tagger_app.library import editing
from tests.collection import read_table


def overwrite_pages(path):
    content = path.read_bytes()
    path.write_bytes(content[:8192] + random.Random(0).randbytes(len(content) - 8192))


DAMAGES = {
    "garbage": lambda path: path.write_bytes(b"not a database" * 500),
    "emptied": lambda path: path.write_bytes(b""),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "pages overwritten": overwrite_pages,
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_catalogue_is_set_aside_and_restored(tagger, photos, tagger_home, damage):
    tagger("add", photos, "coast/01.jpg", "--tag", "mine")
    (path,) = tagger_home.glob("libraries/*/catalog.sqlite")
    DAMAGES[damage](path)
    damaged = path.read_bytes()
    assert "restored as of" in tagger("tags", photos).err
    assert [kept.read_bytes() for kept in path.parent.glob("damaged-*.sqlite")] == [damaged]
    assert tagger.tags(photos)["coast/01.jpg"] == ["mine"]
    assert "Undone" in tagger("undo", photos).out


def test_damage_in_a_large_catalogue_is_mended_by_the_next_command(
    tagger, photos, tagger_home, monkeypatch
):
    tagger("add", photos, "coast/01.jpg", "--tag", "mine")
    monkeypatch.setattr(recovery, "_SMALL_BYTES", 0)
    overwrite_pages(*tagger_home.glob("libraries/*/catalog.sqlite"))
    assert "damaged" in tagger("tags", photos, status=1).err
    assert tagger.tags(photos)["coast/01.jpg"] == ["mine"]


def test_without_a_backup_the_files_are_read_again(tagger, photos, tagger_home):
    tagger("tags", photos)
    for path in tagger_home.glob("libraries/*/*.sqlite"):
        DAMAGES["garbage"](path)
    assert "no backup" in tagger("tags", photos).err
    assert tagger.tags(photos) == read_table(photos)


@pytest.mark.parametrize("damage", ["garbage", "pages overwritten"])
def test_cache_is_made_again(tagger, photos, tagger_home, damage):
    tagger("index", photos)
    DAMAGES[damage](*tagger_home.glob("cache/*/pictures-*.sqlite"))
    assert "36 newly analysed" in tagger("index", photos).out


def test_save_clears_away_what_a_killed_one_left(tagger, photos):
    leftover = photos / "coast/.0badf00d.tagger-tmp"
    leftover.write_bytes(b"half")
    tagger("save", photos)
    assert not leftover.exists()


def test_unexpected_error_goes_to_the_log(tagger, photos, tagger_home, monkeypatch):
    monkeypatch.setattr(editing, "add", lambda *_: 1 / 0)
    message = tagger("add", photos, "coast/01.jpg", "--tag", "x", status=1).err
    assert "tagger.log" in message
    assert "Traceback" not in message
    assert "1 / 0" in (tagger_home / "logs/tagger.log").read_text()
