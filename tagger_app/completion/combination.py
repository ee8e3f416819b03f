"""The combination of the two views (section 3.3), and its reading as a confidence."""

import numpy as np

from tagger_app.completion.arrays import Array

_NO_VARIANCE = 1e-8  # below this standard deviation there is only rounding to magnify
# Round figures that follow the share of right suggestions on three unlike collections.
_KNEE = 0.01
_ODDS_SLOPE = 0.5
_ODDS_GROWTH = 4.0


def zmuv(t: Array) -> Array:
    """Each row at zero mean and unit variance, or all zero if it does not vary."""
    centred = t - t.mean(axis=1, keepdims=True, dtype=np.float64)
    deviation = np.sqrt(np.mean(centred**2, axis=1, keepdims=True))
    return np.asarray(centred / np.where(deviation > _NO_VARIANCE, deviation, np.inf))


def combine(t1: Array, t2: Array, delta: float) -> Array:
    """Equation 10, a row for each photo."""
    return delta * zmuv(t1) + (1 - delta) * zmuv(t2)


def confidence(combined: Array) -> Array:
    """Equation 10 mapped into 0..1 by one increasing curve, as a rough chance of being right.

    Among n tags a ZMUV value can reach √n, so that is the unit. The lower tail is algebraic and
    the odds stay moderate, so that float32 rounds neither end into ties.
    """
    share = combined / np.sqrt(combined.shape[1])
    evidence = (share + np.sqrt(share**2 + _KNEE**2)) / 2
    odds = _ODDS_SLOPE * evidence * np.exp(_ODDS_GROWTH * evidence)
    return np.asarray(odds / (1 + odds))
