"""The signals that the fusion weighs, and what they weigh before a library has trained it."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array


class View(StrEnum):
    """Where evidence comes from, in the user's words."""

    LOOKS = "Photos that look alike"
    TAGS = "This photo's other tags"
    NAME = "The tag's name"
    EVENT = "The same day or folder"


class Signal(NamedTuple):
    view: View | None  # None for context, which is no evidence for any one tag
    prior: float
    knee: float | None = 0.02  # values beyond this count by their logarithm


_FINE = 0.002

SIGNALS = {
    "t1": Signal(View.LOOKS, 0.55),
    "t2": Signal(View.TAGS, 0.1),
    "looks ridge": Signal(View.LOOKS, 0.25),
    "looks vote": Signal(View.LOOKS, 0.05, _FINE),
    "looks nearest": Signal(View.LOOKS, 0.1),
    "joint ridge": Signal(View.LOOKS, 0.6),
    "joint vote": Signal(View.LOOKS, 0.0, _FINE),
    "joint nearest": Signal(View.LOOKS, 0.1),
    "tags ridge": Signal(View.TAGS, 0.1),
    "tags vote": Signal(View.TAGS, 0.05),
    "tags nearest": Signal(View.TAGS, 0.1),
    "linear ridge": Signal(View.LOOKS, 0.05),
    "centroid": Signal(View.LOOKS, 0.5, None),
    "new centroid": Signal(View.LOOKS, 2.0, None),  # a tag with few photos has little else
    "mean implied": Signal(View.TAGS, 0.35, _FINE),
    "most implied": Signal(View.TAGS, 0.45),
    "least implied": Signal(View.TAGS, 0.15, _FINE),
    "implying": Signal(View.TAGS, 0.0),
    "overlap": Signal(View.TAGS, 0.2),
    "name": Signal(View.NAME, 0.5, None),
    "new name": Signal(View.NAME, 0.3, None),
    "day share": Signal(View.EVENT, 0.0),
    "folder share": Signal(View.EVENT, 0.0),
    "base rate": Signal(None, 0.0, None),
    "uses": Signal(None, -0.3, None),
    "companions": Signal(None, -0.3, None),
    "own tags": Signal(None, -0.55, None),
    "untagged": Signal(None, 0.0, None),
    "best t1": Signal(None, 0.1),
    "best t2": Signal(None, 0.0),
    "best joint ridge": Signal(None, -0.7),
    "best tags ridge": Signal(None, -0.55),
}
PLANE = {name: plane for plane, name in enumerate(SIGNALS)}
PRIOR_WEIGHTS = np.array([signal.prior for signal in SIGNALS.values()], np.float32)
PRIOR_BIAS = -5.3


class Evidence(NamedTuple):
    """All that is known for and against each tag on some photos. Axes end in (photos, tags)."""

    signals: Array  # a plane for each of SIGNALS
    open: Array  # the pairs in question: undecided, and of a tag that some other photo has
    events: Array  # by day and by folder: the chance that the tag covers this photo's event
    refusal: Array  # the log-odds to take off because look-alikes have rejected the tag
    base_rates: Array


def compress(name: str, values: Array) -> Array:
    """A raw signal on the scale that all have in common."""
    if knee := SIGNALS[name].knee:
        return np.asarray(np.copysign(np.log(1 + np.abs(values) * (2 / knee)) / 2, values))
    return values
