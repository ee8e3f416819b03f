"""The bookkeeping of a model that can only be fitted anew: NLMC, and the baselines."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows
from tagger_app.completion.dlsr import NOT_A_CANDIDATE
from tagger_app.completion.neighbours import NOBODY, Neighbours, as_features
from tagger_app.completion.tagging import TaggingMatrix, presence

_KNEE = 0.01


class Photos(NamedTuple):
    """The photos to score."""

    features: Array
    states: csr_array
    rows: Array | None  # in the tagging matrix; None for photos outside it

    @property
    def own(self) -> csr_array:
        return presence(self.states)

    @property
    def excluded(self) -> Array:
        """The row that each must not have as a neighbour."""
        return np.full(len(self.features), NOBODY) if self.rows is None else self.rows


class Refitted(ABC):
    """Has the methods and contract of `Dlsr`. Any change means a new fit, once scores are due."""

    def __init__(self, tagging: TaggingMatrix, features: ArrayLike | None = None) -> None:
        self.tagging = tagging
        self.index = Neighbours()
        self._is_fitted = False
        if features is not None:
            self.set_features(np.arange(tagging.shape[0]), features)

    def update(self, rows: ArrayLike, states: Any) -> None:
        self.tagging.replace(rows, states)
        self._is_fitted = False

    def settle(self, limit: int | None = None) -> bool:
        return True

    def set_features(self, rows: ArrayLike, features: ArrayLike) -> None:
        self.index.set_features(rows, features)
        self.tagging.grow(as_rows(rows).max(initial=-1) + 1, 0)
        self._is_fitted = False

    def scores(self, rows: ArrayLike) -> Array:
        rows = as_rows(rows)
        return self._scores(Photos(self.index.features_of(rows), self.tagging.states(rows), rows))

    def scores_for(self, features: ArrayLike | None, states: Any) -> Array:
        states = self.tagging.aligned(states)
        shape = (states.shape[0], self.index.width)
        table = as_features(np.zeros(shape) if features is None else features, *shape)
        return self._scores(Photos(table, states, None))

    def _scores(self, photos: Photos) -> Array:
        in_use = self.tagging.counts > 0
        scores = np.full(photos.states.shape, NOT_A_CANDIDATE, np.float32)
        if in_use.any() and len(scores):
            if not self._is_fitted:
                self._fit(presence(self.tagging.states()))
                self._is_fitted = True
            scores[:, in_use] = self._estimates(photos)[:, in_use]
            scores[photos.states.nonzero()] = NOT_A_CANDIDATE
        return scores

    @abstractmethod
    def _fit(self, held: csr_array) -> None:
        """`held` has a 1 for each tag of each photo."""

    @abstractmethod
    def _estimates(self, photos: Photos) -> Array:
        """Photos by tags, in 0..1. A 0 means that the method would not offer the tag."""


def bent_into_range(estimates: Array) -> Array:
    """For shares that may stray from 0..1. This keeps their order and makes no ties."""
    return np.asarray(np.tanh((estimates + np.hypot(estimates, _KNEE)) / 2))
