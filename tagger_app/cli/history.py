"""`tagger undo` and `tagger redo`."""

from typing import TYPE_CHECKING

from tagger_app.cli.target import Target
from tagger_app.domain.records import Step
from tagger_app.domain.wording import counted, printable

if TYPE_CHECKING:
    from tagger_app.library.library import Library


def undo(target: Target) -> None:
    """Take back the last step, wherever it was made."""
    with target.scanned() as (library, _):
        print_step(library, library.catalog.journal.undo(), "Undone: ", "Nothing to undo")


def redo(target: Target) -> None:
    """Make the last undone step again."""
    with target.scanned() as (library, _):
        print_step(library, library.catalog.journal.redo(), "Redone: ", "Nothing to redo")


def print_step(
    library: "Library", step: Step | None, prefix: str = "", otherwise: str = "Nothing to change"
) -> None:
    unsaved = counted(library.unsaved_count(), "unsaved edit")
    print(printable(f"{prefix + step.name if step else otherwise}. {unsaved}."))
