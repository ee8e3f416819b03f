"""Keeps a spreadsheet from running a cell as a formula."""

import re

# Apostrophes count too, so that text which already begins with one comes back whole.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def spreadsheet_safe(text: str) -> str:
    """The cell that shows `text`: with an apostrophe in front, if it could pass for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def cell_text(cell: str) -> str:
    """Undoes `spreadsheet_safe`, and drops the spaces around a cell."""
    cell = cell.strip()
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell
