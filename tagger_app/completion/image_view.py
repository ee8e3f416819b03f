"""The image view (section 3.1): rebuild a photo from its neighbours, and borrow their tags."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows
from tagger_app.completion.compiled import in_chunks
from tagger_app.completion.group_lasso import add_tag_terms, descend, find_groups
from tagger_app.completion.neighbours import NOBODY, Neighbours, as_features
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.completion.tagging import TaggingMatrix, presence

_PHOTOS_A_CHUNK = 64


@dataclass(frozen=True)
class Reconstruction:
    """One row a photo."""

    neighbours: Array  # (photos, k) rows of the tagging matrix, nearest first, then NOBODY
    alpha: Array  # (photos, k) the neighbours' weights, from equation 6
    t1: Array  # (photos, tags) equation 7


class ImageView:
    """Keeps no state of its own, so it follows every change of the tagging and the index."""

    def __init__(
        self, tagging: TaggingMatrix, index: Neighbours, parameters: DlsrParameters = DEFAULTS
    ) -> None:
        self.tagging = tagging
        self.index = index
        self.parameters = parameters

    def reconstruct_rows(self, rows: ArrayLike) -> Reconstruction:
        """Rebuild photos of the tagging matrix, each from the others."""
        return self.reconstruct(self.index.features_of(rows), self.tagging.states(rows), rows)

    def reconstruct(
        self, features: ArrayLike, states: Any, exclude: ArrayLike | None = None
    ) -> Reconstruction:
        """Rebuild photos given by their features and tag states, photo `i` without `exclude[i]`.

        A photo whose features are all zero has no neighbours, and a t₁ of zero.
        """
        tagging, p = self.tagging, self.parameters
        own = tagging.aligned(states).toarray()
        queries = as_features(features, len(own), self.index.width)
        excluded = np.full(len(own), NOBODY) if exclude is None else as_rows(exclude)
        neighbours = np.empty((len(own), p.neighbours), np.int64)
        alpha = np.zeros(neighbours.shape, np.float32)
        t1 = np.zeros(own.shape, np.float32)

        def solve(chunk: slice) -> None:
            found = self.index.search(queries[chunk], p.neighbours, tagging.tagged, excluded[chunk])
            neighbours[chunk] = found
            for i, k in enumerate((found != NOBODY).sum(axis=1).tolist(), chunk.start):
                if k:
                    self.solve(queries[i], own[i], neighbours[i, :k], alpha[i], t1[i])

        in_chunks(solve, len(own), _PHOTOS_A_CHUNK)
        return Reconstruction(neighbours, alpha, t1)

    def objectives(self, features: ArrayLike, states: Any, result: Reconstruction) -> Array:
        """Θ of equation 6 for each photo that `reconstruct` was given."""
        own = self.tagging.aligned(states).toarray()
        photos = zip(np.asarray(features), own, result.neighbours, result.alpha, strict=True)
        return np.array([self._objective(*photo) for photo in photos])

    def solve(self, f: Array, states: Array, neighbours: Array, alpha: Array, t1: Array) -> None:
        """Fill the zeroed `alpha` and `t1` for one photo, from these neighbours."""
        tagging, p = self.tagging, self.parameters
        vectors = self.index.features.take(np.append(neighbours, 0), axis=0)
        vectors[-1] = f
        gram = vectors @ vectors.T
        gram *= p.feature_scale**2
        groups = find_groups(neighbours, tagging.spans, tagging.tags, tagging.values, len(states))
        add_tag_terms(gram, states, *groups, float(p.mu), float(p.omega))
        descend(gram, *groups, float(p.lam), alpha, t1)

    def _objective(self, f: Array, states: Array, neighbours: Array, alpha: Array) -> float:
        p = self.parameters
        neighbours, alpha = neighbours[neighbours != NOBODY], alpha[neighbours != NOBODY]
        alpha = alpha.astype(np.float64)
        F = self.index.features_of(neighbours).T
        T = presence(self.tagging.states(neighbours)).toarray().T
        t, W = states > 0, np.exp(np.abs(states), dtype=np.float64)
        s = t @ T / np.sqrt(np.maximum(t.sum() * T.sum(axis=0), 1))
        return float(
            p.feature_scale**2 * np.sum((f - F @ alpha) ** 2)
            + p.mu * np.sum((W * (t - T @ alpha)) ** 2)
            + p.omega * (s @ alpha) ** 2
            + p.lam * (np.abs(alpha).sum() + np.sqrt(T @ alpha**2).sum())
        )
