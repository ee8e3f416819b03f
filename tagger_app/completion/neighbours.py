"""The photos' features, and the search for those most alike."""

from collections.abc import Iterator
from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows, with_room
from tagger_app.completion.compiled import in_chunks, kernel

NOBODY = -1
_SAMPLE_STEP = 16
_ROWS_A_CORE = 16_384
_FEW_QUERIES = 8  # for these, BLAS spends more time on copying the features than on multiplying
_NO_PRODUCTS: tuple[Array, Array] = (np.zeros(0), np.zeros(0))

Near = tuple[Array, Array]  # rows, and their cosines


def as_features(features: ArrayLike, photos: int, width: int) -> Array:
    """Checked float32 rows, one a photo. A `width` of 0 allows any."""
    table = np.ascontiguousarray(features, dtype=np.float32)
    if table.ndim != 2 or len(table) != photos or width not in (0, table.shape[1]):
        raise ValueError(f"features must have shape ({photos}, {width or 'any'}): {table.shape}")
    if not np.isfinite(table).all():
        raise ValueError("features must be finite")
    return table


class Neighbours:
    """Exact cosine search, by matrix product.

    Features have unit length, and zeros stand for none yet.
    """

    def __init__(self) -> None:
        self.features: Array = np.zeros((0, 0), np.float32)  # may have spare rows
        self._described: Array = np.zeros(0, np.bool_)
        self._last_products = _NO_PRODUCTS

    @property
    def width(self) -> int:
        return int(self.features.shape[1])

    def set_features(self, rows: ArrayLike, features: ArrayLike, photos: int = 0) -> None:
        """Room is made for `photos` at once, which saves copying as more arrive."""
        rows = as_rows(rows)
        if not len(rows):
            return
        table = as_features(features, len(rows), self.width)
        self.features = with_room(self.features, max(rows.max() + 1, photos), table.shape[1])
        self._described = with_room(self._described, len(self.features))
        self.features[rows] = table
        self._described[rows] = table.any(axis=1)
        self._last_products = _NO_PRODUCTS

    def features_of(self, rows: ArrayLike) -> Array:
        rows = as_rows(rows)
        if not len(self.features):
            return np.zeros((len(rows), 0), np.float32)
        features = self.features.take(rows, axis=0, mode="clip")
        features[(rows >= len(self.features)) | ~self._described.take(rows, mode="clip")] = 0
        return features

    def snapshot(self) -> "Neighbours":
        """For another thread. It shares the features, but not those that arrive later."""
        twin = copy(self)
        twin._described = self._described.copy()
        return twin

    def described(self, photos: int) -> Array:
        """Whether each of the first so many photos has features."""
        return with_room(self._described, photos)[:photos]

    def similarities(self, queries: Array, photos: int) -> Array:
        """Each query's cosine to each of the first so many photos; 0 to those without features."""
        found = np.zeros((len(queries), photos), np.float32)
        stored = self.features[:photos]
        if len(queries) <= _FEW_QUERIES:
            found[:, : len(stored)] = self._products(queries)[:photos].T
        else:
            np.matmul(queries, stored.T, out=found[:, : len(stored)])
        return found

    def _products(self, queries: Array) -> Array:
        """For one photo, reading all features is most of the wait after a key. So all cores read,
        and the next key, which is likely about the same photo, finds it done."""
        asked, products = self._last_products
        if not np.array_equal(asked, queries):
            asked = np.array(queries, np.float32, order="C")
            products = np.empty((len(self.features), len(asked)), np.float32)
            in_chunks(
                lambda part: _multiply(self.features[part], asked, products[part]),
                len(products),
                _ROWS_A_CORE,
            )
            self._last_products = asked, products
        return products

    def around(self, queries: Array, count: int, eligible: Array, exclude: Array) -> Iterator[Near]:
        """For each query, the `count` nearest eligible rows but `exclude[i]`, in no order."""
        everyone = np.flatnonzero(eligible)
        for similarities, excluded in zip(
            self.similarities(queries, len(eligible)), exclude, strict=True
        ):
            rows = _promising(everyone, similarities, count + 1)
            rows = rows[rows != excluded]
            if len(rows) > count:
                rows = rows[np.sort(np.argpartition(-similarities[rows], count)[:count])]
            yield rows, similarities[rows]

    def search(self, queries: Array, k: int, eligible: Array, exclude: Array) -> Array:
        """The `k` nearest rows to each query, nearest first, padded with `NOBODY`.

        Only rows with features that are true in `eligible` count, and never `exclude[i]`.
        """
        found = np.full((len(queries), k), NOBODY, np.int64)
        asked = np.flatnonzero(queries.any(axis=1))
        eligible = eligible & self.described(len(eligible))
        around = self.around(queries[asked], k, eligible, exclude[asked])
        for i, (rows, cosines) in zip(asked, around, strict=True):
            found[i, : len(rows)] = rows[np.argsort(-cosines, kind="stable")]
        return found


@kernel
def _multiply(features: Array, queries: Array, products: Array) -> None:
    for row in range(len(features)):
        for query in range(len(queries)):
            total = np.float32(0)
            for i in range(features.shape[1]):
                total += features[row, i] * queries[query, i]
            products[row, query] = total


def _promising(rows: Array, similarities: Array, count: int) -> Array:
    """Some of these rows that include the `count` best, found without ordering them all."""
    if len(rows) < _SAMPLE_STEP * count:
        return rows
    values = similarities.take(rows)
    sample, rank = values[::_SAMPLE_STEP], count * 3 // (2 * _SAMPLE_STEP) + 1
    above = rows[values >= np.partition(sample, -rank)[-rank]]
    return np.asarray(above) if len(above) >= count else rows
