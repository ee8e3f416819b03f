"""Which photos a command is about."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tagger_app.cli.console import progress_bar
from tagger_app.cli.scoring import trained_suggester
from tagger_app.domain.records import Photo

if TYPE_CHECKING:
    from tagger_app.library.library import Library

Query = Annotated[
    str | None, typer.Option(metavar="TEXT", help="Only the photos that this search finds.")
]


def selected(
    library: "Library", files: list[str] | None, query: str | None, editable: bool = False
) -> list[Photo]:
    """The named photos, or all, as far as they match. `editable` leaves out the locked ones."""
    photos = library.photos_named(files) if files else library.catalog.photos.online()
    if query is not None:
        from tagger_app.library.search import find

        found = set(find(library, query, lambda tags: _suggested(library, tags)))
        photos = [photo for photo in photos if photo.id in found]
    locked = library.catalog.photos.locked() if editable else set()
    return [photo for photo in photos if photo.id not in locked]


def _suggested(library: "Library", tags: list[str] | None) -> Iterator[int]:
    from tagger_app.library.methods import WORTH_SHOWING
    from tagger_app.library.ranking import PER_PHOTO

    suggester = trained_suggester(library)
    photos = [photo.id for photo in selected(library, None, None, editable=True)]
    with progress_bar() as report:
        lists = suggester.suggest(photos, PER_PHOTO, WORTH_SHOWING, report)
    for photo, found in zip(photos, lists, strict=True):
        if any(tags is None or tag in tags for tag, _ in found):
            yield photo
