"""A column whose cells each hold several tags."""

import ast
import json
import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property

from tagger_app.domain.errors import AmbiguousError, FileError
from tagger_app.domain.tags import distinct, normalise
from tagger_app.tagfiles.joined_tags import edit_joined
from tagger_app.tagfiles.prose import is_sentence
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.separators import (
    BRACKETS,
    LIST,
    LIST_ITEM,
    MARKS,
    SPACE,
    find_separator,
)
from tagger_app.tagfiles.tables.table import Change


class TagColumn:
    def __init__(self, name: str, title: str, cells: list[str], separator: str | None) -> None:
        self._name, self._title = name, title
        self.cells = cells
        self._tag_in = cache(normalise)  # a few thousand tags fill a million cells
        separator = SPACE if separator == " " else separator
        self._sentences: set[int] = set()
        self._is_caption = headers.key(title) in headers.CAPTION
        if self._is_caption:
            self._sentences = {row for row, cell in enumerate(cells) if is_sentence(cell)}
            separator = separator or ","
        self.separator = separator or find_separator(name, title, cells)
        self._used = self.separator or MARKS[0]

    def tags(self, row: int) -> tuple[str, ...]:
        return () if row in self._sentences else self._split(self.cells[row], self._used)

    def row_refusal(self, rows: Sequence[int]) -> str:
        return "" if self._sentences.isdisjoint(rows) else "its caption is a sentence, not tags"

    def refusal(self, tag: str) -> str:
        if self._used == BRACKETS:
            return ""
        if self._used == SPACE and len(tag.split()) > 1:
            return "spaces separate the tags in this table"
        outranking = MARKS[: MARKS.index(self._used)] if self._used in MARKS else MARKS
        if self._is_caption:
            if is_sentence(tag):
                return "it would be read as a sentence"
            outranking = ()
        for mark in (*outranking, *([] if self._used == SPACE else [self._used])):
            if mark in tag:
                return f"its {mark!r} would be read as a separator"
        return ""

    def apply(self, changes: Sequence[Change]) -> tuple[dict[int, str], dict[str, str]]:
        """The cells that change, by row, and the cells for new rows, by file."""
        before = self.cells.copy()
        new = {}
        for change in changes:
            if not change.rows:
                new[change.file] = len(self.cells)
                self.cells.append("")
            for place, row in enumerate(change.rows or [new[change.file]]):
                self._edit(row, () if place else change.added, change.removed)
        self.keep_separator_evident()
        edited = {
            row: self.cells[row] for row, cell in enumerate(before) if self.cells[row] != cell
        }
        return edited, {file: self.cells[row] for file, row in new.items()}

    def _edit(self, row: int, added: Sequence[str], removed: Collection[str]) -> None:
        cell = self.cells[row]
        if self._used == BRACKETS:
            tags = [*(tag for tag in self.tags(row) if tag not in removed), *added]
            is_json = self._joiner == '"'
            self.cells[row] = json.dumps(tags, ensure_ascii=False) if is_json else repr(tags)
        else:
            between = r"\s" if self._used == SPACE else re.escape(self._used)
            self.cells[row] = edit_joined(cell, between, self._joiner, added, removed)

    def keep_separator_evident(self) -> None:
        """End one cell with the separator, if the column would otherwise be read in another way.

        `Paris, France` in a column without any `;` would be two tags to the next reader.
        """
        if self._used not in MARKS or self._is_caption:
            return
        try:
            apparent = find_separator(self._name, self._title, self.cells) or self._used
        except AmbiguousError:
            apparent = SPACE
        if apparent != self._used and not any(self._used in cell for cell in self.cells):
            for row, cell in enumerate(self.cells):
                if self._split(cell, apparent) != self.tags(row):
                    self.cells[row] += self._used
                    return

    @cached_property
    def _joiner(self) -> str:
        """The separator with the spaces that the table puts around it; of lists, their quote."""
        if self._used == SPACE:
            return " "
        pattern = "['\"]" if self._used == BRACKETS else rf" ?{re.escape(self._used)} ?(?=.)"
        found = next(filter(None, map(re.compile(pattern).search, self.cells)), None)
        return found[0] if found else self._used

    def _split(self, cell: str, separator: str) -> tuple[str, ...]:
        if separator != BRACKETS:
            pieces = cell.split(None if separator == SPACE else separator)
            return tuple(filter(None, dict.fromkeys(map(self._tag_in, pieces))))
        try:
            if cell and not LIST.fullmatch(cell):
                raise ValueError(cell)
            items = LIST_ITEM.findall(cell)
            return distinct(_unquote(item) if "\\" in item else item[1:-1] for item in items)
        except (ValueError, SyntaxError) as error:
            raise FileError(self._name, f"{cell!r} is not a list of quoted tags") from error


def _unquote(item: str) -> str:
    return str(json.loads(item) if item[0] == '"' else ast.literal_eval(item))
