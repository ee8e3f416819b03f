"""`tagger rename` and `tagger lock`."""

from typing import Annotated

import typer

from tagger_app.cli.history import print_step
from tagger_app.cli.target import Target
from tagger_app.domain.errors import UsageError
from tagger_app.domain.tags import normalise
from tagger_app.domain.wording import counted, printable


def rename(
    target: Target,
    old: Annotated[str, typer.Argument(metavar="OLD")],
    new: Annotated[str, typer.Argument(metavar="NEW")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the changes.")] = False,
) -> None:
    """Rename a tag everywhere; onto an existing tag it merges.

    The tags below it in a hierarchy go along.
    """
    from tagger_app.library import renaming

    with target.scanned() as (library, _):
        plan = renaming.preview(library, old, new)
        if not plan.changes and normalise(old) != normalise(new):
            raise UsageError(f"No photo has the tag “{old}”")
        if not dry_run:
            print_step(library, renaming.rename(library, old, new))
            return
    for change in plan.changes:
        how = counted(change.photos, "photo") + ", merges" * change.merges
        print(printable(f"{change.old} → {change.new}  ({how})"))
    print(plan.summary)


def lock(
    target: Target,
    query: Annotated[str | None, typer.Argument(help='A search; "" unlocks all.')] = None,
) -> None:
    """Close photos to edits and leave them out of learning, such as a test split."""
    from tagger_app.library import locking

    with target.scanned() as (library, _):
        if query is not None:
            locking.lock(library, query)
        locked = counted(len(library.catalog.photos.locked()), "photo")
        print(printable(f"{locked} locked: {locking.lock_query(library) or 'no search is set'}"))
