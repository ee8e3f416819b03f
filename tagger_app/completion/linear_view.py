"""Ridge regression from features to tags over the whole library, kept as running sums."""

from copy import copy

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, with_room

_RIDGE = 2.0


class LinearView:
    """Neighbours tell what a photo is like. This tells which directions matter for each tag."""

    def __init__(self) -> None:
        # Over the tagged photos that have features, each with a constant appended.
        self._gram: Array = np.zeros((0, 0))
        self._sums: Array = np.zeros((0, 0))  # a row for each tag
        self._inverse: Array | None = None

    def copy(self) -> "LinearView":
        twin = copy(self)
        twin._gram, twin._sums = self._gram.copy(), self._sums.copy()
        return twin

    def retag(self, features: Array, had: csr_array, has: csr_array) -> None:
        """These photos' tags, as 0 and 1, have changed. New photos had none."""
        if not features.any():
            return
        inputs = _with_constant(features)
        self._gram = with_room(self._gram, inputs.shape[1], inputs.shape[1])
        self._sums = with_room(self._sums, has.shape[1], inputs.shape[1])
        change = has - had
        tags = np.unique(change.indices)
        self._sums[tags] += change[:, tags].T @ inputs
        joining = np.sign(np.diff(has.indptr)) - np.sign(np.diff(had.indptr))
        if joining.any():
            inputs, joining = inputs[joining != 0], joining[joining != 0]
            self._gram += (inputs.T * joining) @ inputs
            if self._inverse is not None and len(inputs) == 1:  # by Sherman and Morrison
                solved = self._inverse @ inputs[0]
                scale = joining[0] + solved @ inputs[0]
                self._inverse = self._inverse - np.outer(solved, solved / scale)
            else:
                self._inverse = None

    def directions(self, tag: int, width: int) -> Array:
        """Where in feature space a tag's photos lie, and where its regression rises."""
        if tag >= len(self._sums):
            return np.zeros((2, width), np.float32)
        return np.array([self._sums[tag], self._solved() @ self._sums[tag]], np.float32)[:, :-1]

    def regression(self, features: Array, stored: Array, explained: Array) -> tuple[Array, Array]:
        """Each tag's prediction from `features`, and from what they have beyond `explained`.

        Each photo is left out: `stored` holds the tags that it has in the sums.
        """
        if not self._gram.size:
            return np.zeros_like(stored), np.zeros_like(stored)
        inputs, sums = _with_constant(features), self._sums_of(stored.shape[1])
        both = np.array([inputs, (inputs - explained) * inputs[:, -1:]])
        solved = both @ self._solved()
        fitted = solved @ sums.T
        leverage = (np.vecdot(solved, inputs) * stored.any(axis=1))[..., None]
        whole, rest = fitted - leverage * (stored - fitted[0]) / (1 - leverage[0])
        return whole, rest

    def centroid_cosines(self, features: Array, stored: Array) -> Array:
        """To the mean of each tag's other photos, shrunk where those are few."""
        if not self._gram.size:
            return np.zeros_like(stored)
        sums, inputs = self._sums_of(stored.shape[1])[:, :-1], features.astype(np.float64)
        own = stored * np.vecdot(inputs, inputs)[:, None]
        products = inputs @ sums.T - own
        lengths = np.vecdot(sums, sums) - 2 * stored * products - own
        return np.asarray(products / np.sqrt(np.maximum(lengths, 0) + 1))

    def _sums_of(self, tags: int) -> Array:
        return with_room(self._sums, tags)[:tags]

    def _solved(self) -> Array:
        if self._inverse is None:
            self._inverse = np.linalg.inv(self._gram + _RIDGE * np.eye(len(self._gram)))
        return self._inverse


def _with_constant(features: Array) -> Array:
    return np.column_stack([features, features.any(axis=1)]).astype(np.float64)
