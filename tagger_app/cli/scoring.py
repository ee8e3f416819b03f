"""What the commands that score tags have in common."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tagger_app.cli.analysis import analyse
from tagger_app.cli.console import progress_bar, warn
from tagger_app.cli.options import OutputFormat
from tagger_app.cli.output import print_records
from tagger_app.domain.records import Photo, Suggestion
from tagger_app.library import methods

if TYPE_CHECKING:
    from tagger_app.library.library import Library
    from tagger_app.library.suggester import Suggester

Top = Annotated[int, typer.Option(min=1, help="At most this many per photo.")]
MinScore = Annotated[float, typer.Option(min=0, max=1, help="Leave out lower scores.")]


def trained_suggester(
    library: "Library",
    features: str | None = None,
    model_folder: Path | None = None,
    method: str = methods.AUTO,
) -> "Suggester":
    from tagger_app.library.suggester import Suggester

    if not library.catalog.pairs.any_present():
        if library.catalog.photos.inventory(limit=1):
            warn(
                "No photo has a tag yet. Tag a few with `tagger add`, and Tagger learns from them."
            )
    elif methods.needs_features(method):
        analyse(library, features, model_folder)
    suggester = Suggester(library, method)
    with progress_bar() as report:
        suggester.prepare(report)
    return suggester


def print_scored(
    style: OutputFormat, key: str, photos: Sequence[Photo], lists: Sequence[Sequence[Suggestion]]
) -> None:
    records = (
        {"file": photo.path, key: [{"tag": tag, "score": round(score, 7)} for tag, score in found]}
        for photo, found in zip(photos, lists, strict=True)
    )
    print_records(style, ("file", key), records)
