"""The photos' features, and the search for those most alike."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows, with_room

NOBODY = -1


def as_features(features: ArrayLike, photos: int, width: int) -> Array:
    """Checked float32 rows, one a photo. A `width` of 0 allows any."""
    table = np.ascontiguousarray(features, dtype=np.float32)
    if table.ndim != 2 or len(table) != photos or width not in (0, table.shape[1]):
        raise ValueError(f"features must have shape ({photos}, {width or 'any'}): {table.shape}")
    if not np.isfinite(table).all():
        raise ValueError("features must be finite")
    return table


class ExactNeighbours:
    """Cosine search by matrix product. Features have unit length; zeros stand for none yet."""

    def __init__(self) -> None:
        self.features: Array = np.zeros((0, 0), np.float32)  # may have spare rows
        self._described: Array = np.zeros(0, np.bool_)

    @property
    def width(self) -> int:
        return int(self.features.shape[1])

    def set_features(self, rows: ArrayLike, features: ArrayLike) -> None:
        rows = as_rows(rows)
        if not len(rows):
            return
        table = as_features(features, len(rows), self.width)
        self.features = with_room(self.features, rows.max() + 1, table.shape[1])
        self._described = with_room(self._described, rows.max() + 1)
        self.features[rows] = table
        self._described[rows] = table.any(axis=1)

    def features_of(self, rows: ArrayLike) -> Array:
        rows = as_rows(rows)
        if not len(self.features):
            return np.zeros((len(rows), 0), np.float32)
        features = self.features.take(rows, axis=0, mode="clip")
        features[(rows >= len(self.features)) | ~self._described.take(rows, mode="clip")] = 0
        return features

    def snapshot(self) -> "ExactNeighbours":
        """For another thread. It shares the features, but not those that arrive later."""
        twin = copy(self)
        twin._described = self._described.copy()
        return twin

    def described(self, photos: int) -> Array:
        """Whether each of the first so many photos has features."""
        return with_room(self._described, photos)[:photos]

    def similarities(self, queries: Array, photos: int) -> Array:
        """Each query's cosine to each of the first so many photos; 0 to those without features."""
        found = np.zeros((len(queries), photos), np.float32)
        stored = self.features[:photos]
        np.matmul(queries, stored.T, out=found[:, : len(stored)])
        return found

    def search(self, queries: Array, k: int, eligible: Array, exclude: Array) -> Array:
        """The `k` nearest rows to each query, nearest first, padded with `NOBODY`.

        Only rows that are true in `eligible` count, and never `exclude[i]` for query `i`.
        """
        found = np.full((len(queries), k), NOBODY, np.int64)
        known = min(len(eligible), len(self._described))
        candidates = np.flatnonzero(eligible[:known] & self._described[:known])
        if not len(candidates):
            return found
        similarities = queries @ self.features[: candidates[-1] + 1].T
        passed_over = max(len(candidates) - k - 1, 0)  # one spare, should it be the excluded row
        for i in np.flatnonzero(queries.any(axis=1)):
            similarity = similarities[i].take(candidates)
            best = np.flatnonzero(similarity >= np.partition(similarity, passed_over)[passed_over])
            nearest = candidates[best[np.argsort(-similarity[best], kind="stable")]]
            nearest = nearest[nearest != exclude[i]][:k]
            found[i, : len(nearest)] = nearest
        return found
