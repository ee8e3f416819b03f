"""Turns raw features into short unit vectors whose dot product says how alike two photos look."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

DIMENSIONS = 400
SAMPLE_ROWS = 4096
_BLOCK_ROWS = 4096  # keeps the float32 copy of a large float16 input small
_CLASSIC_WEIGHT = 0.5  # beside a pretrained model's features
_CLASSIC_DIMENSIONS = 128
_TINY = 1e-12


@dataclass(frozen=True, eq=False)
class Projection:
    """Principal axes of each family of features, half whitened, with the families weighted equally.

    The number of dimensions depends on the families alone, never on the photos.
    """

    centre: NDArray[np.float32]  # (raw size,)
    axes: NDArray[np.float32]  # (raw size, dimensions)
    fitted_on: int

    @classmethod
    def fit(cls, raw: NDArray[np.floating[Any]], family_sizes: Sequence[int]) -> Self:
        """Fit to one row per photo, of which an evenly spread sample is read."""
        count, size = raw.shape
        if count == 0 or size != sum(family_sizes):
            raise ValueError(f"need rows of {sum(family_sizes)} features, not shape {raw.shape}")
        rows = np.linspace(0, count - 1, min(count, SAMPLE_ROWS)).round().astype(np.intp)
        sample = raw[rows].astype(np.float64)
        # The exact mean would leave nothing of a lone photo, and make any two photos opposites.
        centre = sample.sum(axis=0) / (len(sample) + 1)
        sample -= centre

        axes, variances = np.zeros((size, size), np.float32), np.zeros(size)
        for end, length in zip(np.cumsum(family_sizes), family_sizes, strict=True):
            family = slice(end - length, end)
            axes[family, family], variances[family] = _family_axes(sample[:, family])
        strongest = np.argsort(-variances, kind="stable")[:DIMENSIONS]
        return cls(centre.astype(np.float32), np.ascontiguousarray(axes[:, strongest]), count)

    def transform(self, raw: NDArray[np.floating[Any]]) -> NDArray[np.float32]:
        """One unit vector per row. A row exactly at the centre has no direction and gives zeros."""
        vectors = np.empty((len(raw), self.axes.shape[1]), np.float32)
        for start in range(0, len(raw), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            block = (raw[rows].astype(np.float32) - self.centre) @ self.axes
            vectors[rows] = block / np.maximum(np.linalg.norm(block, axis=1, keepdims=True), _TINY)
        return vectors

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, centre=self.centre, axes=self.axes, fitted_on=self.fitted_on)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            return cls(arrays["centre"], arrays["axes"], int(arrays["fitted_on"]))


def joined(
    classic: NDArray[np.float32], pretrained: NDArray[np.float32] | None = None
) -> NDArray[np.float32]:
    """Projected features of both kinds as one unit vector a photo."""
    if pretrained is None:
        return classic
    both = np.hstack([pretrained, _CLASSIC_WEIGHT * classic[:, :_CLASSIC_DIMENSIONS]])
    return np.asarray(both / np.maximum(np.linalg.norm(both, axis=1, keepdims=True), _TINY))


def _family_axes(centred: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Scaled axes as columns, and the variance along each, which adds up to one."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    variances = np.maximum(variances, 0)
    # Few photos say little about the variances. Whitening by them would put all photos equally far
    # apart, so the fewer the photos, the more alike the axes are treated.
    floor = variances.sum() / len(centred) + _TINY
    scales = (variances + floor) ** -0.25
    scales /= np.sqrt(variances @ scales**2 + _TINY)
    return axes * scales, variances * scales**2
