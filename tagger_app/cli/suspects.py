"""`tagger suspects`."""

from tagger_app.cli.console import progress_bar
from tagger_app.cli.options import Features, Files, Format, ModelFolder, OutputFormat
from tagger_app.cli.scoring import MinScore, Top, print_scored, trained_suggester
from tagger_app.cli.selection import Query, selected
from tagger_app.cli.target import Target

_WORTH_A_LOOK = 0.2


def suspects(
    target: Target,
    files: Files = None,
    query: Query = None,
    top: Top = 5,
    min_score: MinScore = _WORTH_A_LOOK,
    features: Features = None,
    model_folder: ModelFolder = None,
    style: Format = OutputFormat.TABLE,
) -> None:
    """List each photo's tags that are probably wrong. Locked photos are left out."""
    with target.scanned() as (library, _):
        photos = selected(library, files, query, editable=True)
        suggester = trained_suggester(library, features, model_folder)
        with progress_bar() as report:
            lists = suggester.suspects([photo.id for photo in photos], top, min_score, report)
    print_scored(style, "suspects", photos, lists)
