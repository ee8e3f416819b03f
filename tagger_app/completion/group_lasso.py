"""The image view's solver: least squares under an overlapping sparse group lasso (equation 11).

Overlapping groups have no closed proximal step, and plain coordinate descent sticks where a whole
group is zero. So each ‖g‖ is smoothed to √(‖g‖² + ε²), bounded from above by a parabola that
touches it at the current α, and ε shrinks from sweep to sweep.

Kernels here and in `lasso` use plain loops, because array expressions take seconds to compile.
"""

import math

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.compiled import kernel, subroutine
from tagger_app.completion.parameters import CERTAIN_WEIGHT

_FIRST_EPSILON = 0.03
_LAST_EPSILON = 1e-6
_EPSILON_DECAY = 0.8
_TOLERANCE = 1e-7  # of a sweep's progress, relative to ‖y‖²
_MAX_SWEEPS = 2000


@kernel
def reconstruct_photo(
    f: Array,
    states: Array,
    neighbours: Array,
    features: Array,
    spans: Array,
    tags: Array,
    values: Array,
    scale: float,
    mu: float,
    omega: float,
    lam: float,
    alpha: Array,
    t1: Array,
) -> None:
    """Fill in `alpha` and `t1`, both zero on entry, for features `f` and a dense row of `states`."""
    k, width = len(neighbours), len(f)

    # One group for each tag that a neighbour has. Neighbour j is in groups[first[j]:first[j + 1]].
    entries = 0
    for row in neighbours:
        entries += spans[row, 1] - spans[row, 0]
    first, groups = np.zeros(k + 1, np.int64), np.zeros(entries, np.int64)
    tag_of, number_of = np.zeros(entries, np.int64), np.zeros(len(states), np.int64)
    n_groups = at = 0
    for j in range(k):
        for entry in range(spans[neighbours[j], 0], spans[neighbours[j], 1]):
            if values[entry] > 0:
                tag = tags[entry]
                if number_of[tag] == 0:
                    tag_of[n_groups] = tag
                    n_groups += 1
                    number_of[tag] = n_groups
                groups[at] = number_of[tag] - 1
                at += 1
        first[j + 1] = at

    own_tags = 0
    for state in states:
        own_tags += state > 0

    # Row j of x is column j of the paper's X₁, and its last row is y₁.
    x = np.zeros((k + 1, width + n_groups + 1), np.float32)
    for d in range(width):
        x[k, d] = scale * f[d]
    for j in range(k):
        column, source = x[j], features[neighbours[j]]
        for d in range(width):
            column[d] = np.float32(scale) * source[d]
        shared = 0
        for at in range(first[j], first[j + 1]):
            state = states[tag_of[groups[at]]]
            weight = math.sqrt(mu * CERTAIN_WEIGHT if state else mu)
            column[width + groups[at]] = weight
            if state > 0:
                x[k, width + groups[at]] = weight
                shared += 1
        if shared:
            cosine = shared / math.sqrt(own_tags * (first[j + 1] - first[j]))
            column[width + n_groups] = math.sqrt(omega) * cosine

    _descend(x, first, groups, n_groups, lam, alpha)
    for j in range(k):
        for at in range(first[j], first[j + 1]):
            t1[tag_of[groups[at]]] += alpha[j]


@subroutine
def _descend(
    x: Array, first: Array, groups: Array, n_groups: int, lam: float, alpha: Array
) -> None:
    k = len(x) - 1
    diagonal, correlation = np.zeros(k, np.float32), np.zeros(k, np.float32)  # XᵀX, Xᵀ(y − Xα)
    for j in range(k):
        diagonal[j], correlation[j] = _dot(x[j], x[j]), _dot(x[j], x[k])
    enough = _TOLERANCE * _dot(x[k], x[k])
    # Many neighbours never get a weight, so a row of XᵀX is computed when first needed.
    gram, has_row = np.zeros((k, k), np.float32), np.zeros(k, np.int64)
    stiffness = np.zeros(n_groups, np.float32)

    epsilon = _FIRST_EPSILON
    for _ in range(_MAX_SWEEPS):
        for g in range(n_groups):
            stiffness[g] = epsilon * epsilon
        for j in range(k):
            if alpha[j] != 0:
                for at in range(first[j], first[j + 1]):
                    stiffness[groups[at]] += alpha[j] * alpha[j]
        for g in range(n_groups):
            stiffness[g] = np.float32(lam / 2) / math.sqrt(stiffness[g])

        progress = 0.0
        for j in range(k):
            pull = correlation[j] + diagonal[j] * alpha[j]
            excess = abs(pull) - lam / 2
            if excess <= 0 and alpha[j] == 0:
                continue
            curvature = diagonal[j]
            for at in range(first[j], first[j + 1]):
                curvature += stiffness[groups[at]]
            weight = np.float32(math.copysign(excess, pull) / curvature if excess > 0 else 0.0)
            step = weight - alpha[j]
            alpha[j] = weight
            progress += curvature * step * step
            if not has_row[j]:
                for i in range(k):
                    gram[j, i] = gram[i, j] if has_row[i] else _dot(x[j], x[i])
                has_row[j] = 1
            for i in range(k):
                correlation[i] -= step * gram[j, i]

        if epsilon > _LAST_EPSILON:
            epsilon *= _EPSILON_DECAY
        elif progress <= enough:
            break


@subroutine
def _dot(a: Array, b: Array) -> np.float32:
    total = np.float32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total
