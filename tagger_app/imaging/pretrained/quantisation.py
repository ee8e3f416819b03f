"""Eight-bit weights that give the same sums on every processor."""

import numpy as np
from numpy.typing import NDArray

from tagger_app.imaging.pretrained.graph import Affine, Weights

_TINY = 1e-6


def quantised(weight: Weights) -> tuple[NDArray[np.int8], Weights]:
    """The weights as whole numbers, a column for each output, and each column's step.

    Without VNNI, x86 adds the products of two neighbouring weights with inputs of up to 255 in
    16 bits, and clips. So not only each weight but each such pair's sum is kept within 128.
    """
    columns = weight.T
    pairs = columns[0::2] + columns[1::2]
    reach = np.maximum(np.abs(columns).max(axis=0), np.abs(pairs).max(axis=0))
    step = np.maximum(reach, _TINY) / 127
    return np.rint(columns / step).astype(np.int8), step


def balanced(norm: Affine, layer: Affine) -> tuple[Affine, Affine]:
    """The same function as `layer` after `norm`, with less to lose to rounding.

    A few channels have gains or weights far larger than the rest, and would use up the eight bits.
    Each channel's magnitude is shared evenly between the two.
    """
    gain = np.abs(norm.weight) + _TINY
    share = np.sqrt(gain / (np.linalg.norm(layer.weight, axis=0) + _TINY))
    return (
        Affine(norm.weight / share, np.zeros_like(norm.bias)),
        Affine(layer.weight * share, layer.bias + layer.weight @ norm.bias),
    )
