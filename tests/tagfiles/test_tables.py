import csv

import pytest

from tagger_app.domain.errors import AmbiguousError, FileError
from tagger_app.domain.storage import Destination
from tagger_app.tagfiles.tables.parse import read_rows
from tests.tagfiles.folders import edit, make, outcomes_of, read, save, store_of, tags_of, text_of

AS_SAVED = {
    "plain": "file,tags\na.jpg,cat;dog\nb.jpg,sky\n",
    "Excel": "\ufefffile,tags\r\na.jpg,cat;dog\r\nb.jpg,sky\r\n",
    "old Mac": "file,tags\ra.jpg,cat;dog\rb.jpg,sky",
    "semicolons": 'sep=;\nfile;tags\na.jpg;"cat;dog"\nb.jpg;sky\n;\n',
    "tabs": "File Name \tTAGS\na.jpg\tcat;dog\nb.jpg\tsky\n",
    "title": "File,my export\n\nfile,tags\na.jpg,cat;dog\n\n  \nb.jpg,sky\n\n",
    "quoted": '"tags","note","file"\n"cat;dog","two\nlines","a.jpg"\n"sky","""x""","b.jpg"\n',
    "spaced": "file, tags,\n a.jpg , cat;dog,\nb.jpg, sky,\n",
    "Windows paths": "path,tags\n.\\a.jpg,cat;dog\nC:\\Users\\x\\B.JPG,sky\n",
    "no suffix": "id,image_name,labels\n1,a,cat;dog\n2,b,sky\n",
    "short rows": "file,tags,note\na.jpg,cat;dog\nc.jpg\nb.jpg,sky,x\n",
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_table_as_people_save_it_is_read_and_changed_in_one_cell(tmp_path, text):
    make(tmp_path, {"tags.csv": text})
    assert tags_of(tmp_path) == {"a.jpg": ["cat", "dog"], "b.jpg": ["sky"]}
    save(tmp_path, edit("a.jpg", added=["sea"], removed=["cat"]))
    assert text_of(tmp_path / "tags.csv") == text.replace("cat;dog", "dog;sea")


@pytest.mark.parametrize(
    ("before", "new_row"),
    [
        ("file,split,tags\r\nimg/a.jpg,train,x; y\r\n", "img/c.jpg,,cat; dog\r\n"),
        ('"image","tags"\n"a","x;y"\n', '"c","cat;dog"\n'),
        ("path;tags\nD:\\set\\img\\a.jpg;x,y", "\nD:\\set\\img\\c.jpg;cat,dog"),
        ("filename, cat, dog\na.jpg, 1, 0\n", "c.jpg, 1, 1\n"),
        ("file,tag,Confidence\na.jpg,x,1\n", "c.jpg,cat,1\nc.jpg,dog,1\n"),
    ],
)
def test_a_new_row_looks_like_the_others(tmp_path, before, new_row):
    make(tmp_path, {"tags.csv": before}, ["img/a.jpg", "img/c.jpg"])
    save(tmp_path, edit("img/c.jpg", added=["cat", "dog"]))
    assert text_of(tmp_path / "tags.csv") == before + new_row


def test_a_new_row_spells_out_a_name_that_would_be_unclear(tmp_path):
    make(tmp_path, {"tags.csv": "file,tags\na,x\n"}, ["a.jpg", "c.jpg", "c.png"])
    save(tmp_path, edit("c.png", added=["cat"]))
    assert tags_of(tmp_path) == {"a.jpg": ["x"], "c.png": ["cat"]}


@pytest.mark.parametrize("tag", ["Paris, France", "a|b", "red car", "['x']"])
@pytest.mark.parametrize("rows", ["a.jpg,\n", "a.jpg,red\nc.jpg,car\n", "a.jpg,p;q\n"])
def test_no_edit_changes_how_the_separator_is_found(tmp_path, rows, tag):
    make(tmp_path, {"tags.csv": f"file,tags\n{rows}"})
    save(tmp_path, edit("b.jpg", added=[tag]), edit("a.jpg", removed=["p", "q"]))
    assert tags_of(tmp_path)["b.jpg"] == [tag]


def test_a_long_table_stays_long_when_no_file_has_two_tags(tmp_path):
    make(tmp_path, {"tags.csv": 'file,tag\na.jpg,"Paris, France"\na.jpg,dog\n'})
    save(tmp_path, edit("a.jpg", removed=["dog"]))
    assert tags_of(tmp_path) == {"a.jpg": ["Paris, France"]}


@pytest.mark.parametrize(
    ("title", "cells", "tags"),
    [
        ("tags", ["Places|Italy;sea", "x", "y"], ["Places|Italy", "sea"]),
        ("tags", ["haze primary", "clear primary", "clear water"], ["haze", "primary"]),
        ("labels", ["golden retriever", "golden retriever", "blue jay"], ["golden retriever"]),
        ("class", ["red car", "blue car", "red bus"], ["red car"]),
        ("tags", ["007;NA;f2.8", "", ""], ["007", "NA", "f2.8"]),
    ],
)
def test_separators(tmp_path, title, cells, tags):
    rows = "".join(f"{stem}.jpg,{cell}\n" for stem, cell in zip("abc", cells, strict=True))
    assert tags_of(make(tmp_path, {"tags.csv": f"file,{title}\n{rows}"}))["a.jpg"] == tags


def test_doubtful_spaces_are_the_users_to_settle(tmp_path):
    make(
        tmp_path,
        {"tags.csv": "file,tags\na.jpg,golden retriever\nb.jpg,black retriever\nc.jpg,pug"},
    )
    with pytest.raises(AmbiguousError, match="--separator") as raised:
        read(tmp_path)
    assert raised.value.option == "separator"
    readings = [tags_of(tmp_path, separator=value)["a.jpg"] for value in raised.value.previews]
    assert readings == [["golden retriever"], ["golden", "retriever"]]


def test_an_unusual_column_is_named_by_option(tmp_path):
    make(tmp_path, {"labels.csv": "id,breed\na,pug\n"})
    with pytest.raises(AmbiguousError, match="--column"):
        read(tmp_path)
    assert tags_of(tmp_path, column="Breed") == {"a.jpg": ["pug"]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("tags.csv", b"", "empty"),
        ("x.csv", b"file,tags\na.jpg,caf\xe9\n", "--encoding"),
        ("x.csv", "file,tags\na.jpg,cat\n".encode("utf-16"), "--encoding"),
        ("x.csv", b'file,tags\na.jpg,cat\nb.jpg,"sky\nc.jpg,sea\n', "line 3"),
        ("x.csv", b"file,tags\na.jpg,cat,dog\n", "line 2 has 3 cells"),
        ("x.csv", b"file,tags,Tags\na.jpg,cat,dog\n", "two columns"),
        ("_classes.csv", b"file,x,y\na.jpg,1,0\nb.jpg,0,1\nc.jpg,1,o\n", "line 4"),
        ("metadata.jsonl", b'{"file_name": "a.jpg", "tags": []}\n{"file_n', "line 2"),
    ],
)
def test_a_label_table_that_cannot_be_read_is_not_passed_over(tmp_path, name, content, cause):
    with pytest.raises(FileError, match=f"^{name}: .*{cause}"):
        read(make(tmp_path, {name: content}))


