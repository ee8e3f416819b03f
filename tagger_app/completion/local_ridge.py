"""Kernel ridge regression among one photo's neighbours, on their looks and their tags.

Nothing is fitted ahead, so an edit counts at once and leaving a photo out is exact.
"""

import math
from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array, largest
from tagger_app.completion.compiled import kernel, subroutine
from tagger_app.completion.group_lasso import find_groups
from tagger_app.completion.neighbours import Neighbours
from tagger_app.completion.tagging import TaggingMatrix

_SHARPNESS = 2.0  # the kernel of looks is exp(sharpness · (cosine − 1))
_MAX_STEPS = 40
_TOLERANCE = 1e-7  # of the squared residual, relative to its start


class Neighbourhood(NamedTuple):
    """The kernel is (looks + looks_floor) · (tags_floor + (1 − tags_floor) · agreement)."""

    size: int
    tag_pull: float  # neighbours are the highest in cosine + tag_pull · agreement
    looks_floor: float
    tags_floor: float
    ridge: float
    vote_sharpness: float


class Pool(NamedTuple):
    """The photos from which one photo's neighbours are drawn."""

    rows: Array
    cosines: Array
    agreements: Array


def predict(
    kind: Neighbourhood,
    pool: Pool,
    tagging: TaggingMatrix,
    index: Neighbours,
    rarity: Array,
    out: Array,
) -> Array:
    """Fill the three zeroed rows of `out` with each tag's regression, vote and nearest holder.

    Returns the same regression of the features, with a constant appended.
    """
    closeness = pool.cosines + np.float32(kind.tag_pull) * pool.agreements
    chosen = largest(closeness, kind.size)
    rows, closeness = pool.rows[chosen], closeness[chosen]
    vectors = index.features_of(rows)
    looks = np.exp(_SHARPNESS * (vectors @ vectors.T - 1)) + kind.looks_floor
    target = np.exp(_SHARPNESS * (pool.cosines[chosen] - 1)) + kind.looks_floor
    target *= kind.tags_floor + (1 - kind.tags_floor) * pool.agreements[chosen]
    groups = find_groups(rows, tagging.spans, tagging.tags, tagging.values, len(rarity))
    weights = _regress(looks, target, *groups, rarity, kind.tags_floor, kind.ridge)
    _spread(weights, closeness, kind.vote_sharpness, *groups, out[0], out[1], out[2])
    return np.append(weights @ vectors, weights.sum())


@kernel
def agreements(
    rows: Array, spans: Array, tags: Array, values: Array, own: Array, rarity: Array
) -> Array:
    """The cosine of each row's tags to the dense states `own`. Squared weights are `rarity`."""
    found = np.zeros(len(rows), np.float32)
    own_length = 0.0
    for tag in range(len(own)):
        if own[tag] > 0:
            own_length += rarity[tag]
    for i in range(len(rows)):
        shared = length = 0.0
        for entry in range(spans[rows[i], 0], spans[rows[i], 1]):
            if values[entry] > 0:
                length += rarity[tags[entry]]
                if own[tags[entry]] > 0:
                    shared += rarity[tags[entry]]
        if shared > 0:
            found[i] = shared / math.sqrt(length * own_length)
    return found


@kernel
def _regress(
    looks: Array,
    target: Array,
    first: Array,
    groups: Array,
    tag_of: Array,
    rarity: Array,
    tags_floor: float,
    ridge: float,
) -> Array:
    """The neighbours' weights. `looks` is overwritten with the whole kernel."""
    k = len(target)
    by_group = np.zeros((len(tag_of), k), np.float32)
    for i in range(k):
        length = 0.0
        for at in range(first[i], first[i + 1]):
            length += rarity[tag_of[groups[at]]]
        for at in range(first[i], first[i + 1]):
            by_group[groups[at], i] = math.sqrt(rarity[tag_of[groups[at]]] / length)
    factor = np.zeros(k, np.float32)
    for i in range(k):
        for j in range(k):
            factor[j] = tags_floor
        for at in range(first[i], first[i + 1]):
            group = groups[at]
            weight = np.float32((1 - tags_floor) * by_group[group, i])
            for j in range(k):
                factor[j] += weight * by_group[group, j]
        for j in range(k):
            looks[i, j] *= factor[j]
        looks[i, i] += ridge
    return _conjugate_gradients(looks, target)


@subroutine
def _conjugate_gradients(matrix: Array, residual: Array) -> Array:
    k = len(residual)
    solution, change = np.zeros(k, np.float32), np.zeros(k, np.float32)
    direction = np.zeros(k, np.float32)
    start = previous = 1.0
    for attempt in range(_MAX_STEPS):
        norm = 0.0
        for i in range(k):
            norm += residual[i] * residual[i]
        if attempt == 0:
            start = norm
        if norm <= _TOLERANCE * start:
            break
        for i in range(k):
            direction[i] = residual[i] + norm / previous * direction[i]
        curvature = 0.0
        for i in range(k):
            total = np.float32(0)
            for j in range(k):
                total += matrix[i, j] * direction[j]
            change[i] = total
            curvature += total * direction[i]
        for i in range(k):
            solution[i] += norm / curvature * direction[i]
            residual[i] -= norm / curvature * change[i]
        previous = norm
    return solution


@kernel
def _spread(
    weights: Array,
    closeness: Array,
    sharpness: float,
    first: Array,
    groups: Array,
    tag_of: Array,
    regression: Array,
    vote: Array,
    nearest: Array,
) -> None:
    """Hand each neighbour's weight to its tags. Neighbours come closest first."""
    k = len(weights)
    total = 0.0
    for i in range(k):
        total += math.exp(sharpness * (closeness[i] - closeness[0]))
    for i in range(k):
        share = math.exp(sharpness * (closeness[i] - closeness[0])) / total
        for at in range(first[i], first[i + 1]):
            tag = tag_of[groups[at]]
            regression[tag] += weights[i]
            vote[tag] += share
            nearest[tag] = max(nearest[tag], closeness[i] - closeness[k - 1])
