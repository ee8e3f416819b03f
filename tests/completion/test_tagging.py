import numpy as np
import pytest
from scipy.sparse import csr_array

from tagger_app.completion.tagging import TaggingMatrix


def test_follows_a_dense_table_through_edits_and_growth():
    rng = np.random.default_rng(0)
    tagging, dense = TaggingMatrix(), np.zeros((0, 0), np.int8)
    for step in range(120):
        rows = rng.choice(5 + step // 4, rng.integers(4), replace=False)
        new = rng.integers(-1, 2, (len(rows), 2 + step // 10))
        photos = max(len(dense), rows.max(initial=-1) + 1)
        dense = np.pad(dense, [(0, photos - len(dense)), (0, new.shape[1] - dense.shape[1])])
        assert np.array_equal(tagging.replace(rows, csr_array(new)).toarray(), dense[rows])
        dense[rows] = new
        assert np.array_equal(tagging.states().toarray(), dense)
        assert np.array_equal(tagging.counts, (dense > 0).sum(axis=0))
        assert np.array_equal(tagging.tagged, (dense > 0).any(axis=1))


def test_lists_a_rows_tags_by_state():
    tagging = TaggingMatrix.from_states([[0, 0, 0, 0], [1, -1, 0, 1]])
    assert tagging.present(1).tolist() == [0, 3]
    assert tagging.rejected(1).tolist() == [1]
    assert tagging.present(0).tolist() == []
    assert tagging.states([1]).dtype == np.int8


def test_a_copy_is_independent():
    tagging = TaggingMatrix.from_states([[1, 0]])
    tagging.copy().replace([0], [[0, 1]])
    assert tagging.present(0).tolist() == [0]
    assert tagging.counts.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("rows", "states", "cause"),
    [
        ([0], [[2, 0]], "a state must be"),
        ([0], [[0.5, 0]], "a state must be"),
        ([0], [1, 0], "table"),
        ([0, 0], [[1, 0], [0, 1]], "named once"),
        ([0, 1], [[1, 0]], "one row of states"),
        ([-1], [[1, 0]], "negative"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(rows, states, cause):
    tagging = TaggingMatrix.from_states([[0, 1]])
    with pytest.raises(ValueError, match=cause):
        tagging.replace(rows, states)
    assert tagging.states().toarray().tolist() == [[0, 1]]
