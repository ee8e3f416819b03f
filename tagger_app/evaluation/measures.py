"""The figures of merit, from each photo's best suggestions."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.evaluation.protocols import sizes

DEPTH = 50  # suggestions a photo, unless N is greater


class Ranking(NamedTuple):
    """A row a photo, the best first. A tag whose score is not above 0 was not offered."""

    tags: Array
    scores: Array

    def hits(self, wanted: csr_array) -> Array:
        """Whether each suggestion is one of that photo's wanted tags."""
        photos, tags = wanted.nonzero()
        width = wanted.shape[1]
        offered = np.arange(len(self.tags))[:, None] * width + self.tags
        return np.isin(offered, photos.astype(np.int64) * width + tags) & (self.scores > 0)


def ranking_of(scores: Array, depth: int) -> Ranking:
    """Ties fall by a fixed shuffle, since the order of the columns may tell which came first."""
    shuffle = np.random.default_rng(0).permutation(scores.shape[1])
    tags = shuffle[np.argsort(-scores[:, shuffle], axis=1, kind="stable")[:, :depth]]
    return Ranking(tags, np.take_along_axis(scores, tags, axis=1))


def usual_n(wanted: csr_array) -> int:
    """The papers' N: the mean number of tags to find, rounded up."""
    return math.ceil(float(sizes(wanted).mean()))


def at_n(ranking: Ranking, wanted: csr_array, n: int) -> dict[str, float]:
    """AP@N, AR@N and C@N: equations 15 to 17."""
    right = ranking.hits(wanted)[:, :n].sum(axis=1)
    return {
        "ap": float(right.mean() / n),
        "ar": float((right / sizes(wanted)).mean()),
        "c": float((right > 0).mean()),
    }


def wrong_per_found(ranking: Ranking, wanted: csr_array, percent: int) -> float | None:
    """Going down all photos' suggestions by score, until so many of the wanted tags are found.

    None if they never are.
    """
    offered = np.random.default_rng(0).permutation(np.flatnonzero(ranking.scores > 0))
    order = offered[np.argsort(-ranking.scores.ravel()[offered], kind="stable")]
    found_at = np.flatnonzero(ranking.hits(wanted).ravel()[order]) + 1
    needed = math.ceil(sizes(wanted).sum() * percent / 100)
    return float(found_at[needed - 1] / needed - 1) if needed <= len(found_at) else None


class ByTag(NamedTuple):
    """Counts for each tag."""

    wanted: Array
    offered: Array
    right: Array


def by_tag(ranking: Ranking, wanted: csr_array, n: int) -> ByTag:
    """Among each photo's first `n` suggestions."""
    tags, width = ranking.tags[:, :n], wanted.shape[1]
    return ByTag(
        np.bincount(wanted.nonzero()[1], minlength=width),
        np.bincount(tags[ranking.scores[:, :n] > 0], minlength=width),
        np.bincount(tags[ranking.hits(wanted)[:, :n]], minlength=width),
    )
