"""Text stays text, wherever it goes, and nothing leaves the library or the computer."""

import csv
import io
import json
import os
import socket

import lxml.html
import pytest
from huggingface_hub import constants
from PySide6.QtGui import QTextDocument

from tagger_app.library.query_parser import quoted
from tests.collection import draw_photo, read_table, snapshot, write_table
from tests.tagfiles.keywords.photos import seen

TEXTS = ["<b>", "'; --", "=1+1", "../x", "&amp;]]>", "%s{0}$HOME"]
NAMES = [f"{text.replace('/', '')[text.startswith('.') * 2 :]}.jpg" for text in TEXTS]


@pytest.fixture
def library(tmp_path, tagger):
    """Every text is a tag of all the photos, and the name of one."""
    folder = tmp_path / "<i>"
    for name in [*NAMES, *(f"{number}.jpg" for number in range(8))]:
        draw_photo(folder / name)
    tagger("add", folder, "--query", "untagged", *(f"--tag={text}" for text in TEXTS))
    return folder


def test_in_the_catalogue_and_the_terminal(tagger, library):
    for name, text in zip(NAMES, TEXTS, strict=True):
        tagger("remove", library, name, f"--tag={text}")
        assert list(tagger.tags(library, "--query", f"-{quoted(text)}")) == [name]
    [line] = tagger("tags", library, NAMES[0]).out.splitlines()
    assert line == f"<b>.jpg  {'; '.join(TEXTS[1:])}  (rejected: <b>)"


def test_a_terminal_gets_no_control_characters(tagger, tmp_path):
    name, tag = "\x1b[2J.jpg", "\x1b]0x\x07\x9b"
    draw_photo(tmp_path / name)
    (tmp_path / f"broken{name}").write_bytes(b"?")
    write_table(tmp_path, {name: [tag], "\x1b[2J gone": []})
    for words in (["tags"], ["index"], ["rename", tag, "x"], ["save", "--dry-run"], ["undo"]):
        _, out, err = tagger(words[0], tmp_path, *words[1:])
        assert "\\x1b" in out + err
        assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize(("to", "ending"), [("embedded", ""), ("sidecar", ".xmp")])
def test_in_xmp(tagger, library, to, ending):
    tagger("save", library, "--to", to)
    assert seen(library / f"<b>.jpg{ending}")["XMP-dc:Subject"] == TEXTS
    assert list(library.parent.iterdir()) == [library]


def test_in_what_a_spreadsheet_opens(tagger, library, tmp_path):
    tables = [tagger("tags", library, "--format", "csv").out]
    for shape in ("list", "onehot", "long", "log"):
        tagger("export", library, tmp_path / f"{shape}.csv", "--as", shape)
        tables.append((tmp_path / f"{shape}.csv").read_text(encoding="utf-8"))
    for table in tables:
        cells = [cell for row in csv.reader(io.StringIO(table)) for cell in row]
        assert "'=1+1.jpg" in cells
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_in_the_report(tagger, library, tmp_path):
    tagger("evaluate", library, "--method", "popular", "--report", tmp_path / "report.html")
    page = lxml.html.parse(tmp_path / "report.html")
    assert set(TEXTS) <= {cell.text for cell in page.iter("td")}
    assert page.findtext(".//h1").endswith("<i>")
    assert not list(page.iter("b", "i"))


def test_in_the_window(library, user):
    user.open(library)
    assert user.chips == TEXTS
    for text, chip in zip(TEXTS, user.inspector.chips.chips, strict=True):
        for tip in (chip.button.toolTip(), user.workspace.sidebar.tags.by_key[text].toolTip(0)):
            (shown := QTextDocument()).setHtml(tip)
            assert text in shown.toPlainText()


def test_no_row_of_a_table_leads_outside(tagger, tmp_path):
    folder, outside = tmp_path / "in/photos", draw_photo(tmp_path / "in/x.jpg")
    draw_photo(folder / "a.jpg")
    rows = {"a.jpg": ["old"], "../x.jpg": ["old"], "..\\x.jpg": ["old"], str(outside): ["old"]}
    write_table(folder, rows)
    before = {path: state for path, state in snapshot(tmp_path / "in").items() if "x" in path.name}
    assert "kept 3 rows naming no photo" in tagger("rename", folder, "old", "../new").err
    tagger("save", folder)
    tagger("export", folder, tmp_path / "out", "--as", "captions")
    tagger("add", folder, "../x.jpg", "--tag", "y", status=2)
    assert read_table(folder) == rows | {"a.jpg": ["../new"]}
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == [
        "a.jpg",
        "a.txt",
        "tags.csv",
        "x.jpg",
    ]
    assert before.items() <= snapshot(tmp_path / "in").items()


def test_only_a_download_asks_for_the_network(tagger, photos, tmp_path, monkeypatch, user):
    asked = []

    def refuse(*address, **options):
        asked.append(address)
        raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    for verb in ("index", "suggest", "suspects", "save"):
        tagger(verb, photos)
    user.open(photos)
    user.click(user.workspace.footer.features)
    user.press("Esc")
    assert not asked
    assert "Cannot download" in tagger("index", photos, "--features", "dinov2", status=1).err
    assert asked


def test_what_is_not_unicode_is_spelt_out_and_kept(tagger, tmp_path):
    name = os.fsdecode(b"caf\xe9.jpg")
    for each in (name, "a.jpg"):
        draw_photo(tmp_path / each, seed=1)
    table = tmp_path / "metadata.jsonl"
    table.write_text('{"file_name": "a.jpg", "tags": ["é", "cut \\ud83d"]}\n', encoding="utf-8")
    assert tagger.tags(tmp_path) == {"a.jpg": ["é", "cut \\ud83d"], name: []}
    assert list(tagger.tags(tmp_path, "--query", f"name:{name}")) == [name]
    tagger("add", tmp_path, "a.jpg", "--tag", name, status=2)
    tagger("add", tmp_path, "a.jpg", "--tag", "new")
    tagger("save", tmp_path)
    assert json.loads(table.read_bytes())["tags"] == ["é", "cut \ud83d", "new"]
