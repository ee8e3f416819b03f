"""Keeps a completion model in step with the catalogue, and asks it for suggestions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.records import PhotoTags, Suggestion
from tagger_app.domain.tags import parents
from tagger_app.library.batches import batches
from tagger_app.library.features import FeatureFeed
from tagger_app.library.library import Library
from tagger_app.library.methods import AUTO, needs_features

# A keyword inside a photo whose sidecar lacks it: as likely forgotten as taken out on purpose.
_HIDDEN_KEYWORD_SCORE = 0.5
_BATCH = 512


class Suggester:
    """For one thread. A photo's id is its row in the model, and a tag's id its column."""

    def __init__(self, library: Library, method: str = AUTO) -> None:
        self._catalog = library.catalog
        self._feed = FeatureFeed(library.cache) if needs_features(method) else None
        empty = TaggingMatrix.from_states(np.zeros((1, 1), np.int8))
        self._model = Dlsr(empty, variant="dlsr" if method == AUTO else method)
        self._names: dict[int, str] = {}
        self.revision = 0  # of the catalogue, as far as the model knows it

    def sync_tags(self) -> None:
        """Take in every decision and reading since the last call, whoever made it."""
        with self._catalog.database.snapshot():
            revision = self._catalog.photos.revision
            if revision == self.revision:
                return
            changed = self._catalog.pairs.changed_since(self.revision)
            self._names |= self._catalog.vocabulary.names(after=len(self._names))
            if self._feed:
                self._feed.notice(self._catalog.photos.online(since=self.revision))
        if changed.rows:
            rows = np.sort(changed.rows)
            states = sparse.csr_array(
                (changed.states, (np.searchsorted(rows, changed.photos), changed.tags)),
                shape=(len(rows), len(self._names) + 1),
                dtype=np.int8,
            )
            self._model.update(rows, states)
        self.revision = revision

    def sync_features(self, still_indexing: bool = False) -> None:
        self.sync_tags()
        if self._feed:
            for photos, features in self._feed.news(growth=2 if still_indexing else 1.25):
                self._model.set_features(photos, features)

    def settle(self) -> bool:
        """Do a moment's work ahead of need. True when there is none left."""
        return self._model.settle(limit=8)

    def suggest(
        self, photos: Sequence[int], top: int, min_score: float, report: Report = unreported
    ) -> list[list[Suggestion]]:
        """Each photo's suggestions, best first."""
        self.sync_tags()
        lists: list[list[Suggestion]] = []
        for batch in batches(photos, _BATCH):
            decided = self._catalog.pairs.of(batch)
            hidden = self._catalog.readings.hidden(batch)
            for photo, scores in zip(batch, self._model.scores(np.array(batch)), strict=True):
                ranked = self._ranked(scores, decided[photo], hidden.get(photo, ()), top)
                lists.append([found for found in ranked if found.score >= min_score])
            report(Progress("Suggesting", len(lists), len(photos)))
        return lists

    def _ranked(
        self, scores: NDArray[np.float32], own: PhotoTags, hidden: Sequence[str], top: int
    ) -> list[Suggestion]:
        implied = {parent for tag in own.present for parent in parents(tag)}
        best = np.argsort(-scores, kind="stable")[: top + len(implied)]
        found = {self._names[tag]: float(scores[tag]) for tag in best[scores[best] >= 0].tolist()}
        for tag in hidden:
            found[tag] = max(found.get(tag, 0), _HIDDEN_KEYWORD_SCORE)
        barred = implied.union(own.present, own.rejected)
        allowed = [Suggestion(tag, score) for tag, score in found.items() if tag not in barred]
        return sorted(allowed, key=lambda suggestion: -suggestion.score)[:top]
