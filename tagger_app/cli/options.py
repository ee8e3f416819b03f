"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class OutputFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


class FeatureSet(StrEnum):
    CLASSIC = "classic"
    DINOV2 = "dinov2"
    SIGLIP = "siglip"


Files = Annotated[
    list[str] | None,
    typer.Argument(metavar="[FILE]...", help="Relative to FOLDER, or a real path into it."),
]
Format = Annotated[OutputFormat, typer.Option("--format", help="How to print the results.")]
Features = Annotated[
    FeatureSet | None,
    typer.Option(
        help="How photos are compared. Naming a model permits its download."
        " Remembered for this folder."
    ),
]
ModelFolder = Annotated[
    Path | None,
    typer.Option(
        help="Holds the published model, in place of a download. Remembered for this folder.",
        metavar="FOLDER",
    ),
]
