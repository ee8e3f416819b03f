"""What the colour and texture features share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Bytes = NDArray[np.uint8]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    """Compile a loop over pixels. Keep to scalars inside: array expressions compile slowly."""
    return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def root_shares(counts: Floats) -> Floats:
    """Square roots of each histogram's shares, so that distance is Hellinger's."""
    shares: Floats = counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-9)
    return np.sqrt(shares)
