"""Finds wrong tags: each present tag is taken away, to see whether the views ask for it back."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows, sigmoid
from tagger_app.completion.compiled import even_size, in_chunks
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.parameters import CERTAIN_WEIGHT
from tagger_app.completion.signals import PLANE, compress
from tagger_app.completion.views import PHOTOS_A_CHUNK

_MOST_LEVERAGE = 0.9


def chances_wrong(model: Fusion, rows: ArrayLike, tags: ArrayLike) -> Array:
    """For each of these present pairs. Those of one photo are quickest side by side."""
    rows, tags = as_rows(rows), as_rows(tags)
    B = model.views.recent_B()
    by_column = B.T.tocsr()
    chances = np.zeros(len(rows), np.float32)

    def judge(chunk: slice) -> None:
        states = model.tagging.states(rows[chunk]).toarray()
        pairs = (np.arange(len(states)), tags[chunk])
        states[pairs] = 0
        evidence = model.views.evidence(rows[chunk], states, B)
        t2 = _t2_unaided(model, by_column[tags[chunk]], states > 0, tags[chunk])
        evidence.signals[PLANE["t2"]][pairs] = compress("t2", t2)
        chances[chunk] = sigmoid(model.outcome.judge.wrong(evidence, pairs))

    in_chunks(judge, len(rows), even_size(len(rows), PHOTOS_A_CHUNK))
    return chances


def _t2_unaided(model: Fusion, columns: csr_array, own: Array, tags: Array) -> Array:
    """B has learnt from the very pair in doubt. Take that out by the pair's leverage."""
    weights = columns.toarray() * own
    together, counts = model.views.tag_view.together[tags], model.tagging.counts
    diagonal = np.maximum(counts + (CERTAIN_WEIGHT - 1) * together, 1)
    leverage = np.minimum(((weights != 0) * CERTAIN_WEIGHT / diagonal).sum(axis=1), _MOST_LEVERAGE)
    t2 = weights.sum(axis=1)
    return np.asarray(np.maximum(1 - (1 - t2) / (1 - leverage), np.minimum(t2, 0)), np.float32)
