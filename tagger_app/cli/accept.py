"""`tagger accept`."""

from statistics import fmean
from typing import Annotated

import typer

from tagger_app.cli.console import progress_bar
from tagger_app.cli.history import print_step
from tagger_app.cli.options import Features, Files, ModelFolder
from tagger_app.cli.scoring import trained_suggester
from tagger_app.cli.selection import Query, selected
from tagger_app.cli.target import Target
from tagger_app.domain.errors import UsageError
from tagger_app.domain.wording import counted, printable


def accept(
    target: Target,
    min_score: Annotated[float, typer.Option(min=0, max=1, help="Accept from this score up.")],
    files: Files = None,
    query: Query = None,
    tag: Annotated[list[str] | None, typer.Option(help="Only this tag. May be repeated.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="List, and change nothing.")] = False,
    features: Features = None,
    model_folder: ModelFolder = None,
) -> None:
    """Accept suggestions in bulk, as one undo step. No file changes until you save."""
    from tagger_app.library import editing

    wanted = set(editing.checked(tag or ()))
    with target.scanned() as (library, _):
        known = library.catalog.vocabulary.names().values()
        if unknown := wanted.difference(known):
            raise UsageError(f"No photo has the tag “{min(unknown)}”")
        photos = selected(library, files, query, editable=True)
        suggester = trained_suggester(library, features, model_folder)
        with progress_bar() as report:
            lists = suggester.suggest([photo.id for photo in photos], len(known), min_score, report)
        found = [
            (photo, name, score)
            for photo, suggestions in zip(photos, lists, strict=True)
            for name, score in suggestions
            if not wanted or name in wanted
        ]
        if not found:
            print(f"No suggestion has a score of {min_score:g} or more.")
            return
        if dry_run:
            for photo, name, score in found:
                print(printable(f"{photo.path}  {name} {score:.0%}"))
        print(
            f"{counted(len(found), 'suggestion')} on"
            f" {counted(len({photo for photo, _, _ in found}), 'photo')},"
            f" of which about {fmean(score for _, _, score in found):.0%} should be right."
        )
        if not dry_run:
            pairs = [(photo.id, name) for photo, name, _ in found]
            print_step(library, editing.accept_all(library, pairs))