def test_a_table_is_saved_in_its_own_encoding(tmp_path):
    make(tmp_path, {"tags.csv": b"file,tags\na.jpg,caf\xe9\n"})
    outcome = save(tmp_path, edit("a.jpg", added=["thé", "猫"]), encoding="cp1252")["a.jpg"]
    assert (tmp_path / "tags.csv").read_bytes() == b"file,tags\na.jpg,caf\xe9;th\xe9\n"
    assert "'猫' was not saved" in outcome.error


def test_a_table_that_is_gone_is_an_error(tmp_path):
    with pytest.raises(FileError, match=r"tags\.csv"):
        read(make(tmp_path, {}), file="tags.csv")


def test_a_new_tag_is_a_new_one_hot_column(tmp_path):
    make(tmp_path, {"_classes.csv": "filename,split,cat,label\na.jpg,x,1,0\nb.jpg,y,0,1\n"})
    save(tmp_path, edit("a.jpg", added=["sea"], removed=["cat"]))
    expected = "filename,split,cat,label,sea\na.jpg,x,0,0,1\nb.jpg,y,0,1,0\n"
    assert text_of(tmp_path / "_classes.csv") == expected
    stored = read(tmp_path)["b.jpg"]
    assert (stored.tags, stored.rejected, stored.columns) == (("label",), (), {"split": "y"})


def test_confidence_0_is_a_rejection(tmp_path):
    header = "ImageID,split,LabelName,Confidence\n"
    make(tmp_path, {"labels.csv": header + "a,val,cat,1\na,val,dog,0\na,val,ant,0.0\nb,x,sky,1\n"})
    assert read(tmp_path)["a.jpg"].rejected == ("dog", "ant")
    changes = {"added": ["dog"], "removed": ["cat"], "unrejected": ["dog", "ant"]}
    save(tmp_path, edit("a.jpg", rejected=["cat", "sea"], **changes))
    rows = "a,val,cat,0\na,val,dog,1\na,val,sea,0\nb,x,sky,1\n"
    assert text_of(tmp_path / "labels.csv") == header + rows


def test_a_new_row_of_a_long_table_has_its_siblings_very_cells(tmp_path):
    before = "ImageID,note,LabelName,Confidence\nb,x,sky,1\na,'=1 ,cat,1\n"
    make(tmp_path, {"labels.csv": before})
    save(tmp_path, edit("a.jpg", added=["dog"]))
    assert text_of(tmp_path / "labels.csv") == before + "a,'=1 ,dog,1\n"


