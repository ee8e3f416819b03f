"""Gathers the evidence of every view for a photo, from the library without that photo."""

import math
from copy import copy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows, largest
from tagger_app.completion.compiled import kernel
from tagger_app.completion.events import Events, event_evidence
from tagger_app.completion.image_view import ImageView
from tagger_app.completion.linear_view import LinearView
from tagger_app.completion.local_ridge import Neighbourhood, Pool, agreements, predict
from tagger_app.completion.names import NameMatch
from tagger_app.completion.neighbours import Neighbours
from tagger_app.completion.signals import PLANE, SIGNALS, Evidence, compress
from tagger_app.completion.tag_view import TagView
from tagger_app.completion.tagging import TaggingMatrix, presence

PHOTOS_A_CHUNK = 64

_POOL = 2048
_ROWS_A_BLOCK = 4096  # bounds the memory that a bulk edit takes
_NEIGHBOURHOODS = {
    "looks": Neighbourhood(96, 0.0, 0.0, 1.0, 1.0, 20.0),
    "joint": Neighbourhood(96, 0.2, 0.0, 0.5, 0.7, 12.0),
    "tags": Neighbourhood(96, 1.0, 0.3, 0.1, 1.0, 5.0),
}
_SMOOTHING = 3  # imaginary photos at the base rate, in every conditional frequency
_UNSEEN_PHOTOS = 20  # keeps the base rates of a library's first tags below 1
_ESTABLISHED = 200  # among fewer tagged photos, every tag has few, and none stands out as new
_LOOK_ALIKES = 32
_LAGGING_ROWS = 64
_PAIRS_SETTLED_AT_ONCE = 2_000_000
_TAG_RIDGE = 0.02  # small libraries are full of tags that coincide, where a pure lasso crawls


