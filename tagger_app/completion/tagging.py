"""The tagging matrix: which photo has, rejects or has yet to be asked about which tag."""

from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows, with_room

PRESENT, REJECTED, UNKNOWN = 1, -1, 0


def as_states(states: Any) -> csr_array:
    """A sparse or dense table of 1, -1 and 0 as a new int8 CSR array, sorted and without zeros."""
    table = csr_array(states, copy=True)
    if table.ndim != 2:
        raise ValueError("states must be a table of photos by tags")
    table.sum_duplicates()
    table.eliminate_zeros()
    if (np.abs(table.data) != 1).any():
        raise ValueError("a state must be 1 (present), -1 (rejected) or 0 (unknown)")
    return table.astype(np.int8, copy=False)


def presence(states: csr_array) -> csr_array:
    """The paper's tagging vectors: 1 where a tag is present and 0 elsewhere."""
    return (states > 0).astype(np.int32)


class TaggingMatrix:
    """Photos by tags, sparse, where changing a row costs only that row's entries.

    Row `i` occupies `spans[i, 0]:spans[i, 1]` of the parallel arrays `tags` and `values`, which
    kernels read directly. A changed row is appended, and the gaps are closed when room runs out.
    """

    def __init__(self) -> None:
        self.shape = (0, 0)
        self.spans: Array = np.zeros((0, 2), np.int64)
        self.tags: Array = np.zeros(0, np.int32)
        self.values: Array = np.zeros(0, np.int8)
        self._end = 0
        self._counts: Array = np.zeros(0, np.int64)
        self._tagged: Array = np.zeros(0, np.bool_)

    @classmethod
    def from_states(cls, states: Any) -> "TaggingMatrix":
        """From a sparse or dense array of 1 (present), -1 (rejected) and 0 (unknown)."""
        table = as_states(states)
        tagging = cls()
        tagging.replace(np.arange(table.shape[0]), table)
        return tagging

    def copy(self) -> "TaggingMatrix":
        return deepcopy(self)

    @property
    def counts(self) -> Array:
        """How many photos have each tag."""
        return self._counts[: self.shape[1]]

    @property
    def tagged(self) -> Array:
        """Whether each photo has any tag."""
        return self._tagged[: self.shape[0]]

    @property
    def judged(self) -> Array:
        """Whether each photo has or rejects any tag."""
        starts, ends = self.spans[: self.shape[0]].T
        return np.asarray(ends > starts)

    def present(self, row: int) -> Array:
        return self._tags_in(row, PRESENT)

    def rejected(self, row: int) -> Array:
        return self._tags_in(row, REJECTED)

    def states(self, rows: ArrayLike | None = None) -> csr_array:
        """A copy of these rows, or of all."""
        spans = self.spans[: self.shape[0]]
        starts, ends = (spans if rows is None else spans[as_rows(rows)]).T
        lengths = ends - starts
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        entries = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)
        return csr_array(
            (self.values[entries], self.tags[entries], offsets), (len(starts), self.shape[1])
        )

    def aligned(self, states: Any) -> csr_array:
        """Other photos' states over this matrix's tags, padded with unknown where too short."""
        table = as_states(states)
        if table.shape[1] > self.shape[1]:
            raise ValueError(f"states have {table.shape[1]} tags, but only {self.shape[1]} exist")
        table.resize(table.shape[0], self.shape[1])
        return table

    def grow(self, photos: int, tags: int) -> None:
        """Reach at least this shape. New pairs are unknown."""
        self.shape = (max(self.shape[0], int(photos)), max(self.shape[1], int(tags)))
        self.spans = with_room(self.spans, photos)
        self._tagged = with_room(self._tagged, photos)
        self._counts = with_room(self._counts, tags)

    def replace(self, rows: ArrayLike, states: Any) -> csr_array:
        """Give these distinct rows new states, growing to fit. Returns what they held before."""
        rows, new = as_rows(rows), as_states(states)
        if new.shape[0] != len(rows) or (np.diff(np.sort(rows)) == 0).any():
            raise ValueError("each row must be named once, and have one row of states")
        self.grow(rows.max(initial=-1) + 1, new.shape[1])
        old = self.states(rows)
        self.counts[:] += self._count(new) - self._count(old)
        self._tagged[rows] = np.diff(presence(new).indptr) > 0
        if self._end + new.nnz > len(self.tags):
            self._repack(spare=new.nnz)
        self._append(rows, new)
        return old

    def _tags_in(self, row: int, state: int) -> Array:
        span = slice(*self.spans[: self.shape[0]][row])
        return np.compress(self.values[span] == state, self.tags[span])

    def _count(self, states: csr_array) -> Array:
        return np.bincount(states.indices[states.data == PRESENT], minlength=self.shape[1])

    def _repack(self, spare: int) -> None:
        everything = self.states()
        room = 2 * (everything.nnz + spare) + self.shape[0]
        self.tags, self.values, self._end = np.zeros(room, np.int32), np.zeros(room, np.int8), 0
        self._append(np.arange(self.shape[0]), everything)

    def _append(self, rows: Array, states: csr_array) -> None:
        start, self._end = self._end, self._end + states.nnz
        self.tags[start : self._end] = states.indices
        self.values[start : self._end] = states.data
        self.spans[rows] = start + np.column_stack([states.indptr[:-1], states.indptr[1:]])
