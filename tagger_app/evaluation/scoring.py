"""Runs any method on a tagging that is given as arrays. It sees nothing but these."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.events import Events
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.names import NameMatch
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.library.models import Model, model_for

_COLUMNS_A_TICK = 64


class Hints(NamedTuple):
    """What `auto` knows of a library besides tags and features: folders, times and tags' names."""

    events: Events
    names: NameMatch


def fitted(
    method: str,
    states: Any,
    features: Array | None,
    parameters: DlsrParameters = DEFAULTS,
    hints: Hints | None = None,
    tick: Callable[[], object] = tuple,
) -> Model:
    """A model that is ready to score. `tick` is called often, and may raise to stop the work."""
    model = model_for(method, TaggingMatrix.from_states(states), parameters)
    if features is not None:
        model.set_features(np.arange(len(features)), features)
    while not model.settle(_COLUMNS_A_TICK):
        tick()
    if isinstance(model, Fusion):
        if hints:
            model.views.events, model.views.names = hints

        def count(done: int, total: int) -> None:
            tick()

        if model.is_training_due:
            job = model.training()
            model.adopt(job(count))
    return model


def scores_of(
    method: str, states: Any, features: Array | None, parameters: DlsrParameters = DEFAULTS
) -> Array:
    """Transductive: float32, photos by tags, with -1 where a tag is no candidate."""
    model = fitted(method, states, features, parameters)
    return model.scores(np.arange(model.tagging.shape[0])).astype(np.float32, copy=False)
