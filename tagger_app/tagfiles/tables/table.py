"""What every shape of table can do. A table knows names, not photos."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    file: str
    tags: tuple[str, ...]
    rejected: tuple[str, ...]
    columns: Mapping[str, str]


class Change(NamedTuple):
    """Edits to one file's tags, none of which the table has yet."""

    file: str
    rows: Sequence[int]  # the rows it has; none if it needs a new one
    added: tuple[str, ...]
    removed: tuple[str, ...]
    rejected: tuple[str, ...]
    unrejected: tuple[str, ...]
    columns: Mapping[str, str]  # the other cells of a new row, by title


class Table(ABC):
    files: list[str]  # by row; empty for a row that is no data
    separator: str | None = None  # as given or found; None while nothing shows it
    keeps_rejections = False

    @abstractmethod
    def tags(self, row: int) -> tuple[str, ...]: ...

    def rejected(self, row: int) -> tuple[str, ...]:
        return ()

    @abstractmethod
    def columns(self, row: int) -> Mapping[str, str]:
        """The row's other cells, by title."""

    def row_refusal(self, rows: Sequence[int]) -> str:
        """Why the tags of a file with these rows can't be changed; empty if they can."""
        return ""

    @abstractmethod
    def refusal(self, tag: str) -> str:
        """Why the table can't hold the tag; empty if it can."""

    @abstractmethod
    def changed(self, changes: Sequence[Change]) -> str:
        """The text of the table with the changes made. This object is of no use afterwards."""

    @property
    def last_row(self) -> int:
        """The row after which new ones go."""
        return next((row for row in reversed(range(len(self.files))) if self.files[row]), 0)

    def merged(self, rows: Sequence[int]) -> Row:
        """What several rows say about one file."""
        first = rows[0]
        if len(rows) == 1:
            return Row(
                self.files[first], self.tags(first), self.rejected(first), self.columns(first)
            )
        tags = dict.fromkeys(tag for row in rows for tag in self.tags(row))
        rejected = dict.fromkeys(tag for row in rows for tag in self.rejected(row))
        only_rejected = tuple(tag for tag in rejected if tag not in tags)
        return Row(self.files[first], tuple(tags), only_rejected, self.columns(first))

    def rows(self) -> Iterator[Row]:
        """One for each distinct name, in the table's order."""
        by_file: dict[str, list[int]] = {}
        for row, file in enumerate(self.files):
            if file:
                by_file.setdefault(file, []).append(row)
        return map(self.merged, by_file.values())