@pytest.mark.parametrize(("title", "orphaned"), [("tag,confidence", ()), ("tags,x", ("cat",))])
def test_a_deleted_row_is_a_removal_only_in_a_long_table(tmp_path, title, orphaned):
    last = read(make(tmp_path, {"tags.csv": f"file,{title}\nb.jpg,sky,1\na.jpg,cat,1\n"}))
    make(tmp_path, {"tags.csv": f"file,{title}\nb.jpg,sky,1\n"})
    now = read(tmp_path, last)["a.jpg"]
    assert (now.tags, now.orphaned) == ((), orphaned)


def test_a_table_of_boxes_is_only_read(tmp_path):
    make(tmp_path, {"_annotations.csv": "filename,class,xmin\na.jpg,cat,3\na.jpg,cat,9\n"})
    assert "tagger export" in save(tmp_path, edit("a.jpg", removed=["cat"]))["a.jpg"].error
    assert tags_of(tmp_path) == {"a.jpg": ["cat"]}


def test_json_lines_change_in_one_value(tmp_path):
    line = '{ "x": 1.50, "y": {"tags": []}, "file_name": "a.jpg", "tags": ["caf\\u00e9"] }\r\n'
    make(tmp_path, {"train/metadata.jsonl": line}, ["a.jpg", "train/a.jpg"])
    save(tmp_path, edit("train/a.jpg", added=["thé"]))
    expected = line.replace('9"]', '9", "th\\u00e9"]')
    assert text_of(tmp_path / "train/metadata.jsonl") == expected


def test_rows_without_a_photo_are_reported_and_kept(tmp_path):
    rows = "a/1.png,cat\nb/1.png,dog\n[set]/[x].jpg,sea\n1.png,x\n../out.jpg,y\n._x.jpg,z\n"
    photos = ["a/1.png", "b/1.png", "[set]/[x].jpg", "._x.jpg", "../out.jpg"]
    root = make(tmp_path / "library", {"tags.csv": f"file,tags\n{rows}"}, photos)
    assert tags_of(root) == {"a/1.png": ["cat"], "b/1.png": ["dog"], "[set]/[x].jpg": ["sea"]}
    assert "3 rows" in outcomes_of(root)[None].note
    save(root, edit("a/1.png", added=["pet"]))
    assert text_of(root / "tags.csv") == f"file,tags\n{rows}".replace("cat", "cat;pet")


def test_names_and_tags_are_compared_in_nfc(tmp_path):
    table = "file,tags\nf\u00f6hr.jpg,Kaunas;Kau\u0304nas\n"
    make(tmp_path, {"tags.csv": table}, ["fo\u0308hr.jpg"])
    assert tags_of(tmp_path) == {"fo\u0308hr.jpg": ["Kaunas", "Ka\u016bnas"]}
    save(tmp_path, edit("fo\u0308hr.jpg", removed=["Ka\u016bnas"]))
    assert text_of(tmp_path / "tags.csv") == "file,tags\nf\u00f6hr.jpg,Kaunas\n"


@pytest.mark.parametrize(
    "tables", [("train.csv", "test.csv"), ("train/_classes.csv", "test/_classes.csv")]
)
def test_the_tables_of_splits_are_one_source(tmp_path, tables):
    files = {tables[0]: "file,cat,dog\n1.jpg,1,0\n", tables[1]: "file,cat,dog\n1.jpg,0,1\n"}
    make(tmp_path, files, ["train/1.jpg", "test/1.jpg", "train/2.jpg"])
    assert tags_of(tmp_path) == {"train/1.jpg": ["cat"], "test/1.jpg": ["dog"]}
    edits = [edit("train/2.jpg", added=["dog"]), edit("test/1.jpg", added=["cat"])]
    outcomes = list(store_of(tmp_path).write(edits, Destination.SOURCE))
    assert [outcome.written for outcome in outcomes] == [(table,) for table in tables]
    after = read(tmp_path)
    assert all(outcome.stored == after[outcome.photo] for outcome in outcomes)


def test_real_tables_read_as_the_csv_module_reads_them(shared_data):
    path = shared_data / "tags-only" / "vg500.csv"
    with path.open(encoding="utf-8", newline="") as file:
        expected = [(r["file"], r["tags"], {"split": r["split"]}) for r in csv.DictReader(file)]
    assert [(row.file, ";".join(row.tags), row.columns) for row in read_rows(path)] == expected


@pytest.mark.parametrize(
    ("one", "zero"), [("1.00E+00", "0.00E+00"), ("TRUE", "FALSE"), ("1,0", "0,0")]
)
def test_numbers_count_by_their_value(tmp_path, one, zero):
    make(tmp_path / "wide", {"tags.csv": f"file;cat;dog\na.jpg;{one};{zero}\n"})
    make(tmp_path / "long", {"tags.csv": f"file;tag;confidence\na;cat;{one}\na;dog;{zero}\n"})
    assert tags_of(tmp_path / "wide") == tags_of(tmp_path / "long") == {"a.jpg": ["cat"]}
