import csv
import json

import pytest

from tests.collection import read_table, snapshot


@pytest.fixture
def decided(tagger, photos):
    tagger("add", photos, "coast/00.jpg", "--tag", "sky")
    tagger("reject", photos, "coast/00.jpg", "--tag", "camel")
    tagger("add", photos, "coast/01.jpg", "--tag", "taken back")
    tagger("undo", photos)
    return photos


def records(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("shape", ["list", "onehot", "long"])
def test_exported_table_gives_the_same_tags(tagger, decided, tmp_path, monkeypatch, shape):
    wanted = {file: set(tags) for file, tags in tagger.tags(decided).items()}
    tagger("export", decided, tmp_path / "out.csv", "--as", shape)
    monkeypatch.setenv("TAGGER_HOME", str(tmp_path / "elsewhere"))
    found = tagger.tags(decided, "--labels", tmp_path / "out.csv")
    assert {file: set(tags) for file, tags in found.items()} == wanted


def test_suffix_chooses_json_lines(tagger, decided, tmp_path):
    tagger("export", decided, tmp_path / "out.jsonl")
    first = json.loads((tmp_path / "out.jsonl").read_text().splitlines()[0])
    assert (first["tags"], first["rejected"]) == (["sea", "beach", "sky"], ["camel"])


def test_rejections_and_log(tagger, decided, tmp_path):
    tagger("export", decided, tmp_path / "no.csv", "--as", "rejected")
    assert records(tmp_path / "no.csv") == [
        {"file": "coast/00.jpg", "tag": "camel", "Confidence": "0"}
    ]
    tagger("export", decided, tmp_path / "log.csv", "--as", "log")
    log = [(row["file"], row["tag"], row["decision"]) for row in records(tmp_path / "log.csv")]
    assert log == [("coast/00.jpg", "sky", "present"), ("coast/00.jpg", "camel", "rejected")]


def test_export_replaces_nothing(tagger, photos):
    before = snapshot(photos)
    assert "exists" in tagger("export", photos, photos / "tags.csv", status=1).err
    assert snapshot(photos) == before


def test_import_is_one_step_and_respects_rejections(tagger, photos):
    tagger("reject", photos, "coast/00.jpg", "--tag", "coast")
    assert "35 unsaved edits" in tagger("import", photos, "folders").out
    assert tagger.tags(photos)["woods/01.jpg"] == ["woods"]
    tagger("undo", photos)
    assert tagger.tags(photos) == read_table(photos)


def test_switching_places_and_back_loses_nothing(tagger, decided):
    before = tagger.rows("tags", decided)
    assert tagger.tags(decided, "--labels", "keywords")["coast/00.jpg"] == ["sky"]
    assert tagger.tags(decided)["coast/02.jpg"] == []
    assert tagger.rows("tags", decided, "--labels", "tags.csv") == before


def test_encoding_is_asked_for_and_remembered(tagger, photos):
    (photos / "tags.csv").write_bytes("file,tags\ncoast/00.jpg,föhr;sea\n".encode("cp1252"))
    assert "--encoding" in tagger("tags", photos, status=1).err
    assert tagger.tags(photos, "--encoding", "cp1252")["coast/00.jpg"] == ["föhr", "sea"]
    tagger("add", photos, "coast/00.jpg", "--tag", "möwe")
    tagger("save", photos)
    assert "föhr;sea;möwe".encode("cp1252") in (photos / "tags.csv").read_bytes()
