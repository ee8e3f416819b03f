"""Tables that change after a library has settled how to read them."""

import pytest

from tagger_app.domain.errors import FileError
from tagger_app.tagfiles.tables.parse import read_rows
from tests.tagfiles.folders import edit, make, outcomes_of, read, save, snapshot, tags_of, text_of

TRAIN = "file,tags\na.jpg,cat;dog\n"


def test_a_photo_of_a_later_split_gets_no_row_in_another(tmp_path):
    make(tmp_path, {"train.csv": TRAIN, "val.csv": "file,tags\nb.jpg,sky\n"})
    before = snapshot(tmp_path)
    assert "val.csv" in outcomes_of(tmp_path, file="train.csv")[None].note
    assert (
        "val.csv" in save(tmp_path, edit("b.jpg", added=["sea"]), file="train.csv")["b.jpg"].error
    )
    assert snapshot(tmp_path) == before

    save(tmp_path, edit("b.jpg", added=["sea"]), kind="table")
    assert [row.tags for row in read_rows(tmp_path / "val.csv")] == [("sky", "sea")]


def test_a_copy_of_the_labels_is_no_other_split(tmp_path):
    make(tmp_path, {"train.csv": TRAIN, "export.csv": TRAIN + "b.jpg,sky\n"})
    assert None not in outcomes_of(tmp_path, file="train.csv")
    save(tmp_path, edit("b.jpg", added=["sea"]), file="train.csv")
    assert tags_of(tmp_path, file="train.csv")["b.jpg"] == ["sea"]


@pytest.mark.parametrize(("remembered", "now"), [(";", ","), (",", ";")])
def test_a_separator_that_has_changed_is_pointed_out(tmp_path, remembered, now):
    make(tmp_path, {"tags.csv": f'file,tags\na.jpg,"cat{now}dog"\nb.jpg,sky\n'})
    assert f"--separator {now!r}" in outcomes_of(tmp_path, separator=remembered)[None].note


@pytest.mark.parametrize("cell", ["cat", '"Paris, France;"', '"Paris, France;cat"'])
def test_a_separator_that_still_fits_is_not(tmp_path, cell):
    make(tmp_path, {"tags.csv": f"file,tags\na.jpg,{cell}\n"})
    assert None not in outcomes_of(tmp_path, separator=";")


def test_a_table_that_is_gone_says_how_to_go_on(tmp_path):
    make(tmp_path, {"renamed.csv": TRAIN})
    with pytest.raises(FileError, match=r"tags\.csv.*--labels"):
        outcomes_of(tmp_path, file="tags.csv")


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("tags.csv", "file,split,tags\nb.jpg,train,dog;sky\n", "a.jpg,test,cat\n"),
        ("tags.csv", "file,split,cat,dog\nb.jpg,train,0,1\n", "a.jpg,test,1,0\n"),
        ("tags.csv", "file,split,tag\nb.jpg,train,dog\nb.jpg,train,sky\n", "a.jpg,test,cat\n"),
        (
            "metadata.jsonl",
            '{"file_name": "b.jpg", "fold": 1, "tags": ["dog"]}\n',
            '{"file_name": "a.jpg", "fold": 2, "tags": ["cat"]}\n',
        ),
    ],
)
def test_a_renamed_photo_keeps_its_other_columns(tmp_path, name, head, row):
    make(tmp_path, {name: head + row})
    before = read(tmp_path)["a.jpg"]
    (tmp_path / "a.jpg").rename(tmp_path / "z.jpg")
    after = read(tmp_path, {"z.jpg": before})["z.jpg"]
    assert after.columns == before.columns != {}
    save(tmp_path, edit("z.jpg", after, added=["cat"]))
    assert text_of(tmp_path / name) == head + row + row.replace("a.jpg", "z.jpg")
