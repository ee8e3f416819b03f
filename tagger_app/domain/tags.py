"""A tag is text. One in a hierarchy is its levels joined by `|`: `Places|Italy|Bari`."""

import unicodedata
from collections.abc import Iterable
from enum import IntEnum

LEVEL_SEPARATOR = "|"
MOST_LEVELS = 100  # the parents of a tag take room by the square of their number


class State(IntEnum):
    """What is known about one tag on one photo."""

    REJECTED = -1
    UNKNOWN = 0
    PRESENT = 1


def nfc(text: str) -> str:
    """The form in which tags and paths are compared."""
    return unicodedata.normalize("NFC", text)


def storable(text: str) -> str:
    """With what is no Unicode spelt out: a name's stray byte, or half of an emoji in JSON."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def normalise(text: str) -> str:
    """The tag that `text` stands for, without spaces around it. May be empty."""
    return nfc(storable(text)).strip()


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """Normalised tags in their given order, without empty ones and repeats."""
    return tuple(tag for tag in dict.fromkeys(map(normalise, texts)) if tag)


def levels(tag: str) -> list[str]:
    """The levels of a tag, top first. One with an empty level, such as `:|`, is no hierarchy."""
    parts = [part.strip() for part in tag.split(LEVEL_SEPARATOR)]
    return parts if all(parts) and len(parts) <= MOST_LEVELS else [tag]


def parents(tag: str) -> list[str]:
    """`Places` and `Places|Italy` for `Places|Italy|Bari`."""
    if LEVEL_SEPARATOR not in tag:
        return []
    parts = levels(tag)
    return [LEVEL_SEPARATOR.join(parts[:depth]) for depth in range(1, len(parts))]


def folded(text: str) -> str:
    """The form in which a search compares text."""
    return nfc(text.casefold())


def folded_levels(tag: str) -> str:
    """`|places|italy|`: every level, the first and last too, stands between two separators."""
    return LEVEL_SEPARATOR.join(["", *levels(folded(tag)), ""])
