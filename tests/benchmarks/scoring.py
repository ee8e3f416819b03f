"""What the accuracy benchmarks share: a labelled folder as arrays, and the measures."""

import math
from typing import NamedTuple

import numpy as np

from tagger_app.completion.calibration import Answer
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.library import feature_sets
from tagger_app.library.follower import Follower, model_for
from tagger_app.library.indexing import index
from tagger_app.library.library import Library
from tagger_app.library.methods import AUTO
from tagger_app.library.scan import scan

HIDDEN_SHARE = 0.4


class Collection(NamedTuple):
    """The photos with two tags or more. Folders and dates are left out: they give tags away."""

    truth: np.ndarray
    rows: np.ndarray
    source: Fusion

    @classmethod
    def read(cls, folder, features):
        with Library(folder) as library:
            scan(library)
            feature_sets.choose(library, features)
            index(library)
            follower = Follower(library, AUTO)
            follower.sync_features(still_indexing=False)
        truth = follower.model.tagging.states().toarray() > 0
        rows = np.flatnonzero(truth.sum(axis=1) > 1)
        return cls(truth[rows], rows, follower.model)

    def sample(self, photos, rng):
        chosen = rng.permutation(len(self.rows))[:photos]
        return self._replace(truth=self.truth[chosen], rows=self.rows[chosen])

    def hide(self, rng):
        """The tags that stay: each photo loses at least one, and keeps at least one."""
        sizes = self.truth.sum(axis=1)
        lost = np.clip((HIDDEN_SHARE * sizes + rng.random(len(sizes))).astype(int), 1, sizes - 1)
        places = np.argsort(np.argsort(~self.truth + rng.random(self.truth.shape)))
        return self.truth & (places >= lost[:, None])

    def model(self, method, shown):
        views, rows = self.source.views, np.arange(len(shown))
        model = model_for(method, TaggingMatrix.from_states(shown.astype(np.int8)))
        model.set_features(rows, views.index.features_of(self.rows))
        if method == AUTO:
            if views.names.is_ready:
                tags = np.arange(shown.shape[1])
                model.views.names.set_photos(rows, views.names.photos(self.rows))
                model.views.names.set_names(tags, views.names.names(tags))
            model.train()
        return model


def answer(model, row, tag, accepted):
    states = model.tagging.states([row]).toarray()
    states[0, tag] = 1 if accepted else -1
    model.update([row], states, [Answer(row, tag, bool(accepted))])


def average_recall(scores, hidden):
    """AR@n, where n is the mean number hidden, rounded up."""
    best = np.argsort(-scores, axis=1)[:, : math.ceil(hidden.sum() / len(hidden))]
    return np.mean(np.take_along_axis(hidden, best, 1).sum(axis=1) / hidden.sum(axis=1))


def ranks_of_right(scores, right):
    return np.flatnonzero(right.ravel()[np.argsort(-scores, axis=None, kind="stable")]) + 1


def calibration_error(scores, right):
    """Over ten equal ranges of scores, the mean gap between the score and the share right."""
    ranges = np.minimum(scores * 10, 9).astype(int)
    return np.abs(np.bincount(ranges, scores - right)).sum() / len(scores)
