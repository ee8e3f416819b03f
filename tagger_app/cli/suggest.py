"""`tagger suggest`."""

from typing import Annotated

import typer

from tagger_app.cli.console import progress_bar
from tagger_app.cli.options import Features, Files, Format, ModelFolder, OutputFormat
from tagger_app.cli.scoring import MinScore, Top, print_scored, trained_suggester
from tagger_app.cli.selection import Query, selected
from tagger_app.cli.target import Target
from tagger_app.library import methods


def suggest(
    target: Target,
    files: Files = None,
    query: Query = None,
    top: Top = 5,
    min_score: MinScore = methods.WORTH_SHOWING,
    method: Annotated[str, typer.Option(help=", ".join(methods.METHODS))] = methods.AUTO,
    features: Features = None,
    model_folder: ModelFolder = None,
    style: Format = OutputFormat.TABLE,
) -> None:
    """List each photo's missing tags, best first. Locked photos are left out."""
    methods.check(method)
    with target.scanned() as (library, _):
        photos = selected(library, files, query, editable=True)
        suggester = trained_suggester(library, features, model_folder, method)
        with progress_bar() as report:
            lists = suggester.suggest([photo.id for photo in photos], top, min_score, report)
    print_scored(style, "suggestions", photos, lists)
