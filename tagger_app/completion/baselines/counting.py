"""Baselines that go by tags alone: how common each is, and how often two occur together."""

from itertools import pairwise

import numpy as np
from scipy.sparse import coo_array, csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.refitted import Photos, Refitted

_HYDRUS_LEAST_SHARE = 0.06
# Vote+'s m, kₛ, k_d and kᵣ, as the DLSR paper tuned them on Corel5k.
_CANDIDATES, _STABILITY, _DESCRIPTIVENESS, _RANK = 35, 3, 4, 2


def together(held: csr_array) -> coo_array:
    """How many photos have both of two different tags."""
    pairs = (held.T @ held).tocoo()
    pairs.setdiag(0)
    pairs.eliminate_zeros()
    return pairs


class Popular(Refitted):
    """The share of tagged photos that have the tag."""

    def _fit(self, held: csr_array) -> None:
        self._shares = self.tagging.counts / self.tagging.tagged.sum()

    def _estimates(self, photos: Photos) -> Array:
        return np.broadcast_to(self._shares, photos.states.shape)


class Darktable(Refitted):
    """Of the other photos with one of this photo's tags, the greatest share that has the tag."""

    def _fit(self, held: csr_array) -> None:
        self._together = together(held).tocsr()

    def _estimates(self, photos: Photos) -> Array:
        others = np.maximum(self.tagging.counts - (photos.rows is not None), 1)
        estimates, own = np.zeros(photos.states.shape), photos.own
        for i, (start, end) in enumerate(pairwise(own.indptr)):
            tags = own.indices[start:end]
            shares = self._together[tags].toarray() / others[tags, None]
            estimates[i] = shares.max(axis=0, initial=0)
        return estimates


class _Summing(Refitted):
    """Each of a photo's tags gives some weight to the tags that it occurs with."""

    _weights: csr_array

    def _estimates(self, photos: Photos) -> Array:
        sums = (photos.own @ self._weights).toarray()
        return np.asarray(sums / (1 + sums))


class Hydrus(_Summing):
    """The weight is the cosine of two tags' columns. Rare companions get none."""

    def _fit(self, held: csr_array) -> None:
        pairs, uses = together(held), self.tagging.counts
        cosines = pairs.data / np.sqrt(uses[pairs.row] * uses[pairs.col])
        common = pairs.data / uses[pairs.row] >= _HYDRUS_LEAST_SHARE
        self._weights = csr_array((cosines * common, pairs.coords), pairs.shape)


class VotePlus(_Summing):
    """Sigurbjörnsson and van Zwol, 2008: a tag votes for its commonest companions.

    A vote counts less down the list, and less from or for a tag that is very rare or very common.
    """

    def _fit(self, held: csr_array) -> None:
        pairs = together(held)
        order = np.lexsort((pairs.col, -pairs.data, pairs.row))
        voters, candidates = pairs.row[order], pairs.col[order]
        ranks = np.arange(len(order)) - np.searchsorted(voters, voters)
        votes = (ranks < _CANDIDATES) * _RANK / (_RANK + ranks)
        votes *= self._damping(_STABILITY)[voters] * self._damping(_DESCRIPTIVENESS)[candidates]
        self._weights = csr_array((votes, (voters, candidates)), pairs.shape)

    def _damping(self, k: float) -> Array:
        return np.asarray(k / (k + np.abs(k - np.log(np.maximum(self.tagging.counts, 1)))))
