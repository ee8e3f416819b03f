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
