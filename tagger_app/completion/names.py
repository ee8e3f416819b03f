"""How well photos match the tags' names, by a model that puts both into one space."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows
from tagger_app.completion.neighbours import Neighbours

_SAMPLE = 1000
_LEAST_SPREAD = 1e-3


class NameMatch:
    """A match is in standard deviations above the library's mean for that name; 0 if unknown."""

    def __init__(self) -> None:
        self._photos, self._names = Neighbours(), Neighbours()
        self._sample: Array | None = None
        self._standardised: tuple[Array, Array] | None = None

    @property
    def is_ready(self) -> bool:
        return bool(self._photos.width and self._names.width)

    def snapshot(self) -> "NameMatch":
        twin = copy(self)
        twin._photos, twin._names = self._photos.snapshot(), self._names.snapshot()
        return twin

    def set_photos(self, rows: ArrayLike, vectors: ArrayLike) -> None:
        self._photos.set_features(rows, vectors)
        self._sample = self._standardised = None

    def set_names(self, tags: ArrayLike, vectors: ArrayLike) -> None:
        self._names.set_features(tags, vectors)
        self._standardised = None

    def photos(self, rows: ArrayLike) -> Array:
        return self._photos.features_of(rows)

    def names(self, tags: ArrayLike) -> Array:
        return self._names.features_of(tags)

    def of_photos(self, rows: ArrayLike, tags: int) -> Array:
        """These photos against the first so many tags."""
        if not self.is_ready:
            return np.zeros((len(as_rows(rows)), tags), np.float32)
        if self._standardised is None or len(self._standardised[0]) != tags:
            self._standardised = self._standardise(self.names(np.arange(tags)))
        names, means = self._standardised
        photos = self.photos(rows)
        return np.asarray((photos @ names.T - means) * photos.any(axis=1, keepdims=True))

    def of_name(self, vector: Array, photos: int) -> Array:
        """The first so many photos against one name, which need not be a tag's."""
        if not self._photos.width or not vector.any():
            return np.zeros(photos, np.float32)
        name, mean = self._standardise(vector[None].astype(np.float32))
        matches = self._photos.similarities(name, photos)[0] - mean
        return np.asarray(matches * self._photos.described(photos))

    def _standardise(self, names: Array) -> tuple[Array, Array]:
        """The names scaled so that their matches have unit variance, and those matches' means."""
        if self._sample is None:
            rows = np.flatnonzero(self._photos.described(len(self._photos.features)))
            self._sample = self._photos.features_of(rows[:: len(rows) // _SAMPLE + 1])
        matches = self._sample @ names.T
        spread = np.maximum(matches.std(axis=0), _LEAST_SPREAD)
        return names / spread[:, None], matches.mean(axis=0) / spread
