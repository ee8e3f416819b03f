"""DLSR on a dense tagging matrix with grades between 0 and 1, as repeated runs need it.

The weights W, the groups and the similarities of equation 5 stay those of the initial tags.
"""

import warnings
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lasso_path

from tagger_app.completion.arrays import Array
from tagger_app.completion.combination import combine
from tagger_app.completion.compiled import in_chunks
from tagger_app.completion.group_lasso import descend, find_groups
from tagger_app.completion.neighbours import NOBODY, Neighbours
from tagger_app.completion.parameters import CERTAIN_WEIGHT, DEFAULTS
from tagger_app.completion.tagging import TaggingMatrix

_A_CHUNK = 32
_MOST_SWEEPS = 200


class GradedDlsr:
    """Without features it has the tag view alone. `tick` is called often."""

    def __init__(
        self, initial: csr_array, features: Array | None, tick: Callable[[], None]
    ) -> None:
        self.certain: Array = initial.toarray() > 0
        self._tagging, self._features = TaggingMatrix.from_states(initial), features
        self._tick = tick
        photos, tags = initial.shape
        self._B = np.zeros((tags, tags))  # each run starts from the last one's
        self._neighbours = np.full((photos, DEFAULTS.neighbours), NOBODY)
        if features is not None:
            index, rows = Neighbours(), np.arange(photos)
            index.set_features(rows, features)
            tagged = self._tagging.tagged
            self._neighbours = index.search(features, DEFAULTS.neighbours, tagged, rows)

    def completed(self, grades: Array) -> Array:
        """Equation 10 for each photo, stretched over 0..1, with the initial tags at 1."""
        combined = combine(self._t1(grades), self._t2(grades), DEFAULTS.delta)
        combined -= combined.min(axis=1, keepdims=True)
        combined /= np.maximum(combined.max(axis=1, keepdims=True), 1e-12)
        return np.where(self.certain, 1, combined).astype(np.float32)

    def _t1(self, grades: Array) -> Array:
        t1 = np.zeros(grades.shape, np.float32)

        def solve(photo: int) -> None:
            neighbours = self._neighbours[photo][self._neighbours[photo] != NOBODY]
            if len(neighbours):
                t1[photo] = self._alpha(grades, photo, neighbours) @ grades[neighbours]

        self._for_each(len(grades), solve)
        return t1

    def _alpha(self, grades: Array, photo: int, neighbours: Array) -> Array:
        assert self._features is not None
        p, tagging, own = DEFAULTS, self._tagging, self.certain[photo]
        rows, theirs = np.append(neighbours, photo), self.certain[neighbours]
        weights = np.sqrt(p.mu * np.where(own, CERTAIN_WEIGHT, 1)).astype(np.float32)
        s = theirs[:, own].sum(axis=1) / np.sqrt(np.maximum(own.sum() * theirs.sum(axis=1), 1))
        diversity = np.sqrt(p.omega) * np.append(s, 0)[:, None]
        parts = (p.feature_scale * self._features[rows], weights * grades[rows], diversity)
        stacked = np.hstack(parts, dtype=np.float32)
        groups = find_groups(neighbours, tagging.spans, tagging.tags, tagging.values, len(own))
        alpha = np.zeros(len(neighbours), np.float32)
        descend(stacked @ stacked.T, *groups, float(p.lam), alpha, np.zeros(len(own), np.float32))
        return alpha

    def _t2(self, grades: Array) -> Array:
        R = np.asfortranarray(grades, np.float64)
        plain = R.T @ R

        def solve(h: int) -> None:
            held = R[self.certain[:, h]]
            gram = plain + (CERTAIN_WEIGHT - 1) * held.T @ held
            target = gram[h].copy()
            gram[h] = gram[:, h] = target[h] = 0
            weighted = R[:, h] * np.where(self.certain[:, h], np.sqrt(CERTAIN_WEIGHT), 1)
            # Given the Gram matrix, scikit-learn reads only the shape of R.
            self._B[:, h] = lasso_path(
                R, weighted, alphas=[DEFAULTS.xi / (2 * len(R))], precompute=gram, Xy=target,
                coef_init=self._B[:, h].copy(), max_iter=_MOST_SWEEPS, check_input=False,
            )[1][:, 0]  # fmt: skip

        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            self._for_each(R.shape[1], solve)
        return np.asarray(R @ self._B)

    def _for_each(self, count: int, work: Callable[[int], None]) -> None:
        """On all cores, with the ticks on this thread."""
        for start in range(0, count, 8 * _A_CHUNK):
            self._tick()
            numbers = range(start, min(start + 8 * _A_CHUNK, count))

            def some(chunk: slice, numbers: range = numbers) -> None:
                for number in numbers[chunk]:
                    work(number)

            in_chunks(some, len(numbers), _A_CHUNK)
