from dataclasses import replace

import cvxpy as cp
import numpy as np
import pytest

from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.neighbours import NOBODY
from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.tagging import TaggingMatrix
from tests.completion.oracles import equation_11, themed_library, theta


def view_of(features, states, parameters=DEFAULTS):
    return Dlsr(TaggingMatrix.from_states(states), features, parameters).image_view


def cvxpy_optimum(X, y, groups, lam):
    alpha = cp.Variable(X.shape[1])
    penalty = cp.norm1(alpha) + sum(cp.norm2(alpha[np.flatnonzero(group)]) for group in groups)
    return cp.Problem(cp.Minimize(cp.sum_squares(X @ alpha - y) + lam * penalty)).solve(cp.CLARABEL)


@pytest.mark.parametrize(
    ("photos", "changes"),
    [
        (300, {}),
        (40, {}),
        (3, {}),
        (80, {"mu": 0}),
        (80, {"omega": 0}),
        (80, {"feature_scale": 0}),
        (80, {"lam": 0, "neighbours": 20}),
        (80, {"lam": 0.125, "mu": 8, "omega": 8}),
        (80, {"lam": 8}),
    ],
    ids=str,
)
def test_reaches_the_optimum_of_equation_6(photos, changes):
    parameters = replace(DEFAULTS, **changes)
    features, states = themed_library(photos, 20)
    states[0, :3] = [1, -1, -1]
    states[1] = 0
    states[2, 0] = 1
    view = view_of(features, states, parameters)
    result = view.reconstruct_rows(range(3))
    reported = view.objectives(features[:3], states[:3], result)

    for row in range(3):
        real = result.neighbours[row] != NOBODY
        nearest, alpha = result.neighbours[row, real], result.alpha[row, real]
        problem = equation_11(
            features[row], states[row], features[nearest], states[nearest], parameters
        )
        reached = theta(*problem, parameters.lam, alpha)
        assert reached == pytest.approx(cvxpy_optimum(*problem, parameters.lam), 1e-3, 1e-7)
        assert reported[row] == pytest.approx(reached, 1e-5)
        assert result.t1[row] == pytest.approx(alpha @ (states[nearest] > 0), abs=1e-5)


def test_neighbours_are_the_nearest_other_photos_with_tags_and_features():
    features, states = themed_library(150, 10)
    features[5::7] = 0
    described = features.any(axis=1)
    view = view_of(features, states, replace(DEFAULTS, neighbours=12))
    found = view.reconstruct_rows(range(150)).neighbours

    similarity = np.where(described & (states > 0).any(axis=1), features @ features.T, -np.inf)
    np.fill_diagonal(similarity, -np.inf)
    assert np.array_equal(found[described], np.argsort(-similarity)[described, :12])
    assert (found[~described] == NOBODY).all()


def test_identical_photos_are_taken_in_row_order():
    view = view_of(np.ones((6, 1)), np.ones((6, 1)), replace(DEFAULTS, neighbours=3))
    assert view.reconstruct_rows([1, 5]).neighbours.tolist() == [[0, 2, 3], [0, 1, 2]]


def test_an_optimum_of_zero_is_exactly_zero():
    features, states = themed_library(80, 20)
    result = view_of(features, states, replace(DEFAULTS, lam=14)).reconstruct_rows(range(80))
    assert not result.t1[(states > 0).sum(axis=1) <= 2].any()
