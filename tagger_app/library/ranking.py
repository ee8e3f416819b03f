"""A few scored tags for every photo, in arrays that answer questions about all of them at once."""

import threading
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagger_app.domain.records import Suggestion

PER_PHOTO = 12
_EMPTY = -1.0


class Finding(NamedTuple):
    photo: int
    tag: str
    score: float


class Ranking:
    """Usable from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._numbers: dict[str, int] = {}
        self._tags = np.zeros((0, PER_PHOTO), np.int32)  # a photo's id is its row
        self._scores = np.zeros((0, PER_PHOTO), np.float32)

    def put(self, photos: Sequence[int], lists: Iterable[Sequence[Suggestion]]) -> None:
        with self._lock:
            self._clear(photos)
            for photo, found in zip(photos, lists, strict=True):
                for place, (tag, score) in enumerate(found[:PER_PHOTO]):
                    self._tags[photo, place] = self._numbers.setdefault(tag, len(self._numbers))
                    self._scores[photo, place] = score

    def clear(self, photos: Sequence[int]) -> None:
        with self._lock:
            self._clear(photos)

    def best(
        self,
        among: Collection[int] | None = None,
        tags: Iterable[str] | None = None,
        min_score: float = 0,
        most: int | None = None,
    ) -> list[Finding]:
        """The highest scores first."""
        with self._lock:
            found = np.flatnonzero(self._matches(among, tags, min_score))
            photos, places = np.divmod(found, PER_PHOTO)
            scores, numbers = self._scores[photos, places], self._tags[photos, places]
            names = list(self._numbers)
        order = np.arange(len(scores))
        if most is not None and most < len(scores):
            order = np.flatnonzero(scores >= np.partition(scores, -most)[-most])
        order = order[np.argsort(-scores[order], kind="stable")][:most]
        rows = photos[order].tolist(), numbers[order].tolist(), scores[order].tolist()
        return [Finding(photo, names[tag], score) for photo, tag, score in zip(*rows, strict=True)]

    def photos_with(self, tags: Iterable[str] | None) -> list[int]:
        with self._lock:
            return np.flatnonzero(self._matches(None, tags, 0).any(axis=1)).tolist()

    def expected_by_photo(self) -> dict[int, float]:
        """Scores are chances, so their sum is the number to expect."""
        with self._lock:
            return dict(enumerate(self._scores.clip(0).sum(axis=1).tolist()))

    def expected_by_tag(self, among: Collection[int] | None) -> dict[str, float]:
        with self._lock:
            matches = self._matches(among, None, 0)
            sums = np.bincount(self._tags[matches], self._scores[matches], len(self._numbers))
            return dict(zip(self._numbers, sums.tolist(), strict=False))

    def _matches(
        self, among: Collection[int] | None, tags: Iterable[str] | None, min_score: float
    ) -> NDArray[np.bool_]:
        matches = self._scores >= min_score
        if among is not None:
            chosen = np.isin(np.arange(len(matches)), np.fromiter(among, np.int64), kind="table")
            matches[~chosen] = False
        if tags is not None:
            matches &= np.isin(self._tags, [self._numbers.get(tag, -1) for tag in tags])
        return matches

    def _clear(self, photos: Sequence[int]) -> None:
        if (lacking := max(photos, default=-1) + 1 - len(self._scores)) > 0:
            room = ((0, max(lacking, len(self._scores) // 4)), (0, 0))
            self._tags = np.pad(self._tags, room)
            self._scores = np.pad(self._scores, room, constant_values=_EMPTY)
        self._scores[list(photos)] = _EMPTY
