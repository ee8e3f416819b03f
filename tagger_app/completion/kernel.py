"""A Nyström basis for the kernel exp(width · (cos - 1)), so that no N × N matrix is needed."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from tagger_app.completion.arrays import Array

WIDTH = 1.5
LANDMARKS = 2000
_JITTER = 1e-4  # above float32's rounding, so that identical landmarks still factorise


class KernelBasis:
    """Gives photos coordinates whose dot products approximate the kernel, exactly on landmarks.

    `features` holds a row of unit length for each photo, or of zeros for a photo that has none.
    The landmarks are evenly spread over the former, so the same photos give the same basis.
    """

    def __init__(self, features: Array, width: float = WIDTH, landmarks: int = LANDMARKS) -> None:
        described = np.flatnonzero(features.any(axis=1))
        spread = np.linspace(0, len(described) - 1, min(landmarks, len(described)))
        self.width = width
        self.landmarks = features[described[spread.round().astype(np.intp)]].astype(np.float32)
        identity = np.eye(len(self.landmarks))
        root = cholesky(self._similarities(self.landmarks) + _JITTER * identity)
        self._whitening = solve_triangular(root, identity).astype(np.float32)

    @property
    def size(self) -> int:
        return len(self.landmarks)

    def transform(self, features: Array) -> Array:
        """`size` float32 coordinates a photo, all zero for a photo without features."""
        return np.asarray(self._similarities(features) @ self._whitening)

    def _similarities(self, features: Array) -> Array:
        cosines = features.astype(np.float32, copy=False) @ self.landmarks.T
        return np.asarray(np.exp(self.width * (cosines - 1)) * features.any(axis=1, keepdims=True))
