"""JSON Lines, as in Hugging Face's metadata.jsonl. Tags are an array, or joined in a string."""

import json
import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from tagger_app.domain.errors import FileError
from tagger_app.domain.storage import Source
from tagger_app.domain.tags import distinct, normalise, storable
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.columns import choose_tag_column
from tagger_app.tagfiles.tables.table import Change, Table
from tagger_app.tagfiles.tables.tag_column import TagColumn
from tagger_app.tagfiles.text import as_text, join_lines, line_end_of, split_lines

REJECTED = "rejected"
_DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s,:]*")
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class JsonLinesTable(Table):
    def __init__(self, name: str, text: str, source: Source) -> None:
        self._mark, self._lines = split_lines(text)
        self._line_end = line_end_of(text)
        self._records = [_parse(name, number, line) for number, line in enumerate(self._lines, 1)]
        self.header = list({key: 0 for record in self._records for key in record})
        if not (file_keys := headers.find(self.header, headers.FILE)):
            raise FileError(name, 'no line has a "file_name"' if self.header else "it is empty")
        self._file_key = self.header[file_keys[0]]
        self.files = [as_text(record.get(self._file_key)).strip() for record in self._records]

        def texts(column: int) -> list[str]:
            return [as_text(record.get(self.header[column])) for record in self._records]

        self._key = self.header[choose_tag_column(name, self.header, file_keys[0], texts, source)]
        self.keeps_rejections = REJECTED in self.header
        values = [record.get(self._key) for record in self._records]
        kinds = _kinds_of(name, self._key, values)
        if self.keeps_rejections:
            _kinds_of(name, REJECTED, [record.get(REJECTED) for record in self._records])
        self._numeric = kinds - {list} == {int}
        self._single_numbers = kinds == {int}
        self._cells = None
        if kinds == {str}:
            cells = [value or "" for value in values]
            self._cells = TagColumn(name, self._key, cells, source.separator)
            self.separator = self._cells.separator
        self._ascii = "\\u" in text and text.isascii()
        self._gaps = (",", ":") if '":' in text and '": ' not in text else (", ", ": ")

    def tags(self, row: int) -> tuple[str, ...]:
        if self._cells:
            return self._cells.tags(row)
        return distinct(map(str, _items(self._records[row].get(self._key))))

    def rejected(self, row: int) -> tuple[str, ...]:
        return distinct(map(str, _items(self._records[row].get(REJECTED))))

    def columns(self, row: int) -> dict[str, str]:
        return {
            key: normalise(as_text(value))
            for key, value in self._records[row].items()
            if key not in (self._file_key, self._key, REJECTED)
        }

    def row_refusal(self, rows: Sequence[int]) -> str:
        if self._single_numbers:
            return "it holds one class number for each file; use `tagger export`"
        return self._cells.row_refusal(rows) if self._cells else ""

    def refusal(self, tag: str) -> str:
        if self._numeric and not _INTEGER.fullmatch(tag):
            return "the labels in this file are numbers"
        return self._cells.refusal(tag) if self._cells else ""

    def changed(self, changes: Sequence[Change]) -> str:
        edited, new_cells = self._cells.apply(changes) if self._cells else ({}, {})
        for row, cell in edited.items():
            self._set(row, self._key, cell)
        new = []
        for change in changes:
            arrays = {} if self._cells else {self._key: (change.added, change.removed)}
            if self.keeps_rejections:
                arrays[REJECTED] = (change.rejected, change.unrejected)
            for place, row in enumerate(change.rows):
                for key, (added, removed) in arrays.items():
                    old = _items(self._records[row].get(key))
                    if (items := self._edited(old, () if place else added, removed)) != old:
                        self._set(row, key, items)
            if not change.rows:
                record = {key: self._value(key, change.columns.get(key)) for key in self.header}
                record |= {self._file_key: change.file, self._key: new_cells.get(change.file)}
                record |= {key: self._edited([], *edits) for key, edits in arrays.items()}
                new.append(self._dumps(record))
        inserted = {self.last_row: new} if new else {}
        return self._mark + join_lines(self._lines, inserted, self._line_end)

    def _value(self, key: str, text: str | None) -> Any:
        """The value that `columns` shows as this text, so that a number stays a number."""
        return self._values_by_text.get((key, text), text) if text else None

    @cached_property
    def _values_by_text(self) -> dict[tuple[str, str], Any]:
        return {
            (key, text): record[key]
            for row, record in enumerate(self._records)
            for key, text in self.columns(row).items()
        }

    def _edited(self, old: list[Any], added: Sequence[str], removed: Collection[str]) -> list[Any]:
        kept = [item for item in old if normalise(str(item)) not in removed]
        return kept + [int(tag) if self._numeric else tag for tag in added]

    def _dumps(self, value: Any) -> str:
        return storable(json.dumps(value, ensure_ascii=self._ascii, separators=self._gaps))

    def _set(self, row: int, key: str, value: Any) -> None:
        """Replace one value in a line's text, so that the others stay as they are spelt."""
        line = self._lines[row]
        position, span = line.index("{") + 1, None
        while line[start := _skip_gap(line, position)] != "}":
            own_key, position = _DECODER.raw_decode(line, start)
            _, position = _DECODER.raw_decode(line, start := _skip_gap(line, position))
            if own_key == key:
                span = (start, position)
        comma, colon = self._gaps
        lead = "" if span else comma + self._dumps(key) + colon
        start, end = span or (position, position)
        self._lines[row] = line[:start] + lead + self._dumps(value) + line[end:]


def _parse(name: str, number: int, line: str) -> dict[str, Any]:
    try:
        record = json.loads(line) if line.strip() else {}
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too deep or too long")
        raise FileError(name, f"line {number} is not JSON ({cause})") from error
    if not isinstance(record, dict):
        raise FileError(name, f"line {number} is not a JSON object")
    return record


def _kinds_of(name: str, key: str, values: Sequence[Any]) -> set[type]:
    """The types of the values and of the items in them."""
    kinds = {type(item) for value in values for item in _items(value)}
    if not kinds <= {str, int}:
        line = next(n for n, v in enumerate(values, 1) if {*map(type, _items(v))} - {str, int})
        raise FileError(name, f'line {line}: "{key}" is neither text nor an array of tags')
    if list not in map(type, values):
        return kinds
    for line, value in enumerate(values, 1):
        if value and isinstance(value, str):
            raise FileError(name, f'line {line}: "{key}" is text here, but an array elsewhere')
    return kinds | {list}


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _skip_gap(line: str, position: int) -> int:
    gap = _GAP.match(line, position)
    return gap.end() if gap else position
