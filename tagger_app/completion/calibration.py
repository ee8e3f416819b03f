"""Learns from the user's answers what the fusion's log-odds are worth in this library."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array, sigmoid, with_room
from tagger_app.completion.tagging import TaggingMatrix

REMEMBERED_ANSWERS = 2000

# The weights of `_terms`, and how far answers may pull each: a Gaussian prior's mean and deviation.
_PRIOR = np.array([0.0, 1.0, 0.0, -0.5, 0.0])
_LEEWAY = np.array([0.7, 0.2, 0.7, 0.7, 0.5])
_TAG_LEEWAY = 0.5
_LEAST_SLOPE = 0.3
_NEWTON_STEPS = 6


class Answer(NamedTuple):
    row: int
    tag: int
    accepted: bool


@dataclass
class Case:
    """An answer, and the situation that it was given in."""

    answer: Answer
    standing: bool = True  # not undone or overruled
    logit: float = np.nan  # uncalibrated, and without this answer; NaN until measured
    own_tags: int = 0
    accepted_before: int = 0  # on the same photo


class Calibration:
    """Fitted to log-odds that it has had no part in, so that it never feeds on itself."""

    def __init__(self) -> None:
        self.cases: dict[tuple[int, int], Case] = {}  # by row and tag, the oldest first
        self._fitted: tuple[Array, Array, Counter[int]] | None = None

    def add(self, cases: Iterable[Case]) -> None:
        for case in cases:
            self.cases.pop(case.answer[:2], None)
            self.cases[case.answer[:2]] = case
        for pair in list(self.cases)[:-REMEMBERED_ANSWERS]:
            del self.cases[pair]
        self._fitted = None

    def revise(self, measured: Iterable[Case]) -> None:
        """Take new measurements of answers that are still remembered."""
        for new in measured:
            old = self.cases.get(new.answer[:2])
            if old and old.answer == new.answer:
                new.standing = old.standing
                self.cases[new.answer[:2]] = new
        self._fitted = None

    def check(self, rows: Array, tagging: TaggingMatrix) -> None:
        """These rows have changed: an answer stands for as long as its pair is as it said."""
        changed = set(rows.tolist())
        for (row, tag), case in self.cases.items():
            if row in changed:
                decided = tagging.present(row) if case.answer.accepted else tagging.rejected(row)
                case.standing, self._fitted = tag in decided, None

    def accepted_on(self, rows: Array) -> Array:
        accepted = self._fit()[2]
        return np.array([accepted[row] for row in rows.tolist()], np.int64)

    def chances(self, logits: Array, rows: Array, own_tags: Array) -> Array:
        """`logits` has a row for each of these photos, and a column for each tag."""
        weights, by_tag, _ = self._fit()
        offsets = _terms(np.zeros(len(rows)), own_tags, self.accepted_on(rows)) @ weights
        by_tag = with_room(by_tag, logits.shape[1])[: logits.shape[1]]
        return sigmoid(weights[1] * logits + offsets[:, None] + by_tag).astype(np.float32)

    def _fit(self) -> tuple[Array, Array, Counter[int]]:
        if self._fitted is None:
            standing = [case for case in self.cases.values() if case.standing]
            accepted = Counter(case.answer.row for case in standing if case.answer.accepted)
            table = np.array(
                [(c.logit, c.own_tags, c.accepted_before, *c.answer[1:]) for c in standing]
            ).reshape(-1, 5)
            logits, own_tags, before, tags, right = table[~np.isnan(table[:, 0])].T
            terms = _terms(logits, own_tags, before)
            self._fitted = (*_regress(terms, tags.astype(np.int64), right), accepted)
        return self._fitted


def _terms(logits: Array, own_tags: Array, accepted: Array) -> Array:
    """Each accepted tag leaves a photo fewer to lack, unless it started with none."""
    fresh, found = own_tags <= accepted, np.log1p(accepted)
    return np.column_stack([np.ones(len(logits)), logits, fresh, found * ~fresh, found * fresh])


def _regress(terms: Array, tags: Array, right: Array) -> tuple[Array, Array]:
    """Logistic regression with an offset for each tag, by damped Newton steps on each in turn."""
    weights, by_tag = _PRIOR.copy(), np.zeros(tags.max(initial=0) + 1)
    for _ in range(_NEWTON_STEPS if len(tags) else 0):
        chance = sigmoid(terms @ weights + by_tag[tags])
        curvature = np.maximum(chance * (1 - chance), np.abs(right - chance) / 4)
        gradient = terms.T @ (right - chance) - (weights - _PRIOR) / _LEEWAY**2
        weights += np.linalg.solve((terms.T * curvature) @ terms + np.diag(_LEEWAY**-2), gradient)
        weights[1] = max(weights[1], _LEAST_SLOPE)
        chance = sigmoid(terms @ weights + by_tag[tags])
        gradient = np.bincount(tags, right - chance) - by_tag / _TAG_LEEWAY**2
        by_tag += gradient / (np.bincount(tags, curvature) + _TAG_LEEWAY**-2)
    return weights, by_tag
