"""What the shapes of delimited table have in common."""

from collections.abc import Collection, Mapping
from functools import cached_property

from tagger_app.domain.tags import nfc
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

    def columns(self, row: int) -> Mapping[str, str]:
        return self._columns[row] if self.others else {}

    def _other_cells(self, values: Mapping[str, str]) -> dict[int, str]:
        """For a new row, by column."""
        return {column: values[title] for column, title in self.others if title in values}

    @cached_property
    def _columns(self) -> list[Mapping[str, str]]:
        """Rows with the same values, such as those of one split, share one mapping."""
        titles = [title for _, title in self.others]
        rows = list(zip(*(self.grid.column(column) for column, _ in self.others), strict=True))
        shared = {row: dict(zip(titles, map(nfc, row), strict=True)) for row in set(rows)}
        return [shared[row] for row in rows]
