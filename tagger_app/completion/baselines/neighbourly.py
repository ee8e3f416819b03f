"""Baselines that borrow the tags of the photos that look most alike."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from tagger_app.completion.arrays import Array
from tagger_app.completion.baselines.counting import together
from tagger_app.completion.compiled import in_chunks
from tagger_app.completion.neighbours import NOBODY
from tagger_app.completion.refitted import Photos, Refitted

_PHOTOS_A_CHUNK = 64


class Nearest(NamedTuple):
    """A row a photo, the nearest first."""

    rows: Array  # padded with NOBODY
    cosines: Array


class Neighbourly(Refitted):
    k = 200

    def _fit(self, held: csr_array) -> None:
        self._held = held

    def _neighbours(self, features: Array, excluded: Array) -> Nearest:
        shape = (len(features), self.k)
        rows, cosines = np.empty(shape, np.int64), np.zeros(shape)

        def search(chunk: slice) -> None:
            eligible = self.tagging.tagged
            rows[chunk] = self.index.search(features[chunk], self.k, eligible, excluded[chunk])
            for i, found in enumerate(rows[chunk], chunk.start):
                if len(found := found[found != NOBODY]):
                    cosines[i, : len(found)] = self.index.features[found] @ features[i]

        in_chunks(search, len(features), _PHOTOS_A_CHUNK)
        return Nearest(rows, cosines)

    def _vote(self, rows: Array, weights: Array) -> Array:
        """For each tag, the share of each photo's weights that lies on neighbours who have it."""
        found = rows != NOBODY
        weights = weights * found
        weights = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
        entries = (weights[found], (found.nonzero()[0], rows[found]))
        ballots = csr_array(entries, (len(rows), self._held.shape[0]))
        return np.asarray(np.minimum((ballots @ self._held).toarray(), 1))


class Knn(Neighbourly):
    """A vote of 12 neighbours, weighted by similarity."""

    k = 12

    def _estimates(self, photos: Photos) -> Array:
        rows, cosines = self._neighbours(photos.features, photos.excluded)
        return self._vote(rows, np.maximum(cosines, 0))


class Jec(Neighbourly):
    """Makadia, Pavlovic and Kumar, 2008: the nearest photo's tags, the commonest first.

    Then come the other neighbours' tags, by how many have them and how they go with the first.
    """

    def _fit(self, held: csr_array) -> None:
        super()._fit(held)
        self._together = together(held).tocsr()

    def _estimates(self, photos: Photos) -> Array:
        rows, _ = self._neighbours(photos.features, photos.excluded)
        first = self._vote(rows[:, :1], np.ones(1))
        company = (csr_array(first) @ self._together).toarray()
        company /= np.maximum(company.sum(axis=1, keepdims=True), 1)
        later = company * self._vote(rows[:, 1:], np.ones(1))
        commonness = self.tagging.counts / self.tagging.tagged.sum()
        return np.asarray(np.where(first > 0, 1 + commonness, later) / 2)


class Folksonomy(Neighbourly):
    """After Lee, De Neve, Plataniotis and Ro, 2010: the most probable tag, given the photo's own.

    Naive Bayes with Laplace's smoothing, counted among the look-alikes alone.
    """

    def _estimates(self, photos: Photos) -> Array:
        neighbours, _ = self._neighbours(photos.features, photos.excluded)
        estimates = np.zeros(photos.states.shape)
        for i, own in enumerate(photos.own.toarray() > 0):
            local = self._held[neighbours[i][neighbours[i] != NOBODY]].toarray()
            if len(candidates := np.flatnonzero(local.any(axis=0) & ~own)):
                uses = local[:, candidates].sum(axis=0)
                likelihoods = (local[:, own].T @ local[:, candidates] + 1) / (uses + 2)
                estimates[i, candidates] = softmax(np.log(uses) + np.log(likelihoods).sum(axis=0))
        return estimates
