import json
from typing import NamedTuple

import pytest

from tagger_app.cli.app import run


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Runner:
    """Runs commands in this process. Each opens the catalogue afresh, as after a restart."""

    def __init__(self, capsys):
        self.capsys = capsys
        self.windows = []

    def __call__(self, *words, status=0):
        with pytest.raises(SystemExit) as stop:
            run(self._open_window, [str(word) for word in words])
        result = Result(int(stop.value.code or 0), *self.capsys.readouterr())
        assert result.status == status, result
        return result

    def rows(self, *words):
        lines = self(*words, "--format", "jsonl").out.split("\n")[:-1]
        return {row["file"]: row for row in map(json.loads, lines)}

    def tags(self, folder, *words):
        return {file: row["tags"] for file, row in self.rows("tags", folder, *words).items()}

    def suggested(self, folder, file, *words):
        row = self.rows("suggest", folder, file, *words)[file]
        return [item["tag"] for item in row["suggestions"]]

    def _open_window(self, folder, source, demo_seed):
        self.windows.append(folder)
        return 0
