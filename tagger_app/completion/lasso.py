"""The tag view's solver: one column of B (equation 13), from counts.

With C = RᵀR, and Rₕ the photos that have or reject tag h, the Gram matrix is
G = C + (e² − 1)·RₕᵀRₕ and the linear term is e²·C[h]. G is built only over a working set of tags,
which is renewed until every tag meets the optimality conditions.
"""

import math

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.compiled import kernel, subroutine
from tagger_app.completion.parameters import CERTAIN_WEIGHT

_TOLERANCE = 1e-10  # of a coordinate's distance from its own optimum
_NEARLY_ACTIVE = 0.7  # tags this close to the threshold join the working set, to save a round
_SWEEPS_A_ROUND = 4
_STEPS_A_TAG = 10  # of conjugate gradients, which without rounding would need one
_MAX_ROUNDS = 200


@kernel
def reconstruct_tag(
    h: int,
    photos: Array,
    spans: Array,
    tags: Array,
    values: Array,
    counts: Array,
    xi: float,
    ridge: float,
    beta: Array,
) -> bool:
    """Move the dense `beta` to tag h's optimum, and tell whether it was not there already.

    `photos` are the rows of Rₕ, and `counts` is C. `ridge` is relative to G's diagonal.
    """
    n = len(beta)
    correlation, diagonal = np.zeros(n, np.float64), np.zeros(n, np.float64)
    working, place = np.zeros(n, np.int64), np.zeros(n, np.int64)
    held = np.zeros(n, np.int64)
    for attempt in range(_MAX_ROUNDS):
        # The correlation of each tag with the weighted residual: e²·C[h] − Gβ.
        for j in range(n):
            correlation[j] = CERTAIN_WEIGHT * counts[h, j]
        for i in range(n):
            weight = beta[i]
            if weight != 0:
                diagonal[i] = counts[i, i] + (CERTAIN_WEIGHT - 1) * counts[h, i]
                correlation[i] -= ridge * diagonal[i] * weight
                for j in range(n):
                    correlation[j] -= weight * counts[i, j]
        for row in photos:
            fitted = 0.0
            for entry in range(spans[row, 0], spans[row, 1]):
                if values[entry] > 0:
                    fitted += beta[tags[entry]]
            for entry in range(spans[row, 0], spans[row, 1]):
                if values[entry] > 0:
                    correlation[tags[entry]] -= (CERTAIN_WEIGHT - 1) * fitted

        size, optimal = 0, True
        for j in range(n):
            place[j] = -1
            if j != h and (beta[j] != 0 or abs(correlation[j]) > _NEARLY_ACTIVE * xi / 2):
                diagonal[j] = counts[j, j] + (CERTAIN_WEIGHT - 1) * counts[h, j]
                # Laxer than `_minimise`, to allow for rounding. An emptied tag never passes.
                if _violation(beta[j], correlation[j], xi) >= 10 * _TOLERANCE * diagonal[j]:
                    optimal = False
                working[size], place[j] = j, size
                size += 1
        if optimal:
            return attempt > 0

        gram = np.zeros((size, size), np.float64)
        part, pull = np.zeros(size, np.float64), np.zeros(size, np.float64)
        for a in range(size):
            i = working[a]
            part[a], pull[a] = beta[i], correlation[i]
            for b in range(size):
                gram[a, b] = counts[i, working[b]]
            gram[a, a] += ridge * diagonal[i]
        for row in photos:
            many = 0
            for entry in range(spans[row, 0], spans[row, 1]):
                if values[entry] > 0 and place[tags[entry]] >= 0:
                    held[many] = place[tags[entry]]
                    many += 1
            for a in range(many):
                for b in range(many):
                    gram[held[a], held[b]] += CERTAIN_WEIGHT - 1

        _minimise(gram, part, pull, xi)
        for a in range(size):
            beta[working[a]] = part[a]
    return True


@subroutine
def _violation(weight: float, correlation: float, xi: float) -> float:
    """How far one coordinate is from the lasso's optimality condition."""
    if weight == 0:
        return abs(correlation) - xi / 2
    return abs(correlation - math.copysign(xi / 2, weight))


@subroutine
def _minimise(gram: Array, beta: Array, correlation: Array, xi: float) -> None:
    """Coordinate descent finds the signs, and conjugate gradients finish where it would crawl."""
    n = len(beta)
    for _ in range(_MAX_ROUNDS):
        for _ in range(_SWEEPS_A_ROUND):
            for j in range(n):
                pull = correlation[j] + gram[j, j] * beta[j]
                excess = abs(pull) - xi / 2
                weight = math.copysign(excess, pull) / gram[j, j] if excess > 0 else 0.0
                step, beta[j] = weight - beta[j], weight
                if step != 0:
                    for i in range(n):
                        correlation[i] -= step * gram[j, i]
        _follow_conjugate_gradients(gram, beta, correlation, xi)
        optimal = True
        for j in range(n):
            if _violation(beta[j], correlation[j], xi) > _TOLERANCE * gram[j, j]:
                optimal = False
        if optimal:
            return


@subroutine
def _follow_conjugate_gradients(gram: Array, beta: Array, correlation: Array, xi: float) -> None:
    """Minimise over the non-zero weights, where Ψ is quadratic, until one meets the kink at 0."""
    n = len(beta)
    scaled, direction = np.zeros(n, np.float64), np.zeros(n, np.float64)
    change = np.zeros(n, np.float64)
    previous = math.inf
    for _ in range(_STEPS_A_TAG * n):
        norm, converged = 0.0, True
        for j in range(n):
            change[j] = 0
            if beta[j] != 0:
                residual = correlation[j] - math.copysign(xi / 2, beta[j])
                scaled[j] = residual / gram[j, j]
                norm += residual * scaled[j]
                if abs(scaled[j]) > _TOLERANCE / 2:
                    converged = False
        if converged:
            return
        for j in range(n):
            if beta[j] != 0:
                along = direction[j] = scaled[j] + norm / previous * direction[j]
                for i in range(n):
                    change[i] += along * gram[j, i]
        curvature = 0.0
        for j in range(n):
            curvature += direction[j] * change[j]

        step, blocker, previous = norm / curvature, -1, norm
        for j in range(n):
            if xi > 0 and beta[j] != 0 and beta[j] * (beta[j] + step * direction[j]) <= 0:
                step, blocker = -beta[j] / direction[j], j
        for j in range(n):
            beta[j] += step * direction[j]
            correlation[j] -= step * change[j]
        if blocker >= 0:
            beta[blocker] = 0
            return
