"""The image view's solver: least squares under an overlapping sparse group lasso (equation 11).

Overlapping groups have no closed proximal step, and plain coordinate descent sticks where a whole
group is zero. So each ‖g‖ is smoothed to √(‖g‖² + ε²) and bounded from above by a parabola that
touches it at the current α, while ε shrinks from sweep to sweep.
"""

import math

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.compiled import kernel
from tagger_app.completion.parameters import CERTAIN_WEIGHT

_FIRST_EPSILON = 0.03
_LAST_EPSILON = 1e-6
_EPSILON_DECAY = 0.6
_SMOOTHING_RESIDUE = 1e-5  # smaller weights are zero but for ε, and equation 10 would magnify them
_TOLERANCE = 1e-9  # a sweep's progress, relative to ‖y‖²
_MAX_SWEEPS = 20_000


@kernel
def find_groups(
    neighbours: Array, spans: Array, tags: Array, values: Array, n_tags: int
) -> tuple[Array, Array, Array]:
    """One group for each tag that a neighbour has.

    Neighbour j is in `groups[first[j]:first[j + 1]]`, and group g stands for tag `tag_of[g]`.
    """
    entries = 0
    for row in neighbours:
        entries += spans[row, 1] - spans[row, 0]
    first, groups = np.zeros(len(neighbours) + 1, np.int64), np.zeros(entries, np.int64)
    tag_of, seen_as = np.zeros(entries, np.int64), np.zeros(n_tags, np.int64)
    n_groups = at = 0
    for j in range(len(neighbours)):
        for entry in range(spans[neighbours[j], 0], spans[neighbours[j], 1]):
            if values[entry] > 0:
                tag = tags[entry]
                if not seen_as[tag]:
                    tag_of[n_groups] = tag
                    n_groups += 1
                    seen_as[tag] = n_groups
                groups[at] = seen_as[tag] - 1
                at += 1
        first[j + 1] = at
    return first, groups, tag_of[:n_groups]


@kernel
def add_tag_terms(
    gram: Array, states: Array, first: Array, groups: Array, tag_of: Array, mu: float, omega: float
) -> None:
    """Add the terms of μ and ω to `gram`, for a photo with this dense row of `states`.

    `gram` holds the inner products among the columns of X₁ and, last, y₁.
    """
    k = len(first) - 1
    own_tags = 0
    for state in states:
        own_tags += state > 0
    gram[k, k] += mu * CERTAIN_WEIGHT * own_tags

    weighted, s = np.zeros((len(tag_of), k), np.float32), np.zeros(k, np.float32)  # μW²T̂ and s
    for j in range(k):
        shared = 0
        for at in range(first[j], first[j + 1]):
            state = states[tag_of[groups[at]]]
            weighted[groups[at], j] = mu * CERTAIN_WEIGHT if state else mu
            shared += state > 0
        if shared:
            gram[k, j] += mu * CERTAIN_WEIGHT * shared
            s[j] = shared / math.sqrt(own_tags * (first[j + 1] - first[j]))
    for j in range(k):
        for at in range(first[j], first[j + 1]):
            group = groups[at]
            for i in range(k):
                gram[j, i] += weighted[group, i]
        diversity = np.float32(omega) * s[j]
        for i in range(k):
            gram[j, i] += diversity * s[i]


@kernel
def descend(
    gram: Array, first: Array, groups: Array, tag_of: Array, lam: float, alpha: Array, t1: Array
) -> None:
    """Minimise by coordinate descent into `alpha`, and add T̂α to `t1`. Both start at zero."""
    k = len(first) - 1
    correlation = np.zeros(k, np.float32)  # Xᵀ(y − Xα)
    for j in range(k):
        correlation[j] = gram[k, j]
    stiffness = np.zeros(len(tag_of), np.float32)  # the curvature of each group's parabola
    threshold = np.float32(lam / 2)

    epsilon = _FIRST_EPSILON
    for _ in range(_MAX_SWEEPS):
        for g in range(len(stiffness)):
            stiffness[g] = epsilon * epsilon
        for j in range(k):
            if alpha[j] != 0:
                for at in range(first[j], first[j + 1]):
                    stiffness[groups[at]] += alpha[j] * alpha[j]
        for g in range(len(stiffness)):
            stiffness[g] = threshold / math.sqrt(stiffness[g])

        progress = 0.0
        for j in range(k):
            pull = correlation[j] + gram[j, j] * alpha[j]
            excess = abs(pull) - threshold
            if excess <= 0 and alpha[j] == 0:
                continue
            curvature = gram[j, j]
            for at in range(first[j], first[j + 1]):
                curvature += stiffness[groups[at]]
            weight = math.copysign(excess, pull) / curvature if excess > 0 else np.float32(0)
            step, alpha[j] = weight - alpha[j], weight
            progress += curvature * step * step
            for i in range(k):
                correlation[i] -= step * gram[j, i]

        # A group pinned at zero is slow to come back, so ε shrinks only once a sweep gains less
        # than the λε that smoothing costs anyway.
        if progress <= lam * epsilon + _TOLERANCE * gram[k, k]:
            if epsilon < _LAST_EPSILON:
                break
            epsilon *= _EPSILON_DECAY

    for j in range(k):
        if abs(alpha[j]) < _SMOOTHING_RESIDUE:
            alpha[j] = 0
        for at in range(first[j], first[j + 1]):
            t1[tag_of[groups[at]]] += alpha[j]
