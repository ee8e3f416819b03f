"""Writes tags or records to new files. An export that would lose a tag is not written at all."""

import io
import json
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path

from tagger_app.domain.errors import FileError, UsageError, cause_of
from tagger_app.domain.files import split_suffix
from tagger_app.domain.storage import ExportShape, Source
from tagger_app.domain.wording import printable
from tagger_app.tagfiles.captions.syntax import CommaSeparated
from tagger_app.tagfiles.safe_write import safe_write
from tagger_app.tagfiles.tables.jsonl_table import REJECTED
from tagger_app.tagfiles.tables.parse import JSON_LINES_SUFFIXES, parse_table
from tagger_app.tagfiles.tables.spreadsheet import write_rows
from tagger_app.tagfiles.tables.tag_column import TagColumn

Tagged = tuple[str, Sequence[str], Sequence[str]]  # a file, its tags, its rejected tags
Records = tuple[Sequence[str], Iterable[Sequence[object]]]  # a header and its rows

_ADVICE = "The jsonl shape can hold any tag"


def export_tags(path: Path, shape: ExportShape, rows: Iterable[Tagged]) -> None:
    """Write a new table, or for captions a new folder. Only long and jsonl hold rejections."""
    check_new(path)
    rows = list(rows)
    if shape is ExportShape.CAPTIONS:
        _export_captions(path, rows)
        return
    if shape is ExportShape.JSONL:
        text = _json_lines(("file_name", "tags", REJECTED), rows)
    elif path.suffix.lower() in JSON_LINES_SUFFIXES:
        raise UsageError(f"{path}: the {shape} shape is a CSV or TSV table")
    else:
        text = _delimited(path, *_TABLES[shape](rows))
    _check_reads_back(path, shape, text, rows)
    _write(path, text)


def export_records(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a new file: JSON Lines or TSV if its suffix says so, else CSV."""
    check_new(path)
    as_json = path.suffix.lower() in JSON_LINES_SUFFIXES
    _write(path, _json_lines(header, rows) if as_json else _delimited(path, header, rows))


def export_text(path: Path, text: str) -> None:
    """Write a new file."""
    check_new(path)
    _write(path, text)


def _as_list(rows: Sequence[Tagged]) -> Records:
    if any(";" in tag for _, tags, _ in rows for tag in tags):
        cells = [json.dumps(list(tags), ensure_ascii=False) for _, tags, _ in rows]
    else:
        cells = [";".join(tags) for _, tags, _ in rows]
        TagColumn("", "tags", cells, ";").keep_separator_evident()
    return ("file", "tags"), zip((file for file, _, _ in rows), cells, strict=True)


def _as_onehot(rows: Sequence[Tagged]) -> Records:
    vocabulary = sorted({tag for _, tags, _ in rows for tag in tags})
    if not vocabulary:
        raise UsageError("no photo has a tag, so a one-hot table would have no columns")
    columns = {tag: column for column, tag in enumerate(vocabulary)}

    def flags(tags: Sequence[str]) -> bytearray:
        row = bytearray(len(columns))
        for tag in tags:
            row[columns[tag]] = 1
        return row

    return ("file", *vocabulary), ((file, *flags(tags)) for file, tags, _ in rows)


def _as_long(rows: Sequence[Tagged]) -> Records:
    return ("file", "tag", "Confidence"), (
        (file, tag, confidence)
        for file, tags, rejected in rows
        for confidence, own in ((1, tags), (0, rejected))
        for tag in own
    )


_TABLES: dict[ExportShape, Callable[[Sequence[Tagged]], Records]] = {
    ExportShape.LIST: _as_list,
    ExportShape.ONEHOT: _as_onehot,
    ExportShape.LONG: _as_long,
}


def _delimited(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
    write_rows(text, chain([header], rows), delimiter, "\r\n")
    return text.getvalue()


def _json_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    records = (dict(zip(header, row, strict=True)) for row in rows)
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _check_reads_back(path: Path, shape: ExportShape, text: str, rows: Sequence[Tagged]) -> None:
    if not rows:
        return
    try:
        found = {row.file: row.tags for row in parse_table(path.name, text, Source()).rows()}
    except FileError as error:
        raise FileError(str(path), f"the {shape} shape can't hold these tags. {_ADVICE}") from error
    for file, tags, _ in rows:
        if lost := set(tags).symmetric_difference(found.get(file.strip(), ())):
            raise FileError(str(path), f"{min(lost)!r} of {file} would not read back. {_ADVICE}")


def _export_captions(folder: Path, rows: Sequence[Tagged]) -> None:
    captions: dict[Path, tuple[str, Sequence[str]]] = {}
    for file, tags, _ in rows:
        name = Path(split_suffix(file)[0] + ".txt")
        if name.anchor or ".." in name.parts:
            raise FileError(file, "its caption would be outside the new folder")
        text, refusals = CommaSeparated().edit("\n", tags, ())
        if refusals:
            raise FileError(str(folder / name), f"{refusals[0]}. {_ADVICE}")
        if set(captions.setdefault(name, (text, tags))[1]) != set(tags):
            raise FileError(str(folder / name), "two photos with different tags would share it")
    try:
        for parent in {folder} | {(folder / name).parent for name in captions}:
            parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(str(folder), cause_of(error)) from error
    for name, (text, _) in captions.items():
        _write(folder / name, text)


def check_new(path: Path) -> None:
    if path.exists() or path.is_symlink():
        raise FileError(str(path), "it exists already, and an export never replaces anything")


def _write(path: Path, text: str) -> None:
    try:
        safe_write(path, text.encode(), None)
    except UnicodeEncodeError as error:
        place = printable(text[max(error.start - 20, 0) : error.end + 20])
        raise FileError(str(path), f"a name is not valid UTF-8: {place}") from error
    except OSError as error:
        raise FileError(str(path), cause_of(error)) from error
