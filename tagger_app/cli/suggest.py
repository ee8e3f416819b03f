"""`tagger suggest`."""

from typing import Annotated

import typer

from tagger_app.cli.analysis import analyse
from tagger_app.cli.console import progress_bar, warn
from tagger_app.cli.options import (
    Features,
    Files,
    Format,
    OutputFormat,
)
from tagger_app.cli.output import print_records
from tagger_app.cli.target import Target
from tagger_app.library import methods


def suggest(
    target: Target,
    files: Files = None,
    top: Annotated[int, typer.Option(min=1, help="At most this many per photo.")] = 5,
    min_score: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out lower scores.")
    ] = methods.WORTH_SHOWING,
    method: Annotated[str, typer.Option(help=", ".join(methods.METHODS))] = methods.AUTO,
    features: Features = None,
    style: Format = OutputFormat.TABLE,
) -> None:
    """List each photo's missing tags, best first."""
    methods.check(method)
    with target.scanned() as (library, _):
        from tagger_app.library.suggester import Suggester

        photos = library.photos_named(files) if files else library.catalog.photos.online()
        if photos and not library.catalog.pairs.any_present():
            warn(
                "No photo has a tag yet. Tag a few with `tagger add`, and Tagger learns from them."
            )
        elif methods.needs_features(method):
            analyse(library)
        suggester = Suggester(library, method)
        suggester.sync_features()
        with progress_bar() as report:
            lists = suggester.suggest([photo.id for photo in photos], top, min_score, report)
    print_records(
        style,
        ("file", "suggestions"),
        (
            {
                "file": photo.path,
                "suggestions": [{"tag": tag, "score": round(score, 7)} for tag, score in found],
            }
            for photo, found in zip(photos, lists, strict=True)
        ),
    )
