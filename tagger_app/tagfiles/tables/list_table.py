"""A row for each file, with all its tags in one cell."""

from collections.abc import Sequence

from tagger_app.tagfiles.tables.grid import Grid
from tagger_app.tagfiles.tables.grid_table import GridTable
from tagger_app.tagfiles.tables.table import Change
from tagger_app.tagfiles.tables.tag_column import TagColumn


class ListTable(GridTable):
    def __init__(self, grid: Grid, file_column: int, tag_column: int, cells: TagColumn) -> None:
        super().__init__(grid, file_column, [tag_column])
        self._tag_column = tag_column
        self._cells = cells
        self.separator = cells.separator

    def tags(self, row: int) -> tuple[str, ...]:
        return self._cells.tags(row)

    def row_refusal(self, rows: Sequence[int]) -> str:
        return self._cells.row_refusal(rows)

    def refusal(self, tag: str) -> str:
        return self._cells.refusal(tag)

    def changed(self, changes: Sequence[Change]) -> str:
        edited, new = self._cells.apply(changes)
        for row, cell in edited.items():
            self.grid.set(row, self._tag_column, cell)
        end = self.last_row
        for change in changes:
            if not change.rows:
                cells = {self.file_column: change.file, self._tag_column: new[change.file]}
                self.grid.insert(end, self._other_cells(change.columns) | cells)
        return self.grid.text()
