from dataclasses import replace

import numpy as np
import pytest

from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.tag_view import TagView
from tagger_app.completion.tagging import TaggingMatrix
from tests.completion.oracles import lasso_loop, themed_library


def view_of(states, xi=DEFAULTS.xi):
    return TagView(TaggingMatrix.from_states(states), replace(DEFAULTS, xi=xi))


@pytest.mark.parametrize("xi", [0.125, 4, 30])
def test_equals_scikit_learns_lasso(xi):
    _, states = themed_library(300, 25)
    B = lasso_loop(states, xi, tol=1e-12, max_iter=100_000)
    view = view_of(states, xi)
    R = states > 0
    psi = ((np.exp(np.abs(states), dtype=float) * (R - R @ B)) ** 2).sum(0) + xi * abs(B).sum(0)
    assert view.B.toarray() == pytest.approx(B, abs=1e-5)
    assert view.t2(states) == pytest.approx(R @ B, abs=1e-5)
    assert view.objectives() == pytest.approx(psi)


def test_without_a_penalty_it_is_least_squares():
    _, states = themed_library(200, 12)
    view = view_of(states, xi=0)
    view.settle()
    states[:, 1] = 0
    view.update(range(200), states)
    R, W = states > 0, np.where(states[:, 0], np.e, 1)
    expected = np.linalg.lstsq(W[:, None] * R[:, 1:], W * R[:, 0])[0]
    assert view.B.toarray()[1:, 0] == pytest.approx(expected, abs=1e-5)


def test_tags_that_always_occur_together_share_their_weight_whatever_came_first():
    states = np.zeros((20, 3), np.int8)
    states[:10, :2] = 1
    view = view_of(states)
    view.settle()
    states[:10, 2] = 1
    view.update(range(20), states)
    assert view.B[1, 0] > 0.4
    assert view.B[1, 0] == pytest.approx(view.B[2, 0], abs=1e-3)


def test_a_rejection_lowers_the_weight_and_reopens_one_column():
    view = view_of([[1, 1]] * 5 + [[1, 0]] * 5)
    before = view.B[0, 1]
    view.update([9], [[1, -1]])
    assert not view.settle(limit=0)
    assert view.settle(limit=1)
    assert view.B[0, 1] < before


def test_settles_in_steps():
    view = view_of(themed_library(100, 10)[1])
    assert [view.settle(limit=4) for _ in range(3)] == [False, False, True]
