"""LSR (Lin and others, 2013), which DLSR grew from: no diversity term, and no ZMUV."""

from dataclasses import replace

from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.image_view import ImageView
from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.refitted import Photos, Refitted, bent_into_range
from tagger_app.completion.tag_view import TagView

_PARAMETERS = replace(DEFAULTS, omega=0)


class Lsr(Refitted):
    def _fit(self, held: csr_array) -> None:
        self._tag_view = TagView(self.tagging, _PARAMETERS)

    def _estimates(self, photos: Photos) -> Array:
        t1 = ImageView(self.tagging, self.index, _PARAMETERS).reconstruct(*photos).t1
        t2 = self._tag_view.t2(photos.states)
        return bent_into_range(_PARAMETERS.delta * t1 + (1 - _PARAMETERS.delta) * t2)
