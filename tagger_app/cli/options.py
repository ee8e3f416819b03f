"""The arguments and options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class OutputFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class FeatureSet(StrEnum):
    CLASSIC = "classic"


Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE]...", help="Relative to FOLDER, or a real path into it."),
]
Format = Annotated[OutputFormat, typer.Option("--format", help="How to print the results.")]
Features = Annotated[FeatureSet | None, typer.Option(help="How photos are compared.")]
