"""`tagger import`."""

from dataclasses import replace
from typing import Annotated

import typer

from tagger_app.cli.console import warn
from tagger_app.cli.history import print_step
from tagger_app.cli.target import Target


def import_(
    target: Target,
    place: Annotated[
        str, typer.Argument(metavar="FROM", help="A label file, captions, keywords or folders.")
    ],
) -> None:
    """Add the tags from another place, which is only read, as unsaved edits.

    Here --column, --separator and --encoding describe FROM, and are not remembered.
    """
    from tagger_app.library.importing import import_tags

    with Target(target.folder, target.labels).scanned() as (library, _):
        step, warnings = import_tags(library, replace(target, labels=place).source())
        for warning in warnings:
            warn(warning)
        print_step(library, step)
