"""The `auto` method: DLSR's two views and several more, weighed as each library teaches."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows
from tagger_app.completion.calibration import Answer, Calibration, Case
from tagger_app.completion.compiled import even_size, in_chunks
from tagger_app.completion.dlsr import NOT_A_CANDIDATE
from tagger_app.completion.judge import Judge
from tagger_app.completion.neighbours import Neighbours
from tagger_app.completion.self_test import B_without, Outcome, Tick, self_test
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.completion.views import PHOTOS_A_CHUNK, Views

_RETRAIN_SHARE = 0.2  # of the decided pairs, or of the photos with features, may change first
_RETRAIN_LEAST = 10
_MEASURED_AT_ONCE = 128  # more answers than this wait for the next training


class Lesson(NamedTuple):
    features: Neighbours  # that it holds for
    outcome: Outcome
    cases: list[Case]
    changes: Array


class Fusion:
    """Scores are chances. Use it from one thread, like `Dlsr`; only training may run on another."""

    def __init__(self, tagging: TaggingMatrix, features: ArrayLike | None = None) -> None:
        self.views = Views(tagging)
        self.tagging = tagging
        self.calibration = Calibration()
        self.outcome = Outcome(Judge(), {})
        # Since the last training: pairs changed, photos given features, answers left unmeasured.
        self._changes: Array = np.array([tagging.states().nnz, 0, 0])
        self._last_logits: dict[int, Array] = {}  # of the photo that is likely to be answered next
        self._trained_with_names: bool | None = None
        if features is not None:
            self.set_features(np.arange(tagging.shape[0]), features)

    def update(self, rows: ArrayLike, states: Any, answers: Sequence[Answer] = ()) -> None:
        """Replace these photos' states. `answers` are the changes that answered a suggestion."""
        rows = as_rows(rows)
        self.tagging.grow(rows.max(initial=-1) + 1, 0)
        self._hear(answers)
        self._last_logits = {}
        old = self.tagging.states(rows)
        self.views.update(rows, states)
        self._changes[0] += (self.tagging.states(rows) != self.tagging.aligned(old)).nnz
        self.calibration.check(rows, self.tagging)

    def set_features(self, rows: ArrayLike, features: ArrayLike) -> None:
        self.views.set_features(rows, features)
        self._changes[1] += len(as_rows(rows))

    def forget_features(self) -> None:
        """Make way for features of another kind."""
        self.views.forget_features()
        self.outcome, self._trained_with_names = Outcome(Judge(), {}), None

    def settle(self, limit: int | None = None) -> bool:
        return self.views.settle(limit)

    def scores(self, rows: ArrayLike) -> Array:
        """The chance that each tag is missing from each of these photos, or `NOT_A_CANDIDATE`."""
        rows = as_rows(rows)
        states = self.tagging.states(rows).toarray()
        logits = _logits(self.views, self.outcome.judge, rows, states, self.views.recent_B())
        if len(rows) == 1:
            self._last_logits = {int(rows[0]): logits.copy()}
        chances = self.calibration.chances(logits, rows, (states > 0).sum(axis=1))
        return np.nan_to_num(chances, copy=False, nan=NOT_A_CANDIDATE)

    def train(self) -> None:
        """Train here and now, if that is due."""
        if self.is_training_due:
            self.settle()
            self.adopt(self.training()(lambda done, total: None))

    def training(self, known: Outcome | None = None) -> Callable[[Tick], Lesson]:
        """A job for any thread. Hand its result to `adopt`.

        `known` is the outcome of an earlier self-test, which is then not taken again.
        """
        views, index, changes = self.views.snapshot(), self.views.index, self._changes.copy()
        answers = [case.answer for case in self.calibration.cases.values() if case.standing]

        def job(tick: Tick) -> Lesson:
            while not views.settle(limit=128):
                tick(0, 1)
            outcome = known or self_test(views, tick)
            cases = _replay(views, outcome.judge, answers, lambda: tick(1, 1))
            return Lesson(index, outcome, cases, np.append(changes, views.names.is_ready))

        return job

    def adopt(self, lesson: Lesson) -> None:
        """Edits made since the job was taken stay in force. Forgotten features void it."""
        if lesson.features is self.views.index:
            self.outcome, self._last_logits = lesson.outcome, {}
            self.calibration.revise(lesson.cases)
            self._changes = np.maximum(self._changes - lesson.changes[:3], 0)
            self._trained_with_names = bool(lesson.changes[3])

    @property
    def is_training_due(self) -> bool:
        if not self.tagging.counts.any():
            return False
        pairs, photos, unmeasured = self._changes
        return bool(
            self._trained_with_names != self.views.names.is_ready
            or unmeasured
            or pairs >= max(_RETRAIN_SHARE * self.tagging.counts.sum(), _RETRAIN_LEAST)
            or photos >= _RETRAIN_SHARE * self.tagging.shape[0]
        )

    def _hear(self, answers: Sequence[Answer]) -> None:
        """Note what the model thought of these pairs, before it learns the truth about them."""
        cases = [Case(answer) for answer in answers]
        if len(cases) > _MEASURED_AT_ONCE:
            self._changes[2] += len(cases)
        elif fresh := [case for case in cases if case.answer.tag < self.tagging.shape[1]]:
            rows = np.array([case.answer.row for case in fresh])
            states = self.tagging.states(rows).toarray()
            before = self.calibration.accepted_on(rows)
            logits = self._last_logits.get(int(rows[0])) if len(rows) == 1 else None
            if logits is None or logits.shape != states.shape:
                logits = _logits(
                    self.views, self.outcome.judge, rows, states, self.views.recent_B()
                )
            _measure(fresh, logits, states, before)
        if cases:
            self.calibration.add(cases)


