"""Delimited text whose cells can be changed while every other character stays."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from tagger_app.domain.errors import FileError
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.spreadsheet import cell_text, spreadsheet_safe
from tagger_app.tagfiles.text import join_lines, line_end_of, split_end, split_lines

_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 30


def find_header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The index, delimiter and cells of the line that names the columns, below any title."""
    best, found = (False, 1), None
    for index, line in enumerate(lines[:_LINES_ABOVE_HEADER]):
        for delimiter in _DELIMITERS:
            try:
                cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            except csv.Error:
                continue
            if headers.find(cells, headers.FILE):
                merit = (bool(headers.find(cells, headers.TAGS)), sum(map(bool, cells)))
                if merit > best:
                    best, found = merit, (index, delimiter, cells)
        if best[0]:
            break
    return found


class Grid:
    """`rows[0]` is the header. Rows are padded to its width, and blank lines are rows too."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        mark, lines = split_lines(text)
        if not (found := find_header(lines)):
            raise FileError(
                name,
                "no header names a column of files and one of tags, as file,tags does"
                if text.strip()
                else "it is empty",
            )
        self._lines_above, self._delimiter, _ = found
        self._title = mark + "".join(lines[: self._lines_above])
        self.rows, self._records = self._parse(lines[self._lines_above :])
        self.header = [cell_text(title) for title in self.rows[0]]
        self._square()
        delimiter = re.escape(self._delimiter)
        self._field = re.compile(rf'{delimiter}( *"(?:[^"]|"")*"|[^{delimiter}]*)')
        self._needs_quotes = re.compile(rf'["\r\n{delimiter}]')
        self._inserted: dict[int, list[str]] = {}
        self._line_end = line_end_of(split_end(self._records[0])[1])
        self._example = self._style()

    def column(self, column: int) -> list[str]:
        """The text in each row, with an empty one for the header."""
        cells = [row[column].strip() for row in self.rows]
        cells[0] = ""
        return list(map(cell_text, cells)) if "'" in "".join(cells) else cells

    def line_number(self, row: int) -> int:
        return self._lines_above + len(split_lines("".join(self._records[:row]))[1]) + 1

    def set(self, row: int, column: int, text: str) -> None:
        fields, end = self._fields(row)
        fields += [""] * (column + 1 - len(fields))
        fields[column] = self._like(fields[column], text)
        self._records[row] = self._delimiter.join(fields) + end

    def delete(self, row: int) -> None:
        self._records[row] = ""

    def insert(self, after: int, cells: Mapping[int, str], copied: Collection[int] = ()) -> None:
        """Add a row that is quoted and spaced like the others. The `copied` columns get the very
        cells of row `after`."""
        fields = []
        for column in range(len(self.header)):
            example = self._example[min(column, len(self._example) - 1)]
            if column in copied:
                fields.append(self._quoted_like(example, self.rows[after][column]))
            else:
                fields.append(self._like(example, cells.get(column, "")))
        self._inserted.setdefault(after, []).append(self._delimiter.join(fields))

    def add_columns(self, titles: Sequence[str], rows: Iterable[int], text: str) -> None:
        """Add columns at the right, with `text` in the given rows."""
        for row in (0, *rows):
            fields, end = self._fields(row)
            fields += [""] * (len(self.header) - len(fields))
            new = [self._like(fields[-1], text if row else title) for title in titles]
            fields[len(self.header) : len(self.header)] = new
            self._records[row] = self._delimiter.join(fields) + end
        self.header += titles

    def text(self) -> str:
        return self._title + join_lines(self._records, self._inserted, self._line_end)

    def _parse(self, lines: list[str]) -> tuple[list[tuple[str, ...]], list[str]]:
        reader = csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True)
        rows, ends = [], [0]
        try:
            for row in reader:
                rows.append(tuple(row))  # unlike lists, these cost the garbage collector nothing
                ends.append(reader.line_num)
        except csv.Error as error:
            line = self._lines_above + ends[-1] + 1
            raise FileError(
                self.name, f"line {line}: check its quotes and its length ({error})"
            ) from error
        if len(rows) < len(lines):
            lines = ["".join(lines[ends[row] : ends[row + 1]]) for row in range(len(rows))]
        return rows, lines

    def _square(self) -> None:
        width = len(self.header)
        for index, row in enumerate(self.rows):
            if len(row) != width:
                if _filled(row[width:]):
                    raise FileError(
                        self.name,
                        f"line {self.line_number(index)} has {len(row)} cells, but the header has "
                        f"{width}. A cell that holds {self._delimiter!r} needs quotes around it",
                    )
                self.rows[index] = row + ("",) * (width - len(row))

    def _style(self) -> list[str]:
        """Empty fields with the padding and the needless quotes of the first row."""
        first = next((row for row in range(1, len(self.rows)) if _filled(self.rows[row])), 0)
        style = []
        for field, cell in zip(self._fields(first)[0], self.rows[first], strict=False):
            bare = field.lstrip(" ")
            quoted = bare[:1] == '"' and not self._needs_quotes.search(cell)
            style.append(field[: len(field) - len(bare)] + '"' * quoted)
        return style

    def _fields(self, row: int) -> tuple[list[str], str]:
        content, end = split_end(self._records[row])
        return self._field.findall(self._delimiter + content), end

    def _like(self, field: str, text: str) -> str:
        """`text` as a field that is padded, quoted and guarded like the given one."""
        if text[:1] == "'" or field.lstrip(" ").lstrip('"')[:1] == "'":
            text = spreadsheet_safe(text)
        return self._quoted_like(field, text)

    def _quoted_like(self, field: str, text: str) -> str:
        bare = field.lstrip(" ")
        if bare[:1] == '"' or self._needs_quotes.search(text):
            text = '"' + text.replace('"', '""') + '"'
        return field[: len(field) - len(bare)] + text


def _filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
