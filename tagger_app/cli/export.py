"""`tagger export`."""

from pathlib import Path
from typing import Annotated

import typer

from tagger_app.cli.target import Target
from tagger_app.domain.storage import ExportShape
from tagger_app.domain.wording import printable


def export(
    target: Target,
    out: Annotated[Path, typer.Argument(help="A new file; for captions, a new folder.")],
    shape: Annotated[
        ExportShape | None,
        typer.Option("--as", help="Default: jsonl for a .jsonl file, otherwise list."),
    ] = None,
) -> None:
    """Write tags, rejections or the decision log to a new file."""
    from tagger_app.library import exporting

    with target.scanned() as (library, _):
        print(printable(f"Wrote {exporting.export(library, out, shape)} to {out}."))
