"""LSR (Lin and others, 2013), which DLSR grew from: no diversity term, and no ZMUV."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.image_view import ImageView
from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.refitted import Photos, Refitted
from tagger_app.completion.tag_view import TagView

_PARAMETERS = replace(DEFAULTS, omega=0)
_KNEE = 0.01


class Lsr(Refitted):
    def _fit(self, held: csr_array) -> None:
        self._tag_view = TagView(self.tagging, _PARAMETERS)

    def _estimates(self, photos: Photos) -> Array:
        t1 = ImageView(self.tagging, self.index, _PARAMETERS).reconstruct(*photos).t1
        t2 = self._tag_view.t2(photos.states)
        mixed = _PARAMETERS.delta * t1 + (1 - _PARAMETERS.delta) * t2
        # The mix may stray from 0..1. This bends it back and keeps its order.
        return np.asarray(np.tanh((mixed + np.hypot(mixed, _KNEE)) / 2))