class Views:
    """Takes over `tagging`: change it through `update` only."""

    def __init__(self, tagging: TaggingMatrix) -> None:
        self.tag_view = TagView(tagging, ridge=_TAG_RIDGE)
        self.index = Neighbours()
        self.events = Events()
        self.names = NameMatch()
        self._unsettled_rows = _LAGGING_ROWS + 1
        self.linear_view = LinearView()
        self.hurried = False  # someone is waiting, and B is settled between their questions

    @property
    def tagging(self) -> TaggingMatrix:
        return self.tag_view.tagging

    @property
    def image_view(self) -> ImageView:
        return ImageView(self.tagging, self.index, self.tag_view.parameters)

    def snapshot(self) -> "Views":
        """A copy that another thread may read while this one changes."""
        twin = copy(self)
        twin.tag_view, twin.index = self.tag_view.copy(), self.index.snapshot()
        twin.events, twin.names = self.events.snapshot(), self.names.snapshot()
        twin.linear_view = self.linear_view.copy()
        return twin

    def update(self, rows: ArrayLike, states: Any) -> None:
        self.tagging.grow(as_rows(rows).max(initial=-1) + 1, 0)
        old = presence(self.tagging.states(rows))
        self.tag_view.update(rows, states)
        # In a small library, a few rows are a large part.
        self._unsettled_rows += old.shape[0] * (1 + 1000 // (self.tagging.shape[0] + 1))
        old.resize(old.shape[0], self.tagging.shape[1])
        rows, new = as_rows(rows), presence(self.tagging.states(rows))
        for start in range(0, len(rows), _ROWS_A_BLOCK):
            block = slice(start, start + _ROWS_A_BLOCK)
            self.linear_view.retag(self.index.features_of(rows[block]), old[block], new[block])

    def set_features(self, rows: ArrayLike, features: ArrayLike) -> None:
        self.tagging.grow(as_rows(rows).max(initial=-1) + 1, 0)
        old = self.index.features_of(rows)
        self.index.set_features(rows, features, self.tagging.shape[0])
        held = presence(self.tagging.states(rows))
        nothing = csr_array(held.shape, dtype=held.dtype)
        self.linear_view.retag(old, held, nothing)
        self.linear_view.retag(self.index.features_of(rows), nothing, held)

    def forget_features(self) -> None:
        self.index, self.names = Neighbours(), NameMatch()
        self.linear_view = LinearView()

    @property
    def is_nearly_settled(self) -> bool:
        return self._unsettled_rows <= _LAGGING_ROWS

    def recent_B(self) -> csr_array:
        """B, settled unless it only lags by a few edits, which would not be worth the wait."""
        if self.hurried and math.prod(self.tagging.shape) > _PAIRS_SETTLED_AT_ONCE:
            return self.tag_view.assembled
        if not self.is_nearly_settled:
            self.settle()
        return self.tag_view.latest()

    def settle(self, limit: int | None = None) -> bool:
        if settled := self.tag_view.settle(limit):
            self._unsettled_rows = 0
            self.tag_view.latest()
        return settled

    def evidence(self, rows: Array, states: Array, B: csr_array) -> Evidence:
        """For these photos if they had these dense states. What they do have counts for nothing."""
        tagging = self.tagging
        stored = (tagging.states(rows).toarray() > 0).astype(np.float32)
        uses = tagging.counts.astype(np.float32) - stored
        others = (tagging.tagged.sum() - tagging.tagged[rows, None]).astype(np.float32)
        base_rates = (uses + 0.5) / (others + _UNSEEN_PHOTOS)
        own, is_open = states > 0, (states == 0) & (uses > 0)
        planes = np.zeros((len(SIGNALS), *states.shape), np.float32)
        features = self.index.features_of(rows)

        refusal, explained = self._ask_neighbours(
            rows, features, states, -np.log(base_rates), planes
        )
        planes[PLANE["t2"]] = (csr_array(own) @ B).toarray()
        # What the look-alikes leave unexplained goes to the linear view. Together they come close
        # to kernel ridge over the whole library.
        whole, rest = self.linear_view.regression(features, stored, explained)
        planes[PLANE["linear ridge"]] = whole
        planes[PLANE["looks ridge"]] += rest
        planes[PLANE["centroid"]] = 3 * self.linear_view.centroid_cosines(features, stored)
        planes[PLANE["name"]] = self.names.of_photos(rows, states.shape[1])
        newness = np.minimum(others / _ESTABLISHED, 1) ** 2 / np.maximum(uses, 1)
        for name in ("centroid", "name"):
            planes[PLANE[f"new {name}"]] = planes[PLANE[name]] * newness
        for i in np.flatnonzero(own.any(axis=1)):
            self._count_together(own[i], stored[i], uses[i], base_rates[i], planes[:, i])
        events = np.zeros((2, *states.shape), np.float32)
        for at, (name, grouping) in enumerate(self.events.groupings.items()):
            share, belief = event_evidence(
                grouping, self.events.groupings["day"], rows, tagging, base_rates
            )
            planes[PLANE[f"{name} share"]], events[at] = share, share * belief

        planes[PLANE["base rate"]] = np.log(base_rates) / 2 + 2.5
        planes[PLANE["uses"]] = 2 / np.sqrt(uses + 1)
        planes[PLANE["companions"]] = self._companions(stored, uses, others)
        planes[PLANE["own tags"]] = np.log1p(own.sum(axis=1, keepdims=True))
        planes[PLANE["untagged"]] = ~own.any(axis=1, keepdims=True)
        for name in ("t1", "t2", "joint ridge", "tags ridge"):
            planes[PLANE[f"best {name}"]] = (planes[PLANE[name]] * is_open).max(1, keepdims=True)
        for name, plane in PLANE.items():
            planes[plane] = compress(name, planes[plane])
        return Evidence(planes, is_open, events, refusal, base_rates)

    def _ask_neighbours(
        self, rows: Array, features: Array, states: Array, rarity: Array, planes: Array
    ) -> tuple[Array, Array]:
        """Fill the planes of the image view and the regressions.

        Returns the refusals, and each photo's features as its look-alikes predict them.
        """
        tagging, image_view = self.tagging, self.image_view
        entries = (tagging.spans, tagging.tags, tagging.values)
        described = self.index.described(tagging.shape[0])
        distinct, firsts, search_of = np.unique(rows, return_index=True, return_inverse=True)
        pools = list(self.index.around(features[firsts], _POOL, tagging.judged, distinct))
        refusal = np.zeros(states.shape, np.float32)
        explained = np.zeros((len(rows), self.index.width + 1))
        for i, row in enumerate(rows):
            near, cosines = pools[search_of[i]]
            alike = largest(cosines, _LOOK_ALIKES)
            _refuse(near[alike], cosines[alike], *entries, refusal[i])

            tagged = tagging.tagged[near]
            near, cosines = near[tagged], cosines[tagged]
            if not len(near):
                continue
            pool = Pool(near, cosines, agreements(near, *entries, states[i], rarity[i]))
            for name, kind in _NEIGHBOURHOODS.items():
                out = planes[PLANE[f"{name} ridge"] :, i]
                predicted = predict(kind, pool, tagging, self.index, rarity[i], out)
                if name == "looks":
                    explained[i] = predicted
            seen = described[near]
            if described[row] and seen.any():
                nearest = near[seen][largest(cosines[seen], image_view.parameters.neighbours)]
                alpha = np.zeros(len(nearest), np.float32)
                image_view.solve(features[i], states[i], nearest, alpha, planes[PLANE["t1"], i])
        return refusal, explained

    def _companions(self, stored: Array, uses: Array, others: Array) -> Array:
        """Whether each tag is found on photos with many tags or with few."""
        size = stored.sum(axis=1, keepdims=True)
        usual = (uses.sum(axis=1, keepdims=True) + 1) / (others + 1)
        sizes = self.tag_view.companions - stored * size
        return np.asarray(3 * np.log((sizes + _SMOOTHING * usual) / (uses + _SMOOTHING) / usual))

    def _count_together(
        self, own: Array, stored: Array, uses: Array, base_rates: Array, planes: Array
    ) -> None:
        together = self.tag_view.together[own].astype(np.float32) - stored[own, None] * stored
        implied = (together + _SMOOTHING * base_rates) / (uses[own, None] + _SMOOTHING)
        planes[PLANE["mean implied"]] = implied.mean(axis=0)
        planes[PLANE["most implied"]] = implied.max(axis=0)
        planes[PLANE["least implied"]] = implied.min(axis=0)
        planes[PLANE["implying"]] = together.max(axis=0) / (uses + 2)
        overlap = (together / np.sqrt(uses[own, None] + 1)).mean(axis=0)
        planes[PLANE["overlap"]] = overlap / np.sqrt(uses + 1)


@kernel
def _refuse(
    rows: Array, cosines: Array, spans: Array, tags: Array, values: Array, refusal: Array
) -> None:
    """Weigh the look-alikes that reject each tag against those that have it. Closest come first."""
    having = np.zeros(len(refusal), np.float32)
    for i in range(len(rows)):
        weight = np.exp(8 * (cosines[i] - cosines[0]))
        for entry in range(spans[rows[i], 0], spans[rows[i], 1]):
            if values[entry] > 0:
                having[tags[entry]] += weight
            else:
                refusal[tags[entry]] += weight
    for tag in range(len(refusal)):
        if refusal[tag] > 0:
            refusal[tag] = np.log1p(2 * refusal[tag] / (having[tag] + 1))
