"""What the shapes of delimited table have in common."""

from collections.abc import Collection

from tagger_app.domain.tags import normalise
from tagger_app.tagfiles.tables.grid import Grid
from tagger_app.tagfiles.tables.table import Table


class GridTable(Table):
    def __init__(self, grid: Grid, file_column: int, label_columns: Collection[int]) -> None:
        self.grid = grid
        self.file_column = file_column
        self.files = grid.column(file_column)
        self.others = [
            (column, title)
            for column, title in enumerate(grid.header)
            if title and column != file_column and column not in label_columns
        ]

    def columns(self, row: int) -> dict[str, str]:
        cells = self.grid.rows[row]
        return {title: normalise(cells[column]) for column, title in self.others}
