"""The ways in which the papers spoil a tagging. Each takes and gives photos by tags, of 0 and 1."""

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array

_ROUNDING = 1e-9  # or 10 × (1 − 0.9) would round down to 0


def sizes(tags: csr_array) -> Array:
    """How many tags each photo has."""
    return np.asarray((tags > 0).sum(axis=1))


def hide(truth: csr_array, share: float, rng: np.random.Generator) -> csr_array:
    """DLSR, section 4.1: what stays shown. Of two tags or more, at least one goes and one stays."""
    had = sizes(truth)
    # Rounding at random gives the paper's 1.4 hidden tags a photo on Corel5k.
    lost = np.maximum(np.floor(share * had + rng.random(len(had))), 1)
    return keep(truth, np.maximum(had - lost, 1), rng)


def thin_out(truth: csr_array, share: float, rng: np.random.Generator) -> csr_array:
    """NLMC's incomplete case: what stays is rounded down, but is at least one tag."""
    return keep(truth, np.maximum(np.floor(sizes(truth) * (1 - share) + _ROUNDING), 1), rng)


def keep(truth: csr_array, counts: Array, rng: np.random.Generator) -> csr_array:
    """So many of each photo's tags, drawn at random."""
    photos, tags = csr_array(truth).sorted_indices().nonzero()
    tags = tags[np.lexsort((rng.random(len(tags)), photos))]
    kept = np.arange(len(tags)) - np.searchsorted(photos, photos) < counts[photos]
    return from_pairs(photos[kept], tags[kept], truth.shape)


def swap_for_noise(
    shown: csr_array, truth: csr_array, share: float, rng: np.random.Generator
) -> csr_array:
    """DLSR, section 4.4: this share of the shown tags gives way to wrong ones."""
    photos, tags = shown.nonzero()
    kept = rng.permutation(len(tags)) >= round(share * len(tags))
    left = from_pairs(photos[kept], tags[kept], shown.shape)
    return left + _wrong_tags(truth, sizes(shown) - sizes(left), rng)


def add_noise(
    shown: csr_array, truth: csr_array, share: float, rng: np.random.Generator
) -> csr_array:
    """NLMC's noisy case: wrong tags join the shown ones, at least one a photo."""
    counts = np.maximum(np.floor(sizes(shown) * share + _ROUNDING), 1)
    return shown + _wrong_tags(truth, counts.astype(np.int64), rng)


def from_pairs(photos: Array, tags: Array, shape: tuple[int, int]) -> csr_array:
    """A 1 for each of these distinct pairs."""
    return csr_array((np.ones(len(tags), np.int8), (photos, tags)), shape)


def _wrong_tags(truth: csr_array, counts: Array, rng: np.random.Generator) -> csr_array:
    """So many tags for each photo that it does not have, as far as the vocabulary goes."""
    vocabulary = truth.shape[1]
    photos: list[int] = []
    tags: list[int] = []
    for photo in np.flatnonzero(counts).tolist():
        true = truth.indices[truth.indptr[photo] : truth.indptr[photo + 1]].tolist()
        drawn = rng.choice(vocabulary, min(counts[photo] + len(true), vocabulary), replace=False)
        wrong = [tag for tag in drawn.tolist() if tag not in true][: counts[photo]]
        photos += [photo] * len(wrong)
        tags += wrong
    return from_pairs(np.array(photos, np.int64), np.array(tags, np.int64), truth.shape)
