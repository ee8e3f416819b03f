"""Standard output of `tagger evaluate`."""

import json
import sys
from collections.abc import Sequence
from enum import StrEnum

from tagger_app.domain.wording import printable
from tagger_app.evaluation.choices import TITLES, Options
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.tagfiles.tables.spreadsheet import write_rows

_MOST_TAGS = 20


class ResultFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"


def print_results(
    style: ResultFormat, name: str, options: Options, results: Sequence[Result]
) -> None:
    records = [record for result in results for record in result.records()]
    if style is ResultFormat.JSON:
        _print_json(name, options, results)
    elif style is ResultFormat.JSONL:
        for record in records:
            print(json.dumps(record, ensure_ascii=False))
    elif style is ResultFormat.CSV:
        _print_csv(records)
    else:
        print("\n\n".join(map(_text, results)))


def _print_json(name: str, options: Options, results: Sequence[Result]) -> None:
    document = {
        "collection": name,
        "seed": options.seed,
        "hide": options.hidden_share,
        "experiments": [
            {
                "experiment": result.experiment,
                "summary": result.summary,
                "setting": result.setting,
                "rows": list(result.records()),
            }
            for result in results
        ],
    }
    print(json.dumps(document, ensure_ascii=False, indent=2))


def _print_csv(records: Sequence[Row]) -> None:
    columns = list(dict.fromkeys(column for record in records for column in record))
    write_rows(sys.stdout, [columns, *(map(record.get, columns) for record in records)])


def _text(result: Result) -> str:
    head = "\n".join([TITLES[result.experiment], result.summary, result.setting])
    return "\n\n".join([head, *map(_aligned, result.tables)])


def _aligned(table: Table) -> str:
    shown = table.texts[: _MOST_TAGS if "tag" in table.columns else None]
    rows = [table.headings, *([*map(printable, texts)] for texts in shown)]
    specs = [
        f"{'>' if table.is_numeric(column) else '<'}{max(len(row[at]) for row in rows)}"
        for at, column in enumerate(table.columns)
    ]
    lines = ["  ".join(map(format, row, specs)) for row in rows]
    if left_out := len(table.rows) - len(shown):
        lines.append(f"… and {left_out:,} more, which the other formats and --report have")
    return "\n".join(lines)
