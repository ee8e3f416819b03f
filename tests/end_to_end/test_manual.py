"""The manual's commands work, in their order, and its links lead somewhere."""

import csv
import re
import shlex

import pytest

from tests.collection import read_table, themed
from tests.end_to_end.programs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_in(page):
    """But for those that download a model, or that need files which only the reader has."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
    lines = [shlex.split(line, comments=True) for line in blocks.splitlines()]
    return [
        words[1:]
        for words in lines
        if words[:1] == ["tagger"] and not any(word.startswith("--features") for word in words)
    ]


@pytest.mark.parametrize("page", [*filter(commands_in, PAGES)], ids=lambda page: page.name)
def test_commands(page, tagger, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    themed(tmp_path / "photos")
    (tmp_path / "photos/tags.csv").rename(tmp_path / "keywords.csv")
    tagger("import", "photos", tmp_path / "keywords.csv")
    tagger("save", "photos", "--to", "embedded")
    labels = read_table(themed(tmp_path / "dataset"))
    with (tmp_path / "dataset/tags.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [
            (name, "test" if "9" in name else "train", ";".join(own))
            for name, own in labels.items()
        ]
        csv.writer(file).writerows([("file", "split", "tags"), *rows])
    for words in commands_in(page):
        tagger(*words)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.is_file(), file
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
