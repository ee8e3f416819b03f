"""Photos, decisions and suggestions as the layers hand them to one another."""

from enum import StrEnum
from typing import NamedTuple

from tagger_app.domain.tags import State


class Photo(NamedTuple):
    id: int
    path: str
    picture: int | None  # keys the thumbnail and the features; None until the file is first read


class PhotoTags(NamedTuple):
    present: list[str]  # in the file's order, then in the order of adding
    rejected: list[str]
    unsaved: set[str]  # added or removed since the files were last read or written


class Decision(NamedTuple):
    photo: int
    tag: str
    state: State
    score: float | None = None  # of the suggestion that this answers
    confirms: bool = False  # the user vouches for the tag, so it is never a suspect


class Step(NamedTuple):
    """One gesture of the user's, and one undo."""

    id: int
    name: str
    time: float
    changes: int
    photo: int | None  # the photo concerned, if it is just one
    undone: bool


class Suggestion(NamedTuple):
    tag: str
    score: float


class Explanation(NamedTuple):
    """What speaks for a tag on a photo, the strongest first."""

    neighbours: list[tuple[int, float]]  # photos that have the tag, with their weights α
    implied_by: list[tuple[str, float]]  # the photo's own tags, with their weights in B
    shares: dict[str, float]  # of the evidence, by the name of the view


class Doubt(StrEnum):
    """What a review is looking for."""

    MISSING = "missing"
    WRONG = "wrong"

    @property
    def other(self) -> "Doubt":
        return Doubt.WRONG if self is Doubt.MISSING else Doubt.MISSING
