"""Feature extraction, for the commands that need features."""

from pathlib import Path
from typing import TYPE_CHECKING

from tagger_app.cli.console import progress_bar, warn

if TYPE_CHECKING:
    from tagger_app.library.library import Library


def analyse(
    library: "Library",
    features: str | None = None,
    model_folder: Path | None = None,
    retry_failed: bool = False,
) -> int:
    """Make the features that are missing, and name the photos that can't be decoded.

    Only naming `features` permits a download. Without them, the library's last choice stands.
    """
    from tagger_app.library.feature_sets import choose, chosen
    from tagger_app.library.indexing import index, undecodable

    with progress_bar() as report:
        if features or model_folder:
            choose(library, str(features or chosen(library)), report, model_folder)
        extracted = index(library, report, retry_failed=retry_failed)
    for problem in undecodable(library):
        warn(problem)
    return extracted
