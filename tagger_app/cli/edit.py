"""`tagger add`, `tagger remove` and `tagger reject`."""

from collections.abc import Callable
from typing import Annotated

import typer

from tagger_app.cli.history import print_step
from tagger_app.cli.options import Files
from tagger_app.cli.selection import Query, selected
from tagger_app.cli.target import Target
from tagger_app.domain.errors import UsageError


def _command(gesture: str, purpose: str) -> Callable[..., None]:
    """The command for the function of this name in `library.editing`."""

    def command(
        target: Target,
        tag: Annotated[list[str], typer.Option(help="Give it once for each tag.")],
        files: Files = None,
        query: Query = None,
    ) -> None:
        from tagger_app.library import editing

        if not files and query is None:
            raise UsageError("Name the photos, after FOLDER or with --query")
        with target.scanned() as (library, _):
            photos = [photo.id for photo in selected(library, files, query)]
            print_step(library, getattr(editing, gesture)(library, photos, tag))

    command.__name__, command.__doc__ = gesture, purpose
    return command


add = _command("add", "Add tags to photos. No file changes until you save.")
remove = _command("remove", "Take tags off photos, and don't suggest them there again.")
reject = _command("reject", "Never suggest these tags for these photos.")
