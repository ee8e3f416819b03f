"""A row for each pair of a file and a tag. A confidence of 0 is a rejection."""

import re
from collections.abc import Sequence
from functools import cached_property

from tagger_app.domain.tags import nfc
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.flags import number_in
from tagger_app.tagfiles.tables.grid import Grid
from tagger_app.tagfiles.tables.grid_table import GridTable
from tagger_app.tagfiles.tables.separators import MARKS, ROWS
from tagger_app.tagfiles.tables.table import Change

_MARK = re.compile(f"[{''.join(MARKS)}]")


def is_long(grid: Grid, file_column: int, tag_column: int) -> bool:
    """Whether more speaks for a tag a row than for lists, with a file repeated here and there."""
    for_one_tag = headers.key(grid.header[tag_column]) not in headers.SEVERAL_TAGS
    cells = grid.column(tag_column)
    if not for_one_tag and any(map(_MARK.search, cells)):
        return False
    if headers.find(grid.header, headers.CONFIDENCE + headers.BOX):
        return True
    return _repeats_lacking(grid.column(file_column), cells) <= 0


def _repeats_lacking(files: Sequence[str], cells: Sequence[str]) -> int:
    named = [file for file in files if file]
    return max(1, sum(1 for cell in cells if _MARK.search(cell))) - (len(named) - len(set(named)))


class LongTable(GridTable):
    separator = ROWS

    def __init__(self, grid: Grid, file_column: int, tag_column: int) -> None:
        self._confidence = headers.find(grid.header, headers.CONFIDENCE)[:1]
        super().__init__(grid, file_column, [tag_column, *self._confidence])
        self.keeps_rejections = bool(self._confidence)
        self._tag_column = tag_column
        self._tags = list(map(nfc, grid.column(tag_column)))
        confidences = grid.column(self._confidence[0]) if self._confidence else []
        self._negative = {row for row, cell in enumerate(confidences) if number_in(cell) in (0, -1)}

    def tags(self, row: int) -> tuple[str, ...]:
        return (self._tags[row],) if self._tags[row] and row not in self._negative else ()

    def rejected(self, row: int) -> tuple[str, ...]:
        return (self._tags[row],) if self._tags[row] and row in self._negative else ()

    def row_refusal(self, rows: Sequence[int]) -> str:
        return "its rows are boxes, which a tag lacks; use `tagger export`" if self._boxed else ""

    def refusal(self, tag: str) -> str:
        mark = _MARK.search(tag)
        if mark and headers.key(self.grid.header[self._tag_column]) in headers.SEVERAL_TAGS:
            return f"its {mark[0]!r} would be read as a separator"
        return ""

    def changed(self, changes: Sequence[Change]) -> str:
        end = self.last_row
        pairs = {row: (file, self._tags[row]) for row, file in enumerate(self.files) if file}
        new_pairs = []
        for change in changes:
            wanted = dict.fromkeys(change.added, "1") | dict.fromkeys(change.rejected, "0")
            for row in change.rows:
                tag = self._tags[row]
                if tag in wanted:
                    self.grid.set(row, self._confidence[0], wanted.pop(tag))
                elif tag in (change.unrejected if row in self._negative else change.removed):
                    self.grid.delete(row)
                    del pairs[row]
            for tag, confidence in wanted.items():
                self._insert(change, end, tag, confidence)
                new_pairs.append((change.file, tag))
        if not self.keeps_rejections:
            self._keep_shape_evident([*pairs.values(), *new_pairs], end)
        return self.grid.text()

    def _insert(self, change: Change, end: int, tag: str, confidence: str) -> None:
        own = {self._tag_column: tag} | dict.fromkeys(self._confidence, confidence)
        if change.rows:
            self.grid.insert(change.rows[-1], own, copied=[self.file_column, *self._about_files])
        else:
            known = self._other_cells(change.columns)
            cells = {column: known.get(column, "") for column in self._about_files}
            self.grid.insert(end, cells | {self.file_column: change.file} | own)

    def _keep_shape_evident(self, pairs: list[tuple[str, str]], end: int) -> None:
        """Repeat a file without a tag, if `Paris, France` would otherwise pass for a list."""
        if marked := [file for file, tag in pairs if _MARK.search(tag)]:
            files, tags = zip(*pairs, strict=True)
            for _ in range(_repeats_lacking(files, tags)):
                self.grid.insert(end, {self.file_column: marked[0]})

    @cached_property
    def _boxed(self) -> bool:
        return bool(headers.find(self.grid.header, headers.BOX))

    @cached_property
    def _about_files(self) -> list[int]:
        """The columns, such as a split, that have one value in all the rows of a file."""
        rows = [
            (file, cells) for file, cells in zip(self.files, self.grid.rows, strict=True) if file
        ]
        count = len({file for file, _ in rows})
        return [
            column
            for column, _ in self.others
            if len({(file, cells[column]) for file, cells in rows}) == count
        ]
