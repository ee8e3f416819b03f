"""Makes one list of tags out of all the keyword fields of one file."""

from collections.abc import Iterable

from tagger_app.domain.tags import distinct, levels
from tagger_app.tagfiles.keywords.fields import (
    HIERARCHICAL_SUBJECT,
    IPTC_KEYWORDS,
    READING_ORDER,
    SUBJECT,
    Entries,
    Field,
    Rank,
    iptc_copies,
)


def is_internal(tag: str) -> bool:
    """Whether this is one of darktable's notes to itself, which the user never sees."""
    return tag.startswith("darktable|")


def visible(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(tag for tag in tags if not is_internal(tag))


def merge(entries: Entries, iptc_is_newer: bool = False) -> tuple[str, ...]:
    """A file's tags in its own order, internal ones included."""
    by_field: dict[Field, list[str]] = {}
    for field, texts in entries:
        by_field.setdefault(field, []).extend(texts)
    present = [field for field in READING_ORDER if field in by_field]
    counted = [field for field in present if field.rank is Rank.MAIN]
    if not any(text.strip() for field in counted for text in by_field[field]):
        counted = present
    elif iptc_is_newer and IPTC_KEYWORDS in by_field:
        counted.append(IPTC_KEYWORDS)

    tags: list[str] = []
    parts: set[str] = set()  # the levels of every path so far
    for field in counted:
        if field.separator:
            found = _paths(field, by_field[field], tags, by_field.get(SUBJECT, []))
            parts.update(part for tag in found for part in levels(tag))
        else:
            known = parts
            if field is IPTC_KEYWORDS:
                known = {copy for word in (*parts, *tags) for copy in iptc_copies(word)}
            found = [word for word in distinct(by_field[field]) if word not in known]
        tags += found
    return distinct(tags)


def _paths(field: Field, texts: list[str], known: list[str], subject: list[str]) -> list[str]:
    """The tags that a hierarchy field adds to those known."""
    if field is HIERARCHICAL_SUBJECT:
        return list(distinct(texts))
    # `AC/DC` looks like a path where `/` separates, so the other fields say what was meant.
    seen = {field.path(field.separator.join(levels(tag))) for tag in known}
    words = set(distinct(subject))
    found = []
    for text in distinct(texts):
        path = field.path(text)
        if path not in seen:
            found.append(text if text in words and path[-1] not in words else field.tag(text))
    return found
