"""Feature extraction, for the commands that need features."""

from typing import TYPE_CHECKING

from tagger_app.cli.console import progress_bar, warn

if TYPE_CHECKING:
    from tagger_app.library.library import Library


def analyse(library: "Library", retry_failed: bool = False) -> int:
    """Make the features that are missing, and name the photos that can't be decoded."""
    from tagger_app.library.indexing import index, undecodable

    with progress_bar() as report:
        extracted = index(library, report, retry_failed=retry_failed)
    for problem in undecodable(library):
        warn(problem)
    return extracted
