"""Keeps what the self-test taught, so that a large library need not take it at every start."""

import io
import json
from typing import NamedTuple

import numpy as np

from tagger_app.catalog.cache import Cache
from tagger_app.completion.judge import Judge
from tagger_app.completion.network import Network
from tagger_app.completion.self_test import Outcome
from tagger_app.completion.signals import SIGNALS

_NAME = "self-test"
_FEWEST_PHOTOS = 200  # with fewer, the self-test takes a moment
_STILL_HOLDS = 0.1  # until the tags, the photos or the decisions have changed by this share


class Circumstances(NamedTuple):
    """Of a self-test."""

    recipe: str  # the features and parameters
    pairs: int
    photos: int  # with features
    decisions: int

    def are_like(self, then: "Circumstances") -> bool:
        changed = max(abs(self.pairs - then.pairs), abs(self.decisions - then.decisions))
        same_photos = abs(self.photos - then.photos) <= _STILL_HOLDS * then.photos
        return self.recipe == then.recipe and same_photos and changed <= _STILL_HOLDS * then.pairs


def keep(cache: Cache, circumstances: Circumstances, outcome: Outcome) -> None:
    if circumstances.photos >= _FEWEST_PHOTOS:
        facts = json.dumps([list(SIGNALS), circumstances, list(outcome.precision.items())])
        content, judge = io.BytesIO(), outcome.judge
        np.savez(content, facts, judge.event_trust, *judge.network, *judge.doubt)
        cache.put_fitted(_NAME, content.getvalue())


def recall(cache: Cache, now: Circumstances) -> Outcome | None:
    if not (content := cache.fitted(_NAME)):
        return None
    with np.load(io.BytesIO(content)) as stored:
        facts, event_trust, *weights = stored.values()
    signals, then, precision = json.loads(facts.item())
    if signals != list(SIGNALS) or not now.are_like(Circumstances(*then)):
        return None
    size = len(Network._fields)
    judge = Judge(Network(*weights[:size]), event_trust, Network(*weights[size:]))
    return Outcome(judge, dict(precision))
