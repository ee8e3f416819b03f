"""The tag view (section 3.2): rebuild each tag from the others, and keep B true through edits."""

from copy import copy
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csc_array, csr_array

from tagger_app.completion.arrays import Array, as_rows, with_room
from tagger_app.completion.compiled import in_chunks
from tagger_app.completion.lasso import reconstruct_tag
from tagger_app.completion.parameters import CERTAIN_WEIGHT, DEFAULTS, DlsrParameters
from tagger_app.completion.tagging import TaggingMatrix, presence

_COLUMNS_A_CHUNK = 16
# Tags that always occur together could split their weight in any way. A trace of ridge makes
# the solution unique, so that it does not depend on the order of edits.
_TRACE_OF_RIDGE = 1e-6
_NO_WEIGHTS: tuple[Array, Array] = (np.zeros(0, np.int64), np.zeros(0))


class TagView:
    """Change the tagging matrix through `update` only: the view keeps counts of it."""

    def __init__(
        self,
        tagging: TaggingMatrix,
        parameters: DlsrParameters = DEFAULTS,
        ridge: float = _TRACE_OF_RIDGE,
    ) -> None:
        self._ridge = ridge
        self.tagging = tagging
        self.parameters = parameters
        self._together: Array = np.zeros((0, 0), np.int32)  # C = RᵀR, with spare room
        self.companions: Array = np.zeros(0, np.int64)  # the sums of its rows
        self._judged: list[Array] = []  # for each tag, the photos that have or reject it
        self._columns: list[tuple[Array, Array]] = []  # B's, as tags and their weights
        self._assembled = csr_array((0, 0))
        self._outdated: set[int] = set()  # columns solved anew since B was last put together
        self._pending: Array = np.zeros(0, np.bool_)
        self._absorb(np.arange(tagging.shape[0]), csr_array(tagging.shape, dtype=np.int8))

    @property
    def B(self) -> csr_array:
        """The settled tag-tag matrix: `B[j, h]` is the weight of tag j in rebuilding tag h."""
        self.settle()
        return self.latest()

    @property
    def together(self) -> Array:
        """How many photos have both of two tags."""
        n = self.tagging.shape[1]
        return self._together[:n, :n]

    def copy(self) -> "TagView":
        """An independent view, of its own copy of the tagging matrix."""
        twin = copy(self)
        twin.tagging, twin._pending = self.tagging.copy(), self._pending.copy()
        twin._together = self._together.copy()
        twin._judged, twin._columns = list(self._judged), list(self._columns)
        twin._outdated = set(self._outdated)
        return twin

    def start_from(self, B: csr_array, settled: bool) -> None:
        """Take an earlier B as the last solution. `settled` vouches that it still is one."""
        by_column = B.tocsc()
        for h, (start, end) in enumerate(pairwise(by_column.indptr.tolist())):
            self._columns[h] = (by_column.indices[start:end], by_column.data[start:end])
            self._outdated.add(h)
        self._pending[: len(self._columns)] = not settled
        self.latest()

    def t2(self, states: Any) -> Array:
        """Equation 9, a row for each row of states."""
        t = presence(self.tagging.aligned(states))
        return np.asarray((t @ self.B).toarray()) if t.nnz else np.zeros(t.shape)

    def objectives(self) -> Array:
        """Ψ of equation 8 for each tag."""
        states, B = self.tagging.states(), self.B
        R = presence(states)
        squares = (R - R @ B).power(2)
        certain = squares.multiply(abs(states)).sum(axis=0)
        residual = squares.sum(axis=0) + (CERTAIN_WEIGHT - 1) * certain
        return np.asarray(residual + self.parameters.xi * abs(B).sum(axis=0))

    def update(self, rows: ArrayLike, states: Any) -> None:
        """Replace these rows of the tagging matrix, and mark the columns of B that can move."""
        self._absorb(as_rows(rows), self.tagging.replace(rows, states))

    def settle(self, limit: int | None = None) -> bool:
        """Solve at most `limit` marked columns from their old solutions. True if none is left."""
        columns = np.flatnonzero(self._pending)[:limit]

        def solve(chunk: slice) -> None:
            for h in columns[chunk].tolist():
                self._solve(h)

        if len(columns):
            in_chunks(solve, len(columns), _COLUMNS_A_CHUNK)
        return not self._pending.any()

    def _solve(self, h: int) -> None:
        tagging = self.tagging
        beta = np.zeros(tagging.shape[1])
        tags, weights = self._columns[h]
        beta[tags] = weights
        rows = (self._judged[h], tagging.spans, tagging.tags, tagging.values)
        if reconstruct_tag(h, *rows, self._together, float(self.parameters.xi), self._ridge, beta):
            tags = beta.nonzero()[0]
            self._columns[h] = (tags, beta[tags])
            self._outdated.add(h)
        self._pending[h] = False

    def latest(self) -> csr_array:
        """B as last solved, whether or not columns are pending."""
        if self._outdated:
            n = len(self._columns)
            tags, weights = zip(_NO_WEIGHTS, *self._columns, strict=True)
            entries = (np.concatenate(weights), np.concatenate(tags), np.cumsum([*map(len, tags)]))
            self._assembled = csc_array(entries, (n, n)).tocsr()
            self._outdated = set()
        return self._assembled

    @property
    def assembled(self) -> csr_array:
        """B as `latest` last gave it, which costs nothing."""
        return self._assembled

    def _absorb(self, rows: Array, old: csr_array) -> None:
        """Bring the counts up to date with rows that held `old`."""
        self._grow()
        new = self.tagging.states(rows)

        flipped = (abs(new) != abs(old)).tocsc()
        for h in np.flatnonzero(np.diff(flipped.indptr)):
            photos = rows[flipped.indices[flipped.indptr[h] : flipped.indptr[h + 1]]]
            self._judged[h] = np.setxor1d(self._judged[h], photos, assume_unique=True)
            self._pending[h] = True

        # A rejection alone changes one weight of one column. A tag that comes or goes changes the
        # counts among all of the photo's tags, and so any column that leans on one of them.
        had, has = presence(old), presence(new)
        retagged = np.flatnonzero(np.diff((had != has).indptr))
        had, has = had[retagged], has[retagged]
        difference = (has.T @ has - had.T @ had).tocoo()
        self._together[difference.coords] += difference.data
        self.companions = self.companions + difference.sum(axis=1)
        self._pending[old[retagged].indices] = self._pending[new[retagged].indices] = True
        involved = np.flatnonzero((had + has).sum(axis=0))
        if len(involved):
            self._pending[self._assembled[involved].indices] = True
            self._pending[list(self._outdated)] = True  # whatever they lean on now

    def _grow(self) -> None:
        n = self.tagging.shape[1]
        if added := n - len(self._columns):
            self._together = with_room(self._together, n, n)
            self._pending = with_room(self._pending, n)
            self.companions = np.pad(self.companions, (0, added))
            self._judged += [np.zeros(0, np.int64)] * added
            self._columns += [_NO_WEIGHTS] * added
            self._assembled = self._assembled.copy()  # a copy of this view may share it
            self._assembled.resize(n, n)
