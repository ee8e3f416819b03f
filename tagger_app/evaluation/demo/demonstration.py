"""Hides tags of an exhibit and lets DLSR find them, laying open every step on the way."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.combination import combine, zmuv
from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.image_view import Reconstruction
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.evaluation.demo.exhibit import Exhibit
from tagger_app.evaluation.protocols import hide
from tagger_app.evaluation.scoring import scores_of

# An answer nudges most of B. What is marked is this share of its largest move, or more.
_MARKED_MOVE = 0.1


class Answer(NamedTuple):
    photo: int
    tag: int
    accepted: bool


@dataclass(frozen=True)
class Settings:
    """All that the presenter has set or done."""

    share: float = 0.4
    parameters: DlsrParameters = DEFAULTS
    answers: tuple[Answer, ...] = ()


class Ranking(NamedTuple):
    """All suggestions for all photos, the surest first."""

    photos: Array
    tags: Array
    found: Array  # how many of those up to here are hidden tags
    hidden: int

    def precision_and_recall(self, taken: int) -> tuple[float, float]:
        taken = min(taken, len(self.found))
        found = int(self.found[taken - 1]) if taken else 0
        return found / max(taken, 1), found / max(self.hidden, 1)


class Frame(NamedTuple):
    """What to show for some settings. Its arrays, photos by tags but for B, never change."""

    settings: Settings
    states: Array
    hidden: Array
    reconstruction: Reconstruction
    image_view: Array  # these two at zero mean and unit variance
    tag_view: Array
    combined: Array
    B: Array
    moved: Array  # the entries of B that the last answer moved most
    ranking: Ranking

    def rank_by(self, scores: Array) -> Ranking:
        return _rank(scores, self.states, self.hidden)


class Demonstration:
    """For one thread. Only what a change of settings touches is worked out again."""

    def __init__(self, exhibit: Exhibit, seed: int) -> None:
        self.exhibit = exhibit
        self._seed = seed
        self._last: tuple[Frame, Dlsr] | None = None

    def frame(self, settings: Settings) -> Frame:
        states = self._states(settings)
        last, model = self._last or (None, None)
        if last and model and _same_model(last.settings, settings):
            rows = np.flatnonzero((states != last.states).any(axis=1))
            model.update(rows, states[rows])
            reusable = None if len(rows) else last
        else:
            model = Dlsr(
                TaggingMatrix.from_states(states), self.exhibit.features, settings.parameters
            )
            last = reusable = None

        B = model.tag_view.B.toarray()
        if reusable:
            reconstruction, moved = reusable.reconstruction, reusable.moved
        else:
            reconstruction = model.image_view.reconstruct_rows(np.arange(len(states)))
            moves = np.abs(B - (last.B if last else B))
            moved = moves > _MARKED_MOVE * moves.max()
        t1, t2 = reconstruction.t1, model.tag_view.t2(states)
        combined = combine(t1, t2, settings.parameters.delta)
        hidden = self.exhibit.truth & (states == 0)
        views = reconstruction, zmuv(t1), zmuv(t2), combined
        frame = Frame(settings, states, hidden, *views, B, moved, _rank(combined, states, hidden))
        self._last = frame, model
        return frame

    def rival(self, frame: Frame, method: str) -> Ranking:
        """How another method does on the same tags. This one may be called from any thread."""
        return frame.rank_by(scores_of(method, csr_array(frame.states), self.exhibit.features))

    def _states(self, settings: Settings) -> Array:
        truth = csr_array(self.exhibit.truth.astype(np.int8))
        shown = hide(truth, settings.share, np.random.default_rng(self._seed))
        states: Array = shown.toarray().astype(np.int8)
        for photo, tag, accepted in settings.answers:
            states[photo, tag] = 1 if accepted else -1
        return states


def _same_model(old: Settings, new: Settings) -> bool:
    """δ only mixes the views, and answers update the model in place."""
    same_views = replace(old.parameters, delta=0) == replace(new.parameters, delta=0)
    return same_views and old.share == new.share


def _rank(scores: Array, states: Array, hidden: Array) -> Ranking:
    photos, tags = np.nonzero(states == 0)
    # Ties fall at random, or the order of the columns would decide them.
    order = np.lexsort((np.random.default_rng(0).random(len(tags)), -scores[photos, tags]))
    photos, tags = photos[order], tags[order]
    return Ranking(photos, tags, np.cumsum(hidden[photos, tags]), int(hidden.sum()))
