"""Approximate neighbours: photos are sorted into cells, and a search reads only the nearest cells.

The fusion wants some two thousand neighbours among the tagged photos, a set that changes with every
answer. Graph indexes are slow at that many; a scan of 8-bit features needs no upkeep and filters
for free.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, with_room
from tagger_app.completion.compiled import kernel

SCANNED = 8192  # eligible photos compared with each query

_PHOTOS_A_CELL = 256
_SAMPLE_A_CELL = 32
_ROUNDS = 6
_BLOCK = 8192


class Cells(NamedTuple):
    """Never changed, so any thread may search it."""

    centres: Array
    cell_of: Array  # by row; -1 for a row without features
    codes: Array  # by row, int8
    scales: Array  # by row: what a unit of its code is worth
    members: Array  # the rows, cell after cell
    starts: Array

    @classmethod
    def fit(cls, features: Array, rows: Array) -> Self:
        """Spherical k-means on a sample of these rows, which are then all sorted in."""
        rng, count = np.random.default_rng(0), max(len(rows) // _PHOTOS_A_CELL, 1)
        sample = features[rng.choice(rows, min(count * _SAMPLE_A_CELL, len(rows)), replace=False)]
        centres = sample[:count]
        for _ in range(_ROUNDS):
            nearest = (sample @ centres.T).argmax(axis=1)
            ones, places = np.ones(len(sample), np.float32), (nearest, np.arange(len(sample)))
            sums = csr_array((ones, places), (count, len(sample))) @ sample + 1e-3 * centres
            centres = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        nothing = np.zeros(0, np.int64)
        codes, scales = np.zeros((0, features.shape[1]), np.int8), np.zeros(0, np.float32)
        return cls(centres, nothing, codes, scales, nothing, nothing).including(features, rows)

    def including(self, features: Array, rows: Array) -> Self:
        """With these rows, new or changed, sorted in."""
        size = max(len(self.cell_of), int(rows.max()) + 1)
        cell_of = np.pad(self.cell_of, (0, size - len(self.cell_of)), constant_values=-1)
        # Shared with the earlier cells, for which a changed row is at worst a little out of place.
        codes, scales = with_room(self.codes, size), with_room(self.scales, size)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            vectors = features[block]
            cell_of[block] = (vectors @ self.centres.T).argmax(axis=1)
            scales[block] = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / 127
            codes[block] = np.rint(vectors / scales[block, None])
        members = np.argsort(cell_of, kind="stable")
        starts = np.searchsorted(cell_of[members], np.arange(len(self.centres) + 1))
        return self._replace(
            cell_of=cell_of, codes=codes, scales=scales, members=members, starts=starts
        )

    def near(self, query: Array, eligible: Array) -> tuple[Array, Array]:
        """Up to `SCANNED` eligible rows from the nearest cells, and their cosines to the query."""
        order = np.argsort(-(self.centres @ query))
        rows, cosines = np.empty(SCANNED, np.int64), np.empty(SCANNED, np.float32)
        lists = self.members, self.starts, self.codes, self.scales
        found = _scan(query, order, eligible, *lists, rows, cosines)
        return rows[:found], cosines[:found]


@kernel
def _scan(
    query: Array,
    order: Array,
    eligible: Array,
    members: Array,
    starts: Array,
    codes: Array,
    scales: Array,
    rows: Array,
    cosines: Array,
) -> int:
    found = 0
    for cell in order:
        for at in range(starts[cell], starts[cell + 1]):
            row = members[at]
            if row < len(eligible) and eligible[row]:
                code, total = codes[row], np.float32(0)
                for i in range(len(query)):
                    total += query[i] * np.float32(code[i])
                rows[found], cosines[found] = row, total * scales[row]
                found += 1
                if found == len(rows):
                    return found
    return found
