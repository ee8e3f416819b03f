"""The search whose photos are locked: closed to edits, and left out of learning."""

from contextlib import suppress
from typing import NoReturn

from tagger_app.domain.query import QueryError
from tagger_app.library.library import Library


def lock_query(library: Library) -> str:
    return str(library.catalog.settings.get("lock", ""))


def matching(library: Library, query: str) -> list[int]:
    """The photos that `lock` would lock."""
    if not query.strip():
        return []
    from tagger_app.library.search import find  # most libraries lock nothing, and need no parser

    return find(library, query, _no_suggestions)


def lock(library: Library, query: str) -> int:
    """Lock these photos and no others, now and whenever more match. Returns their number."""
    with library.catalog.database.writing():
        photos = matching(library, query)
        library.catalog.photos.lock_only(photos)
        library.catalog.settings.set("lock", query.strip())
    return len(photos)


def renew_lock(library: Library) -> None:
    if query := lock_query(library):
        # If its column has gone from the table, the same photos stay locked.
        with suppress(QueryError):
            lock(library, query)


def _no_suggestions(tags: list[str] | None) -> NoReturn:
    raise QueryError("A lock can't depend on suggestions", 0)
