import csv
import json
import shutil

import pytest

from tagger_app.domain.errors import FileError
from tagger_app.domain.storage import ExportShape
from tagger_app.tagfiles.export import export_records, export_tags
from tagger_app.tagfiles.tables.parse import read_rows
from tests.tagfiles.folders import make, read

TABLES = [ExportShape.LIST, ExportShape.ONEHOT, ExportShape.LONG]
ROWS = [("=a.jpg", ["=1+1", "007"], ["dog"]), ("x/b.jpg", ["'@x", "猫"], []), ("c.jpg", [], [])]


@pytest.mark.parametrize("shape", [*TABLES, ExportShape.JSONL, ExportShape.CAPTIONS])
def test_an_export_reads_back(tmp_path, shape):
    root = make(tmp_path / "library", {}, [file for file, _, _ in ROWS])
    if shape == "captions":
        export_tags(tmp_path / "out", shape, ROWS)
        shutil.copytree(tmp_path / "out", root, dirs_exist_ok=True)
    else:
        export_tags(root / ("out.jsonl" if shape == "jsonl" else "out.csv"), shape, ROWS)
    stored = read(root)
    for file, tags, rejected in ROWS:
        assert set(stored[file].tags) == set(tags)
        assert list(stored[file].rejected) == (rejected if shape in ("long", "jsonl") else [])


@pytest.mark.parametrize("shape", TABLES)
@pytest.mark.parametrize("tag", ["Paris, France", "a|b", "a;b", '"', "+x", "-x"])
def test_text_stays_text_in_a_table(tmp_path, shape, tag):
    export_tags(tmp_path / "out.csv", shape, [("=a.jpg", [tag], [])])
    assert [row[:2] for row in read_rows(tmp_path / "out.csv")] == [("=a.jpg", (tag,))]
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8") as file:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file) for cell in row)


@pytest.mark.parametrize(
    "rows",
    [
        [("a.jpg", ["x"], []), ("b.jpg", ["Paris, France"], [])],
        [("a.jpg", ["x"], []), ("a.png", ["y"], [])],
        [("../a.jpg", ["x"], [])],
    ],
)
def test_captions_that_would_be_wrong_are_not_begun(tmp_path, rows):
    with pytest.raises(FileError):
        export_tags(tmp_path / "out", ExportShape.CAPTIONS, rows)
    assert list(tmp_path.iterdir()) == []


def test_an_export_replaces_nothing(tmp_path):
    (tmp_path / "out.csv").write_text("mine")
    with pytest.raises(FileError, match="exists"):
        export_tags(tmp_path / "out.csv", ExportShape.LIST, ROWS)
    assert (tmp_path / "out.csv").read_text() == "mine"


def test_records(tmp_path):
    for name in ("log.csv", "log.jsonl"):
        export_records(tmp_path / name, ["tag", "state"], [("=1", -1)])
    assert (tmp_path / "log.csv").read_text() == "tag,state\n'=1,-1\n"
    assert json.loads((tmp_path / "log.jsonl").read_text()) == {"tag": "=1", "state": -1}
