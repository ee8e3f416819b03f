"""Tag completion by dual-view linear sparse reconstructions.

Lin, Ding, Hu, Lin and Ge, Computer Vision and Image Understanding 124, 2014. Section and equation
numbers in this package are that paper's.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows
from tagger_app.completion.combination import combine, confidence
from tagger_app.completion.image_view import ImageView
from tagger_app.completion.neighbours import Neighbours
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.completion.tag_view import TagView
from tagger_app.completion.tagging import TaggingMatrix

NOT_A_CANDIDATE = -1.0


class Dlsr:
    """Scores the tags that photos may be missing. Use it from one thread at a time.

    The model takes over `tagging`: change it through `update` only. `features` holds a row of unit
    length for each photo, or of zeros for a photo that has none yet.
    """

    def __init__(
        self,
        tagging: TaggingMatrix,
        features: ArrayLike | None = None,
        parameters: DlsrParameters = DEFAULTS,
        variant: str = "dlsr",
    ) -> None:
        self.tagging = tagging
        self.parameters = parameters.for_variant(variant)
        self.index = Neighbours()
        self.image_view = ImageView(tagging, self.index, self.parameters)
        self.tag_view = TagView(tagging, self.parameters)
        if features is not None:
            self.set_features(np.arange(tagging.shape[0]), features)

    def update(self, rows: ArrayLike, states: Any) -> None:
        """Replace these photos' states. New rows and further tags make the matrix grow."""
        self.tag_view.update(rows, states)

    def settle(self, limit: int | None = None) -> bool:
        """Solve at most `limit` pending columns of B ahead of scoring. True if none is left."""
        return self.tag_view.settle(limit)

    def set_features(self, rows: ArrayLike, features: ArrayLike) -> None:
        """Until it has features, a photo gets the tag view alone and is nobody's neighbour."""
        self.index.set_features(rows, features)
        self.tagging.grow(as_rows(rows).max(initial=-1) + 1, 0)

    def scores(self, rows: ArrayLike) -> Array:
        """Transductive: a float32 confidence in 0..1 for each of these photos and each tag.

        Present and rejected pairs, and tags that no photo has, get `NOT_A_CANDIDATE`.
        """
        return self._scores(self.index.features_of(rows), self.tagging.states(rows), rows)

    def scores_for(self, features: ArrayLike | None, states: Any) -> Array:
        """Inductive: like `scores`, for photos outside the matrix, which stays as it is."""
        return self._scores(features, self.tagging.aligned(states), None)

    def _scores(self, features: ArrayLike | None, states: Any, exclude: ArrayLike | None) -> Array:
        delta = self.parameters.delta
        scores = np.full(states.shape, NOT_A_CANDIDATE, np.float32)
        in_use = np.flatnonzero(self.tagging.counts)
        if not len(in_use):
            return scores

        t1 = t2 = np.zeros(states.shape, np.float32)
        if delta > 0 and features is not None:
            t1 = self.image_view.reconstruct(features, states, exclude).t1
        if delta < 1:
            t2 = self.tag_view.t2(states)
        scores[:, in_use] = confidence(combine(t1.take(in_use, 1), t2.take(in_use, 1), delta))
        scores[states.nonzero()] = NOT_A_CANDIDATE
        return scores
