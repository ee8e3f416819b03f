"""Standard output: a command's results, a record per photo or file."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tagger_app.cli.options import OutputFormat
from tagger_app.domain.wording import printable
from tagger_app.tagfiles.tables.spreadsheet import write_rows

# A value is text, a list of texts, or a list of {"tag", "score"}. The first column is a path.
Record = dict[str, Any]
_WIDEST_PATH = 60


def print_records(style: OutputFormat, columns: Sequence[str], records: Iterable[Record]) -> None:
    if style is OutputFormat.JSONL:
        for record in records:
            print(json.dumps(record, ensure_ascii=False))
    elif style is OutputFormat.CSV:
        write_rows(sys.stdout, _csv_rows(columns, records))
    else:
        _print_table(columns, list(records))


def _csv_rows(columns: Sequence[str], records: Iterable[Record]) -> Iterator[Sequence[object]]:
    """Scored tags get a row each, so that a spreadsheet can sort them."""
    scored = next((name for name in columns if name in ("suggestions", "suspects")), None)
    yield ["file", "tag", "score"] if scored else columns
    for record in records:
        if scored:
            yield from ([record["file"], item["tag"], item["score"]] for item in record[scored])
        else:
            yield [_text(record[name], ";") for name in columns]


def _print_table(columns: Sequence[str], records: Sequence[Record]) -> None:
    first, second, *others = columns
    width = min(max((len(record[first]) for record in records), default=0), _WIDEST_PATH)
    for record in records:
        remarks = [f"({name}: {_text(record[name], '; ')})" for name in others if record[name]]
        cells = [record[first].ljust(width), _text(record[second], "; "), *remarks]
        print(printable("  ".join(filter(None, cells)).rstrip()))


def _text(value: str | list[Any], separator: str) -> str:
    if isinstance(value, str):
        return value
    return separator.join(
        item if isinstance(item, str) else f"{item['tag']} {item['score']:.0%}" for item in value
    )
