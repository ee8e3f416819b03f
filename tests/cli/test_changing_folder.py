"""Whatever happens to the folder between two commands, no tag or decision is lost."""

import os
import shutil

import pytest

from tests.collection import draw_photo, read_table, write_table


@pytest.fixture
def decided(tagger, photos):
    tagger("add", photos, "coast/00.jpg", "--tag", "mine")
    tagger("reject", photos, "coast/00.jpg", "--tag", "boat")
    return photos


def assert_decisions(tagger, folder, file="coast/00.jpg"):
    row = tagger.rows("tags", folder)[file]
    assert (set(row["tags"]), row["rejected"]) == ({"sea", "beach", "mine"}, ["boat"])


def test_outside_removal_stands_beside_our_edit(tagger, decided):
    write_table(decided, read_table(decided) | {"coast/00.jpg": ["beach", "theirs"]})
    tagger("save", decided)
    assert read_table(decided)["coast/00.jpg"] == ["beach", "theirs", "mine"]
    assert tagger.tags(decided)["coast/00.jpg"] == ["beach", "theirs", "mine"]


def test_undo_leaves_what_another_program_added(tagger, decided):
    write_table(decided, read_table(decided) | {"coast/00.jpg": ["sea", "beach", "boat"]})
    tagger("undo", decided)
    assert "boat" in tagger.tags(decided)["coast/00.jpg"]


def test_tag_deleted_everywhere_stays_deleted(tagger, photos):
    tagger("remove", photos, *read_table(photos), "--tag", "sea")
    tagger("save", photos)
    os.utime(photos / "tags.csv")
    assert not any("sea" in own for own in tagger.tags(photos).values())


def test_renamed_photo(tagger, decided):
    tagger("index", decided)
    (decided / "coast/00.jpg").rename(decided / "woods/renamed.jpg")
    assert_decisions(tagger, decided, "woods/renamed.jpg")
    assert "0 newly analysed" in tagger("index", decided).out
    tagger("save", decided)
    assert set(read_table(decided)["woods/renamed.jpg"]) == {"sea", "beach", "mine"}


def test_photos_that_swap_names_keep_their_own_decisions(tagger, tmp_path):
    folder = tmp_path / "pair"
    first, second = draw_photo(folder / "1.jpg"), draw_photo(folder / "2.jpg")
    tagger("add", folder, "1.jpg", "--tag", "first")
    first.rename(folder / "spare")
    second.rename(first)
    (folder / "spare").rename(second)
    assert tagger.tags(folder) == {"1.jpg": [], "2.jpg": ["first"]}


def test_identical_files_are_two_photos_also_after_a_move(tagger, tmp_path):
    folder = tmp_path / "twins"
    shutil.copy(draw_photo(folder / "old/a.jpg"), folder / "old/b.jpg")
    tagger("add", folder, "old/a.jpg", "--tag", "one")
    tagger("add", folder, "old/b.jpg", "--tag", "two")
    (folder / "old").rename(folder / "new")
    assert tagger.tags(folder) == {"new/a.jpg": ["one"], "new/b.jpg": ["two"]}


def test_raw_stays_one_photo_as_its_jpeg_comes_and_goes(tagger, tmp_path):
    folder = tmp_path / "raw"
    folder.mkdir()
    (folder / "a.NEF").write_bytes(b"sensor data")
    tagger("add", folder, "a.NEF", "--tag", "mine")
    draw_photo(folder / "a.jpg")
    assert tagger.tags(folder) == {"a.jpg": ["mine"]}
    (folder / "a.jpg").unlink()
    assert tagger.tags(folder) == {"a.NEF": ["mine"]}


def test_library_moved_and_moved_back(tagger, decided, tmp_path):
    tagger("index", decided)
    moved = decided.rename(tmp_path / "moved")
    assert_decisions(tagger, moved)
    assert "0 newly analysed" in tagger("index", moved).out
    tagger("add", moved, "woods/01.jpg", "--tag", "later")
    moved.rename(decided)
    assert_decisions(tagger, decided)
    assert tagger.tags(decided)["woods/01.jpg"] == ["later"]


def test_copy_is_a_library_of_its_own(tagger, decided, tmp_path):
    copy = shutil.copytree(decided, tmp_path / "copy")
    assert tagger.tags(copy) == read_table(copy)
    assert_decisions(tagger, decided)


def test_opening_a_backup_while_the_drive_is_away_takes_nothing_from_it(tagger, decided, tmp_path):
    backup = shutil.copytree(decided, tmp_path / "backup")
    away = decided.rename(tmp_path / "away")
    tagger("tags", backup)
    away.rename(decided)
    assert_decisions(tagger, decided)


def test_unplugged_drive(tagger, decided, tmp_path):
    away = decided.rename(tmp_path / "away")
    decided.mkdir()  # the empty mount point
    assert "36 photos offline" in tagger("tags", decided).err
    tagger("save", decided)
    decided.rmdir()
    away.rename(decided)
    assert_decisions(tagger, decided)


def test_vanished_table_is_not_a_removal(tagger, decided, tmp_path):
    away = (decided / "tags.csv").rename(tmp_path / "tags.csv")
    assert "tags.csv" in tagger("tags", decided, status=1).err
    away.rename(decided / "tags.csv")
    assert_decisions(tagger, decided)


def test_awkward_paths(tagger, tmp_path):
    folder = tmp_path / "awkward"
    names = ["[set]/[x].jpg", "a/1.png", "b/1.png", os.fsdecode(b"caf\xe9.jpg")]
    for name in [*names, "._x.jpg"]:
        draw_photo(folder / name, seed=1)
    (folder / "a/loop").symlink_to(folder)
    (folder / "b/also a").symlink_to(folder / "a")
    assert list(tagger.tags(folder)) == names


def test_renumbering_after_a_deletion(tagger, tmp_path):
    folder = tmp_path / "numbered"
    for number in "123":
        draw_photo(folder / f"{number}.jpg")
        tagger("add", folder, f"{number}.jpg", "--tag", f"was {number}")
    deleted = (folder / "1.jpg").rename(tmp_path / "bin.jpg")
    (folder / "2.jpg").rename(folder / "1.jpg")
    (folder / "3.jpg").rename(folder / "2.jpg")
    assert tagger.tags(folder) == {"1.jpg": ["was 2"], "2.jpg": ["was 3"]}
    deleted.rename(folder / "restored.jpg")
    assert tagger.tags(folder)["restored.jpg"] == ["was 1"]


def test_library_moved_into_a_folder_once_opened_empty(tagger, decided, tmp_path):
    new = tmp_path / "new"
    new.mkdir()
    tagger("tags", new)
    assert_decisions(tagger, decided.replace(new))
