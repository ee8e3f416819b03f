"""Tag completion by non-linear matrix completion.

Xu, He, Lu, Shimada and Taniguchi, IEEE Access 5, 2017. Equation numbers here are that paper's.
Q is U·A, where U holds the kernel's leading eigenvectors. So QᵀQ = I becomes AᵀA = I, and the
solver sees no matrix that grows with the number of photos.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.kernel import KernelBasis
from tagger_app.completion.refitted import Photos, Refitted, bent_into_range

LAMBDA = 0.1
KERNEL_WEIGHT = 5.0  # for each tag of an average tagged photo, as the tag term grows with those
RANK_PER_ROOT = 2.0  # r over the root of the number of tagged photos
# With an eigenvector for each tagged photo, Q could copy the known tags and so predict none.
PHOTOS_PER_EIGENVECTOR = 4
LANDMARKS = 1000
_STEPS = 10
_HALVINGS = 8
_LEAST_EIGENVALUE = 1e-3  # a direction below this is mostly rounding
_BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Problem:
    """Equation 12 as a function of A. U₀ is the rows of U that belong to tagged photos."""

    tag_sums: Array  # Y·U₀
    tagged_gram: Array  # U₀ᵀU₀
    spectrum: Array  # the diagonal of UᵀKU / (λ + 1)

    def loadings(self, a: Array) -> Array:
        """L₀, by equation 11."""
        gram = a.T @ self.tagged_gram @ a + LAMBDA * np.eye(a.shape[1])
        return np.linalg.solve(gram, (self.tag_sums @ a).T).T

    def objective(self, a: Array) -> float:
        return -float(np.vdot(self.tag_sums @ a, self.loadings(a)) + (self.spectrum @ a**2).sum())

    def descent(self, rank: int) -> Iterator[Array]:
        """Orthonormal values of A, each with a lower objective than the one before.

        The first is already the optimum if every photo is tagged, for then U₀ᵀU₀ = I.
        """
        terms = self.tag_sums.T @ self.tag_sums / (LAMBDA + 1) + np.diag(self.spectrum)
        values, vectors = np.linalg.eigh(terms)
        a, scales = vectors[:, ::-1][:, :rank], values[::-1][:rank]
        yield a
        value = self.objective(a)
        for _ in range(_STEPS):
            direction = self._downhill(a) / scales
            for halvings in range(_HALVINGS):
                trial = np.linalg.qr(a + direction / 2**halvings).Q
                if (trial_value := self.objective(trial)) < value:
                    break
            else:
                return
            a, value = trial, trial_value
            yield a

    def _downhill(self, a: Array) -> Array:
        """Minus half the gradient, without the part that would only mix A's own columns."""
        loadings = self.loadings(a)
        pull = self.tag_sums.T @ loadings - self.tagged_gram @ a @ (loadings.T @ loadings)
        pull += self.spectrum[:, None] * a
        return np.asarray(pull - a @ (a.T @ pull))


class Factors:
    """L₀ and Q for one state of the photos. Those without features take no part."""

    def __init__(self, features: Array, tags: csr_array) -> None:
        self.basis = KernelBasis(features, landmarks=LANDMARKS)
        tagged = np.diff(tags.indptr) > 0
        tagged_gram, tag_sums = self._sums(features, tags, np.flatnonzero(tagged))
        untagged_gram, _ = self._sums(features, tags, np.flatnonzero(~tagged))
        values, vectors = np.linalg.eigh(tagged_gram + untagged_gram)
        span = ceil(tagged.sum() / PHOTOS_PER_EIGENVECTOR)
        strong = np.flatnonzero(values > _LEAST_EIGENVALUE)[-span:]
        self.to_u = vectors[:, strong] / np.sqrt(values[strong])
        kernel_weight = KERNEL_WEIGHT * tags.nnz / tagged.sum()
        self.problem = Problem(
            tag_sums @ self.to_u,
            self.to_u.T @ tagged_gram @ self.to_u,
            kernel_weight * values[strong] / (LAMBDA + 1),
        )
        *_, a = self.problem.descent(round(RANK_PER_ROOT * np.sqrt(tagged.sum())))
        self._to_q = self.to_u @ a
        self.loadings = self.problem.loadings(a)

    def q(self, features: Array) -> Array:
        """These photos' rows of Q, whether or not they were there for the fit."""
        return np.asarray(self.basis.transform(features) @ self._to_q)

    def _sums(self, features: Array, tags: csr_array, rows: Array) -> tuple[Array, Array]:
        """Over these photos: coordinates times coordinates, and tags times coordinates."""
        gram = np.zeros((self.basis.size, self.basis.size))
        tag_sums = np.zeros((tags.shape[1], self.basis.size))
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = rows[start : start + _BLOCK_ROWS]
            coordinates = self.basis.transform(features[block]).astype(np.float64)
            gram += coordinates.T @ coordinates
            tag_sums += tags[block].T @ coordinates
        return gram, tag_sums


class Nlmc(Refitted):
    """Until it has features, a photo gets the commonest tags."""

    _factors: Factors | None  # None while no photo has both tags and features

    def _fit(self, held: csr_array) -> None:
        features = self.index.features_of(np.arange(self.tagging.shape[0]))
        learnable = (features.any(axis=1) & self.tagging.tagged).any()
        self._factors = Factors(features, held) if learnable else None

    def _estimates(self, photos: Photos) -> Array:
        shares = self.tagging.counts / self.tagging.tagged.sum()
        estimates = np.tile(shares, (len(photos.features), 1))
        described = photos.features.any(axis=1)
        if described.any() and (factors := self._factors):
            estimates[described] = factors.q(photos.features[described]) @ factors.loadings.T
        return bent_into_range(estimates)
