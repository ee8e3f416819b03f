"""`tagger save`."""

from typing import Annotated

import typer

from tagger_app.cli.console import progress_bar, warn
from tagger_app.cli.options import Format, OutputFormat
from tagger_app.cli.output import print_records
from tagger_app.cli.target import Target
from tagger_app.domain.storage import Destination, PlannedWrite


def save(
    target: Target,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would be written, and write nothing.")
    ] = False,
    to: Annotated[
        Destination, typer.Option(help="For photo keywords; `source` is where they already are.")
    ] = Destination.SOURCE,
    style: Format = OutputFormat.TABLE,
) -> None:
    """Write unsaved edits to the tag files."""
    from tagger_app.library import saving

    with target.scanned() as (library, scan):
        if dry_run:
            _print_plan(saving.plan(library, scan, to), style)
            return
        with progress_bar() as report:
            saved = saving.save(library, scan, to, report)
    for remark in (*saved.notes, *saved.errors):
        warn(remark)
    print(saved.summary)
    raise typer.Exit(bool(saved.errors))


def _print_plan(plan: list[PlannedWrite], style: OutputFormat) -> None:
    if not plan:
        warn("Nothing to save.")
    records = (
        {
            "file": edit.photo.path,
            "changes": edit.changes,
            "writes": list(files),
            "note": note,
        }
        for edit, files, note in plan
    )
    print_records(style, ("file", "changes", "writes", "note"), records)
