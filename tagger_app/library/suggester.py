"""Asks a library's completion model about photos and tags, by their ids and names."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import cast

import numpy as np

from tagger_app.completion import reasons
from tagger_app.completion.arrays import Array
from tagger_app.completion.fusion import Fusion, Lesson
from tagger_app.completion.suspects import chances_wrong
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.records import Explanation, PhotoTags, Suggestion
from tagger_app.domain.tags import parents
from tagger_app.library import lessons
from tagger_app.library.batches import batches
from tagger_app.library.candidates import HIDDEN_KEYWORD_SCORE, Candidates
from tagger_app.library.follower import Follower
from tagger_app.library.library import Library
from tagger_app.library.methods import AUTO

_BATCH = 512
_SECONDS_A_MOMENT = 0.004


class Suggester:
    """For one thread. Methods other than `auto` only suggest."""

    def __init__(self, library: Library, method: str = AUTO, hurried: bool = False) -> None:
        """A `hurried` one answers at once from a B that `settle` has yet to bring up to date."""
        self._library = library
        self._catalog = library.catalog
        self._follower = Follower(library, method, hurried)
        self.candidates = Candidates(library, self._follower)

    def sync_tags(self) -> None:
        """Take in every decision and reading since the last call, whoever made it."""
        self._follower.sync_tags()

    def sync_features(self, still_indexing: bool = False) -> None:
        self._follower.sync_features(still_indexing)

    def feature_steps(self, still_indexing: bool) -> Iterator[None]:
        """`sync_features` in moments of work, between which questions may be asked."""
        return self._follower.feature_steps(still_indexing)

    def settle(self) -> bool:
        """Do a moment's work ahead of need. True when there is none left."""
        until = time.monotonic() + _SECONDS_A_MOMENT
        while not (settled := self._follower.settle(limit=1)) and time.monotonic() < until:
            pass
        return settled

    @property
    def is_nearly_settled(self) -> bool:
        """Whether B lags by a few answers at most."""
        return self._follower.fusion().views.is_nearly_settled

    def training(self) -> Callable[[Report], object] | None:
        """If training is due, a job that any thread may run. Hand its result to `adopt`."""
        self.sync_tags()
        model = self._follower.model
        if not isinstance(model, Fusion):
            return None
        if not model.is_training_due:
            return None
        cache, now = self._library.cache, self._follower.circumstances(model)
        known = lessons.recall(cache, now)
        job = model.training(known)

        def train(report: Report) -> Lesson:
            lesson = job(
                lambda done, total: report(Progress("Learning from your tags", done, total))
            )
            if not known:
                lessons.keep(cache, now, lesson.outcome)
            return lesson

        return train

    def adopt(self, result: object) -> None:
        self._follower.fusion().adopt(cast(Lesson, result))

    def prepare(self, report: Report = unreported) -> None:
        """Take in everything and train, on this thread."""
        self.sync_features()
        self._follower.settle()  # before training takes its copy, which would repeat it
        if job := self.training():
            self.adopt(job(report))

    def suggest(
        self, photos: Sequence[int], top: int, min_score: float, report: Report = unreported
    ) -> list[list[Suggestion]]:
        """Each photo's suggestions, best first."""
        self.sync_tags()
        lists: list[list[Suggestion]] = []
        for batch in batches(photos, _BATCH):
            decided = self._catalog.pairs.of(batch)
            hidden = self._catalog.readings.hidden(batch)
            for photo, scores in zip(batch, self._follower.model.scores(batch), strict=True):
                found = self._allowed(scores, decided[photo], hidden.get(photo, ()), top)
                lists.append(_best(found, top, min_score))
            report(Progress("Suggesting", len(lists), len(photos)))
        return lists

    def suspects(
        self, photos: Sequence[int], top: int, min_score: float, report: Report = unreported
    ) -> list[list[Suggestion]]:
        """Each photo's own tags with their chance of being wrong, but for the confirmed ones."""
        model, names = self._follower.fusion(), self._follower.names
        lists: list[list[Suggestion]] = []
        for batch in batches(photos, _BATCH // 4):
            confirmed = self._catalog.pairs.confirmed(batch)
            found: dict[int, list[Suggestion]] = {photo: [] for photo in batch}
            pairs = [
                (photo, tag)
                for photo in found
                for tag in model.tagging.present(photo).tolist()
                if (photo, names[tag]) not in confirmed
            ]
            chances = chances_wrong(model, *np.reshape(pairs, (-1, 2)).T)
            for (photo, tag), chance in zip(pairs, chances.tolist(), strict=True):
                found[photo].append(Suggestion(names[tag], chance))
            lists += [_best(found[photo], top, min_score) for photo in batch]
            report(Progress("Checking tags", len(lists), len(photos)))
        return lists

    def explain(self, photo: int, tag: str) -> Explanation:
        model, follower = self._follower.fusion(), self._follower
        column = follower.columns.get(tag)
        if column is None or not model.tagging.counts[column]:
            return Explanation([], [], {})
        neighbours, implied_by, shares = reasons.reasons(model, photo, column)
        return Explanation(
            neighbours,
            [(follower.names[own], weight) for own, weight in implied_by],
            {str(view): share for view, share in shares.items()},
        )

    def similar(self, photo: int, top: int) -> list[int]:
        """The photos that look most like this one, tagged or not."""
        model = self._follower.fusion()
        return cast(list[int], reasons.similar(model, photo, self._follower.online, top).tolist())

    def precision_by_tag(self) -> dict[str, float]:
        """How many of a tag's best guesses the self-test found right, where it hid enough."""
        measured = self._follower.fusion().outcome.precision
        return {self._follower.names[tag]: precision for tag, precision in measured.items()}

    def _allowed(
        self, scores: Array, own: PhotoTags, hidden: Sequence[str], top: int
    ) -> list[Suggestion]:
        barred = self._follower.muted.union(*map(parents, own.present))
        best = np.argsort(-scores, kind="stable")[: top + len(barred)]
        names = self._follower.names
        found = {names[tag]: float(scores[tag]) for tag in best[scores[best] >= 0].tolist()}
        for tag in hidden:
            found[tag] = max(found.get(tag, 0), HIDDEN_KEYWORD_SCORE)
        barred.update(own.present, own.rejected)
        return [Suggestion(tag, score) for tag, score in found.items() if tag not in barred]


def _best(found: Iterable[Suggestion], top: int, min_score: float) -> list[Suggestion]:
    enough = [suggestion for suggestion in found if suggestion.score >= min_score]
    return sorted(enough, key=lambda suggestion: -suggestion.score)[:top]
