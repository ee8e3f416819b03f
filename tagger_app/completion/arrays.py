"""Array types, and growth at amortised cost."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_rows(rows: ArrayLike) -> Array:
    """Row numbers as a vector. NumPy would count a negative one from the end, so it is refused."""
    numbers = np.asarray(rows, dtype=np.int64).reshape(-1)
    if (numbers < 0).any():
        raise ValueError("row numbers must not be negative")
    return numbers


def largest(values: Array, count: int) -> Array:
    """The places of the `count` largest values, the largest first."""
    places = np.arange(len(values))
    if 0 < count < len(values):
        places = np.sort(np.argpartition(values, -count)[-count:])
    return places[np.argsort(-values[places], kind="stable")][:count]


def sigmoid(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -60))))


def with_room(array: Array, *shape: int) -> Array:
    """The array itself if its leading axes reach `shape`, or else a roomier copy, zero-padded."""
    roomy = list(array.shape)
    for axis, needed in enumerate(shape):
        if needed > roomy[axis]:
            roomy[axis] = max(needed, roomy[axis] * 5 // 4)
    if tuple(roomy) == array.shape:
        return array
    grown = np.zeros(roomy, array.dtype)
    grown[tuple(map(slice, array.shape))] = array
    return grown
