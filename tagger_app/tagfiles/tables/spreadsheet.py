"""Keeps a spreadsheet from running a cell as a formula."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

# Apostrophes count too, so that text which already begins with one comes back whole.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def spreadsheet_safe(text: str) -> str:
    """The cell that shows `text`: with an apostrophe in front, if it could pass for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def write_rows(
    file: TextIO, rows: Iterable[Iterable[object]], delimiter: str = ",", line_end: str = "\n"
) -> None:
    """A new table, in which every text is `spreadsheet_safe`."""
    csv.writer(file, delimiter=delimiter, lineterminator=line_end).writerows(
        [spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def cell_text(cell: str) -> str:
    """Undoes `spreadsheet_safe`, and drops the spaces around a cell."""
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
