"""Reads a table of any shape. Needs no photos."""

from pathlib import Path

from tagger_app.domain.errors import AmbiguousError, FileError
from tagger_app.domain.files import PICTURE_SUFFIXES, split_suffix
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.tables import headers
from tagger_app.tagfiles.tables.columns import choose_tag_column
from tagger_app.tagfiles.tables.grid import Grid
from tagger_app.tagfiles.tables.jsonl_table import JsonLinesTable
from tagger_app.tagfiles.tables.list_table import ListTable
from tagger_app.tagfiles.tables.long_table import LongTable, is_long
from tagger_app.tagfiles.tables.onehot_table import OneHotTable, flag_columns, holds_flags
from tagger_app.tagfiles.tables.separators import ROWS, SPACE, find_separator
from tagger_app.tagfiles.tables.table import Row, Table
from tagger_app.tagfiles.tables.tag_column import TagColumn
from tagger_app.tagfiles.text import MEGABYTE, decode, read_bytes

SIZE_LIMIT = 512 * MEGABYTE
JSON_LINES_SUFFIXES = frozenset({".jsonl", ".ndjson"})
TABLE_SUFFIXES = JSON_LINES_SUFFIXES | {".csv", ".tsv"}


def read_rows(path: Path, source: Source | None = None) -> list[Row]:
    """A table's files with their tags. `source` may give a separator, encoding or column."""
    source = source or Source()
    content, _ = read_bytes(path, str(path), SIZE_LIMIT)
    return list(parse_table(str(path), decode(content, str(path), source.encoding), source).rows())


def parse_table(name: str, text: str, source: Source) -> Table:
    if split_suffix(name)[1] in JSON_LINES_SUFFIXES or text.startswith("{"):
        return JsonLinesTable(name, text, source)
    grid = Grid(name, text)
    file_column = _choose_file_column(grid)
    # In a one-hot table, `label` may be just another tag.
    named = headers.find(grid.header, headers.TAGS)
    if not source.column and all(holds_flags(grid, column) for column in named):
        flags = flag_columns(grid, file_column)
        if len(flags) > bool(named):
            return OneHotTable(grid, file_column, flags)
    tag_column = choose_tag_column(name, grid.header, file_column, grid.column, source)
    title, cells = grid.header[tag_column], grid.column(tag_column)
    if source.separator == ROWS or (
        not source.separator
        and is_long(grid, file_column, tag_column)
        and not _spaced(name, title, cells)
    ):
        return LongTable(grid, file_column, tag_column)
    return ListTable(grid, file_column, tag_column, TagColumn(name, title, cells, source.separator))


def _choose_file_column(grid: Grid) -> int:
    def merit(column: int) -> tuple[bool, bool]:
        sample = [row[column].strip() for row in grid.rows[1:50]]
        pictures = any(split_suffix(cell)[1] in PICTURE_SUFFIXES for cell in sample)
        return pictures, not set(sample) <= {"", "0", "1"}

    if not (columns := headers.find(grid.header, headers.FILE)):
        raise FileError(grid.name, "its header has no column of files")
    return max(columns, key=merit)


def _spaced(name: str, title: str, cells: list[str]) -> bool:
    try:
        return find_separator(name, title, cells) == SPACE
    except AmbiguousError:
        return False
