"""What the photos of the same day, and of the same folder, are tagged with."""

from copy import copy

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array, as_rows, sigmoid, with_room
from tagger_app.completion.tagging import TaggingMatrix

_NO_GROUP = 0
_DAY = 86_400
_DAY_STARTS = 4 * 3600  # a party that passes midnight is one event
_REACH = 8  # photos to either side
# An event's own tag is on this share of its photos, and few uses of a tag are of that kind.
_COVERAGE = 0.8
_EVENT_TAG_ODDS = 0.005


class Grouping:
    """Photos in groups, and in order within each."""

    def __init__(self) -> None:
        self._groups: Array = np.zeros(0, np.int64)
        self._places: Array = np.zeros(0, np.int64)
        self._sorted: tuple[Array, Array] | None = None

    def put(self, rows: Array, groups: Array, places: Array) -> None:
        size = rows.max(initial=-1) + 1
        old = with_room(self._groups, size), with_room(self._places, size)
        if (old[0][rows] != groups).any() or (old[1][rows] != places).any():
            # New arrays, since a snapshot may be reading the old ones.
            self._groups, self._places, self._sorted = old[0].copy(), old[1].copy(), None
            self._groups[rows], self._places[rows] = groups, places

    def company(self, rows: Array, eligible: Array) -> csr_array:
        """For each row, 1 at the eligible others of its group that come just before and after."""
        order, ranks = self._order()
        members = np.flatnonzero(with_room(eligible, len(order))[order])
        known = np.flatnonzero(rows < len(ranks))
        if not len(members):
            return csr_array((len(rows), len(eligible)), dtype=np.float32)
        own, steps = ranks[rows[known], None], np.arange(_REACH)
        before = np.searchsorted(members, own) - 1 - steps
        at = np.hstack([before, np.searchsorted(members, own, "right") + steps])
        others, group = order[members.take(at, mode="clip")], self._groups[rows[known], None]
        near = (at >= 0) & (at < len(members)) & (self._groups[others] == group)
        near &= group != _NO_GROUP
        entries = (known[near.nonzero()[0]], others[near])
        return csr_array((np.ones(near.sum(), np.float32), entries), (len(rows), len(eligible)))

    def weigh(self, rows: Array, company: csr_array) -> csr_array:
        """`company`, with the members of each group but a row's own sharing a weight of one."""
        groups = with_room(self._groups, company.shape[1])
        asker = np.repeat(np.arange(len(rows)), np.diff(company.indptr))
        theirs = groups[company.indices]
        _, pair, sizes = np.unique(
            theirs * len(rows) + asker, return_inverse=True, return_counts=True
        )
        apart = (theirs != _NO_GROUP) & (theirs != groups[rows[asker]])
        weights = np.where(apart, 1 / sizes[pair], 1).astype(np.float32)
        return csr_array((weights, company.indices, company.indptr), company.shape)

    def shares(self, holders: Array, tagged: Array) -> Array:
        """For every photo, the share of its group's tagged photos that are among `holders`."""
        groups = with_room(self._groups, len(tagged))[: len(tagged)]
        shares = np.bincount(groups, holders) / (np.bincount(groups, tagged) + 1)
        return np.where(groups == _NO_GROUP, 0, shares[groups])

    def _order(self) -> tuple[Array, Array]:
        if self._sorted is None:
            groups = self._groups[self._groups != _NO_GROUP]
            # A group that holds every photo is no event.
            telling = len(groups) and (np.ptp(groups) or len(groups) < len(self._groups) / 2)
            order = np.lexsort((self._places, self._groups)) if telling else np.zeros(0, np.int64)
            self._sorted = order, np.argsort(order)
        return self._sorted


class Events:
    def __init__(self) -> None:
        self.groupings = {"day": Grouping(), "folder": Grouping()}

    def snapshot(self) -> "Events":
        twin = Events()
        twin.groupings = {name: copy(grouping) for name, grouping in self.groupings.items()}
        return twin

    def set_times(self, rows: ArrayLike, seconds: ArrayLike) -> None:
        """Capture times by the camera's clock, or NaN. Unset clocks give 1970 and do not count."""
        times = np.nan_to_num(np.asarray(seconds, np.float64)).astype(np.int64)
        days = np.maximum((times - _DAY_STARTS) // _DAY, _NO_GROUP)
        self.groupings["day"].put(as_rows(rows), days, times)

    def set_folders(self, rows: ArrayLike, folders: ArrayLike) -> None:
        """Folders are numbered from 0. Within one, photos are taken in the order of their rows."""
        self.groupings["folder"].put(
            as_rows(rows), np.asarray(folders, np.int64) + 1, as_rows(rows)
        )


def event_evidence(
    grouping: Grouping, days: Grouping, rows: Array, tagging: TaggingMatrix, base_rates: Array
) -> tuple[Array, Array]:
    """Each tag's share among these photos' company, and the belief that it is the event's own."""
    company = grouping.company(rows, tagging.judged)
    if not company.nnz:
        return np.zeros_like(base_rates), np.zeros_like(base_rates)
    # Photos of one other day may share that day's tag, so for the folder they speak as one.
    company = days.weigh(rows, company)
    others = np.unique(company.indices)
    company, states = company[:, others], tagging.states(others)
    having = (company @ (states > 0)).toarray()
    against = (company @ tagging.tagged[others])[:, None] - having
    against += (company @ (states < 0)).toarray()
    odds = np.log(_EVENT_TAG_ODDS * base_rates) + having * np.log(_COVERAGE / base_rates)
    odds += against * np.log((1 - _COVERAGE) / (1 - base_rates))
    return having / (having + against + 0.5), sigmoid(odds) * (having > 1.5)
