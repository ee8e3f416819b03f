"""Finds photos, for the window's search field and `--query` alike."""

from tagger_app.catalog import search
from tagger_app.catalog.search import Suggested
from tagger_app.domain.query import QueryError
from tagger_app.library.library import Library
from tagger_app.library.query_parser import parse


def find(library: Library, text: str, suggested: Suggested) -> list[int]:
    """The ids of the photos that match. Raises QueryError, which points at the place."""
    try:
        return search.find(
            library.catalog.database, parse(text), suggested, library.keeps_rejections
        )
    except QueryError as error:
        raise QueryError(error.cause, error.at, text) from error