def _logits(views: Views, judge: Judge, rows: Array, states: Array, B: csr_array) -> Array:
    """NaN where a pair is not in question."""
    logits = np.full(states.shape, np.nan, np.float32)
    if not views.tagging.counts.any():
        return logits
    usual_tags = views.tagging.counts.sum() / views.tagging.tagged.sum()

    def judge_chunk(chunk: slice) -> None:
        evidence = views.evidence(rows[chunk], states[chunk], B)
        found = judge.missing(evidence, (states[chunk] > 0).sum(axis=1), usual_tags)
        np.copyto(logits[chunk], found, where=evidence.open)

    in_chunks(judge_chunk, len(rows), even_size(len(rows), PHOTOS_A_CHUNK))
    return logits


def _measure(cases: list[Case], logits: Array, states: Array, before: Array) -> None:
    for i, case in enumerate(cases):
        case.logit = float(logits[i, case.answer.tag])
        case.own_tags, case.accepted_before = int((states[i] > 0).sum()), int(before[i])


def _replay(
    views: Views, judge: Judge, answers: Sequence[Answer], tick: Callable[[], None]
) -> list[Case]:
    """Measure past answers, each with its photo as it was just before."""
    if not answers:
        return []
    rows, tags, accepted = np.array(answers).T
    states, before = views.tagging.states(rows).toarray(), np.zeros(len(rows), np.int64)
    for i, row in enumerate(rows):
        same = np.flatnonzero(rows == row)
        states[i, tags[same[same >= i]]] = 0
        before[i] = accepted[same[same < i]].sum()
    photos, firsts = np.unique(rows, return_index=True)
    B = B_without(views, photos, csr_array(states[firsts]), tick)
    cases = [Case(answer) for answer in answers]
    for start in range(0, len(cases), 4 * PHOTOS_A_CHUNK):
        block = slice(start, start + 4 * PHOTOS_A_CHUNK)
        logits = _logits(views, judge, rows[block], states[block], B)
        _measure(cases[block], logits, states[block], before[block])
        tick()
    return cases
