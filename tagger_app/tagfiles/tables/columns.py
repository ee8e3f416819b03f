"""Chooses the column that holds a table's tags."""

from collections.abc import Callable, Sequence
from itertools import islice

from tagger_app.domain.errors import AmbiguousError, FileError
from tagger_app.domain.storage import Source
from tagger_app.tagfiles.prose import is_sentence
from tagger_app.tagfiles.tables import headers


class NoTagColumn(AmbiguousError):
    """The table is sound, but nothing in it is evidently tags."""


def choose_tag_column(
    name: str,
    header: Sequence[str],
    file_column: int,
    cells_of: Callable[[int], list[str]],
    source: Source,
) -> int:
    titles = [headers.key(source.column)] if source.column else headers.TAGS
    if found := headers.find(header, titles):
        if len(headers.find(header, [headers.key(header[found[0]])])) > 1:
            raise FileError(name, f"two columns are named {header[found[0]]}; rename one")
        return found[0]
    for column in () if source.column else headers.find(header, headers.CAPTION):
        sample = list(islice(filter(None, cells_of(column)), 200))
        lists = [cell for cell in sample if not is_sentence(cell)]
        if 2 * len(lists) > len(sample) and 5 * sum("," in cell for cell in lists) >= len(lists):
            return column
    previews = {
        title: "\n".join(islice(filter(None, cells_of(column)), 3))
        for column, title in enumerate(header)
        if title and column != file_column
    }
    raise NoTagColumn(
        name,
        f"no column is named {source.column or 'tags or labels'}. Name the one with the tags "
        f"with --column; there is {', '.join(previews) or 'no other'}",
        "column",
        previews,
    )
