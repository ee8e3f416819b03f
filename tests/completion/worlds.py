"""Made-up libraries in which each photo shows a theme, and its tags follow from that."""

from typing import NamedTuple

import numpy as np

from tagger_app.completion.fusion import Fusion
from tagger_app.completion.tagging import TaggingMatrix

THEMES, TAGS_A_THEME, WIDTH = 8, 5, 24
TAGS = THEMES * TAGS_A_THEME


class World(NamedTuple):
    features: np.ndarray
    themes: np.ndarray
    truth: np.ndarray
    shown: np.ndarray

    @property
    def hidden(self):
        return self.truth & ~self.shown

    @property
    def rows(self):
        return np.arange(len(self.truth))

    def fusion(self, states=None, trained=True):
        states = self.shown if states is None else states
        model = Fusion(TaggingMatrix.from_states(states.astype(np.int8)), self.features)
        if trained:
            model.train()
        return model

    def recall(self, scores, n=2):
        best = np.argsort(-np.where(self.shown, -np.inf, scores), axis=1)[:, :n]
        return np.take_along_axis(self.hidden, best, 1).sum() / self.hidden.sum()


def unit(vectors):
    return (vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)).astype(np.float32)


def world(photos=240, noise=0.7, missing=1 / 3, seed=0):
    """`noise` is how little the looks tell of the theme."""
    rng = np.random.default_rng(seed)
    themes = rng.integers(THEMES, size=photos)
    looks = rng.normal(size=(THEMES, WIDTH))[themes] + noise * rng.normal(size=(photos, WIDTH))
    chances = np.kron(np.eye(THEMES), [0.98, 0.9, 0.75, 0.5, 0.3])[themes] + 0.005
    truth = rng.random(chances.shape) < chances
    return World(unit(looks), themes, truth, truth & (rng.random(truth.shape) > missing))
