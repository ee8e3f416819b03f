"""TagProp (Guillaumin, Mensink, Verbeek and Schmid, 2009), with one distance and its sigmoids."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, sigmoid
from tagger_app.completion.baselines.neighbourly import Nearest, Neighbourly
from tagger_app.completion.refitted import Photos

_FITTING_PHOTOS = 5000
_FITTING_PAIRS = 2_000_000
_SHARPEST = 60
_EPSILON = 1e-5  # the chance of a tag that no neighbour has
_PULL = 1.0  # of a tag's sigmoid towards the one for all tags, which is all that a rare tag has
_NEWTON_STEPS = 15


class TagProp(Neighbourly):
    """Neighbours vote with weights exp(−w·distance), and each tag has a sigmoid of its vote.

    Both are fitted to predict each photo from the others. Absent tags may only be missing, so all
    of them together count as much as the present ones.
    """

    def _fit(self, held: csr_array) -> None:
        super()._fit(held)
        photos, tags = held.shape
        rows = np.flatnonzero(self.tagging.tagged & self.index.described(photos))
        rows = np.random.default_rng(0).permutation(rows)
        rows = rows[: min(_FITTING_PHOTOS, _FITTING_PAIRS // tags + 1)]
        self._sharpness, self._sigmoids = 0.0, np.zeros((2, tags))
        if not len(rows):
            return
        neighbours = self._neighbours(self.index.features_of(rows), rows)
        truth = held[rows].toarray() > 0
        imbalance = max((~truth).sum(), 1) / truth.sum()
        costs = np.where(truth, 1, 1 / imbalance)

        def surprise(sharpness: float) -> float:
            votes = self._weighted_vote(neighbours, sharpness)
            return -float(np.vdot(costs, np.log(np.where(truth, votes, 1 - votes) + _EPSILON)))

        best = minimize_scalar(surprise, bounds=(0, _SHARPEST), options={"xatol": 0.5})
        self._sharpness = float(best.x)
        data = self._weighted_vote(neighbours, self._sharpness), truth, costs
        common = fit_sigmoids(*(part.reshape(-1, 1) for part in data), prior=np.zeros((2, 1)))
        self._sigmoids = fit_sigmoids(*data, prior=common)
        self._sigmoids[1] -= np.log(imbalance)  # back from even odds to the true ones

    def _estimates(self, photos: Photos) -> Array:
        neighbours = self._neighbours(photos.features, photos.excluded)
        votes = self._weighted_vote(neighbours, self._sharpness)
        slopes, offsets = self._sigmoids
        return np.asarray(sigmoid(slopes * votes + offsets) * votes.any(axis=1, keepdims=True))

    def _weighted_vote(self, neighbours: Nearest, sharpness: float) -> Array:
        distances = np.sqrt(np.maximum(2 - 2 * neighbours.cosines, 0))
        return self._vote(neighbours.rows, np.exp(sharpness * (distances[:, :1] - distances)))


def fit_sigmoids(votes: Array, truth: Array, costs: Array, *, prior: Array) -> Array:
    """Slopes and offsets: a logistic regression for each column, drawn towards `prior`."""
    fitted = np.zeros((2, votes.shape[1]))
    for _ in range(_NEWTON_STEPS):
        chances = sigmoid(fitted[0] * votes + fitted[1])
        errors, spread = costs * (chances - truth), costs * chances * (1 - chances)
        gradient = np.array([(errors * votes).sum(0), errors.sum(0)]) + _PULL * (fitted - prior)
        mixed = (spread * votes).sum(0)
        hessian = np.array([[(spread * votes**2).sum(0), mixed], [mixed, spread.sum(0)]])
        step = np.linalg.solve(hessian.T + _PULL * np.eye(2), gradient.T[..., None])[..., 0].T
        fitted -= step
        if np.abs(step).max() < 1e-3:
            break
    return fitted
