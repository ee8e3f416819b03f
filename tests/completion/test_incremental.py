"""After any sequence of edits, the model equals one built afresh."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.tagging import TaggingMatrix
from tests.completion.oracles import themed_library

PHOTOS, TAGS = 40, 8
GESTURES = ["accept", "reject", "remove", "new tag", "duplicate", "rename", "empty", "undo"]

edits = st.tuples(
    st.sampled_from(GESTURES),
    st.lists(st.integers(0, PHOTOS - 1), min_size=1, max_size=6),
    st.integers(0, 99),
    st.sampled_from([None, None, 0, 2]),
)


def edited(states, gesture, rows, tag):
    adds_a_tag = gesture in ("new tag", "duplicate", "rename")
    tag %= states.shape[1]
    states = np.pad(states, [(0, 0), (0, int(adds_a_tag))])
    match gesture:
        case "accept":
            states[rows, tag] = 1
        case "reject":
            states[rows, tag] = -1
        case "remove":
            states[rows, states[rows].argmax(axis=1)] = -1
        case "new tag":
            states[rows, -1] = 1
        case "duplicate":
            states[:, -1] = states[:, tag]
        case "rename":
            states[:, [tag, -1]] = states[:, [-1, tag]]
        case "empty":
            states[:, tag] = 0
    return states


@given(st.integers(0, 1000), st.lists(edits, min_size=1, max_size=12))
def test_any_edits_give_a_fresh_solves_result(seed, sequence):
    features, states = themed_library(PHOTOS, TAGS, seed)
    model = Dlsr(TaggingMatrix.from_states(states), features)
    model.settle()
    history = []
    for gesture, rows, tag, settle_limit in sequence:
        if gesture == "undo":
            new = history.pop() if history else states
        else:
            history.append(states)
            new = edited(states, gesture, rows, tag)
        width = max(states.shape[1], new.shape[1])
        old, states = (np.pad(each, [(0, 0), (0, width - each.shape[1])]) for each in (states, new))
        changed = np.flatnonzero((old != states).any(axis=1))
        model.update(changed, csr_array(states[changed]))
        model.settle(settle_limit)

    fresh = Dlsr(TaggingMatrix.from_states(states), features)
    everyone = range(PHOTOS)
    np.testing.assert_allclose(model.scores(everyone), fresh.scores(everyone), atol=1e-5)
    assert model.tag_view.objectives() == pytest.approx(fresh.tag_view.objectives(), 1e-7)
    np.testing.assert_allclose(model.tag_view.B.toarray(), fresh.tag_view.B.toarray(), atol=2e-3)
