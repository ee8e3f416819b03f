"""Finds the photos to ask about for one tag: first a quick guess, and then their scores."""

from collections.abc import Collection, Sequence

import numpy as np

from tagger_app.completion.arrays import Array, as_rows, largest
from tagger_app.completion.candidates import chances_by_name, photos_with, shortlist
from tagger_app.completion.suspects import chances_wrong
from tagger_app.completion.tagging import REJECTED
from tagger_app.domain.records import Doubt
from tagger_app.domain.tags import LEVEL_SEPARATOR, parents
from tagger_app.library import tag_names
from tagger_app.library.follower import Follower
from tagger_app.library.library import Library

# A keyword inside a photo whose sidecar lacks it: as likely forgotten as taken out on purpose.
HIDDEN_KEYWORD_SCORE = 0.5
_SHORTLIST = 192


class Candidates:
    """For the model's thread. A tag that no photo has goes by its name."""

    def __init__(self, library: Library, follower: Follower) -> None:
        self._library = library
        self._catalog = library.catalog
        self._follower = follower

    def guess(
        self, tag: str, doubt: Doubt, among: Collection[int] | None, favoured: Sequence[int] = ()
    ) -> list[int]:
        """The photos worth scoring, the most promising first. The `favoured` lead, if they may."""
        model, column = self._follower.fusion(), self._column(tag)
        asked = self._in_question(tag, doubt, among)
        photos = np.flatnonzero(asked)
        if column is not None:
            photos = shortlist(model, column, photos, _SHORTLIST, against=doubt is Doubt.WRONG)
        else:
            matches = self._by_name(tag, photos)
            photos = photos[largest(matches, min(_SHORTLIST, int((matches > 0).sum())))]
        hiding = self._catalog.readings.hiding(tag) if doubt is Doubt.MISSING else []
        first, second = (
            [p for p in some if p < len(asked) and asked[p]] for some in (favoured, hiding)
        )
        ordered = dict.fromkeys([*first, *second[: _SHORTLIST // 4], *photos.tolist()])
        return list(ordered)[:_SHORTLIST]

    def score(self, tag: str, doubt: Doubt, photos: Sequence[int]) -> dict[int, float]:
        """The chance of the doubt for those of the photos that have any, the highest first."""
        model, column = self._follower.fusion(), self._column(tag)
        rows = np.flatnonzero(self._in_question(tag, doubt, photos))
        if column is None:
            scores = self._by_name(tag, rows)
        elif doubt is Doubt.WRONG:
            scores = chances_wrong(model, rows, np.full(len(rows), column))
        else:
            scores = model.scores(rows)[:, column]
        if doubt is Doubt.MISSING:
            hiding = np.isin(rows, self._catalog.readings.hiding(tag))
            scores = np.maximum(scores, hiding * HIDDEN_KEYWORD_SCORE)
        best = largest(scores, int((scores > 0).sum()))
        return dict(zip(rows[best].tolist(), scores[best].tolist(), strict=True))

    def _column(self, tag: str) -> int | None:
        """None if no photo has the tag."""
        column = self._follower.columns.get(tag)
        if column is None or not self._follower.model.tagging.counts[column]:
            return None
        self._follower.learn_names([column])
        return column

    def _by_name(self, tag: str, rows: Array) -> Array:
        follower = self._follower
        if follower.reads_names and (vectors := tag_names.cached_vectors(self._library, [tag])):
            return chances_by_name(follower.fusion(), vectors[tag], rows)
        return np.zeros(len(rows))

    def _in_question(self, tag: str, doubt: Doubt, among: Collection[int] | None) -> Array:
        """For each photo. A tag is not missing where it is rejected, or one below it is present."""
        follower, tagging = self._follower, self._follower.model.tagging
        own = [follower.columns[tag]] if tag in follower.columns else []
        if doubt is Doubt.WRONG:
            asked = photos_with(tagging, own)
            asked &= ~_among(self._catalog.pairs.confirming(tag), asked)
        else:
            below = [
                column
                for name, column in follower.columns.items()
                if LEVEL_SEPARATOR in name and tag in parents(name)
            ]
            asked = ~(photos_with(tagging, own + below) | photos_with(tagging, own, REJECTED))
            asked &= follower.online & (tag not in follower.muted)
            asked &= ~_among(self._catalog.photos.locked(), asked)
        return asked if among is None else asked & _among(among, asked)


def _among(photos: Collection[int], everyone: Array) -> Array:
    rows, marks = as_rows(list(photos)), np.zeros_like(everyone)
    marks[rows[rows < len(marks)]] = True  # a scan may be ahead of the model
    return marks
