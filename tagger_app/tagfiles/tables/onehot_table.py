"""A row for each file and a column for each tag. A 0 is unknown, not a rejection."""

from collections.abc import Sequence

from tagger_app.domain.errors import FileError
from tagger_app.domain.tags import nfc
from tagger_app.tagfiles.tables.flags import number_in
from tagger_app.tagfiles.tables.grid import Grid
from tagger_app.tagfiles.tables.grid_table import GridTable
from tagger_app.tagfiles.tables.table import Change

_SPELLINGS = (("1", "0"), ("1.0", "0.0"), ("True", "False"), ("TRUE", "FALSE"), ("true", "false"))


def holds_flags(grid: Grid, column: int) -> bool:
    """Whether a column is mostly 0 and 1. A stray value is an error, not a reason to skip it."""
    cells = [cell for row in grid.rows[1:200] if (cell := row[column].strip())]
    cells = cells or list(filter(None, grid.column(column)))
    return sum(number_in(cell) in (0, 1) for cell in cells) > 0.6 * len(cells)


def flag_columns(grid: Grid, file_column: int) -> list[int]:
    return [
        column
        for column, title in enumerate(grid.header)
        if title and column != file_column and holds_flags(grid, column)
    ]


class OneHotTable(GridTable):
    def __init__(self, grid: Grid, file_column: int, flags: Sequence[int]) -> None:
        super().__init__(grid, file_column, set(flags))
        self._flags = [(column, nfc(grid.header[column])) for column in flags]
        seen: set[str] = set()
        for column, tag in self._flags:
            values = {cell.strip() for cell in {row[column] for row in grid.rows[1:]}}
            if strays := {cell for cell in values if cell and number_in(cell) not in (0, 1)}:
                stray = min(strays)
                rows = range(1, len(grid.rows))
                line = grid.line_number(
                    next(r for r in rows if grid.rows[r][column].strip() == stray)
                )
                raise FileError(grid.name, f"line {line} has {stray!r} for {tag}, not 0 or 1")
            seen |= values
        self._on, self._off = next((p for p in _SPELLINGS if seen.intersection(p)), _SPELLINGS[0])

    def tags(self, row: int) -> tuple[str, ...]:
        cells = self.grid.rows[row]
        return tuple({tag: 0 for column, tag in self._flags if number_in(cells[column])})

    def refusal(self, tag: str) -> str:
        if "\n" in tag or "\r" in tag:
            return "a column's title can't hold a line break"
        return ""

    def changed(self, changes: Sequence[Change]) -> str:
        columns: dict[str, list[int]] = {}
        for column, tag in self._flags:
            columns.setdefault(tag, []).append(column)
        new = list({tag: 0 for change in changes for tag in change.added if tag not in columns})
        if new:
            columns |= {tag: [len(self.grid.header) + place] for place, tag in enumerate(new)}
            rows = (row for row, file in enumerate(self.files) if file)
            self.grid.add_columns(new, rows, self._off)
        end = self.last_row
        all_off = {column: self._off for own in columns.values() for column in own}
        for change in changes:
            switched_on = {columns[tag][0]: self._on for tag in change.added}
            if not change.rows:
                cells = self._other_cells(change.columns) | {self.file_column: change.file}
                self.grid.insert(end, cells | all_off | switched_on)
                continue
            for column in switched_on:
                self.grid.set(change.rows[0], column, self._on)
            for row in change.rows:
                for tag in set(change.removed).intersection(self.tags(row)):
                    for column in columns[tag]:
                        self.grid.set(row, column, self._off)
        return self.grid.text()
