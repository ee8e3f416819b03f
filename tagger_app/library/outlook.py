"""What is probably missing or wrong in the whole library, worked out a little at a time."""

import time
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tagger_app.domain.records import Doubt
from tagger_app.library.library import Library
from tagger_app.library.methods import WORTH_SHOWING
from tagger_app.library.ranking import PER_PHOTO, Finding, Ranking

if TYPE_CHECKING:
    from tagger_app.library.suggester import Suggester

_SECONDS_A_STEP = 0.012  # a key press may have to wait this long for the model
_ROUNDS_TO_BE_SURE = 4


class Outlook:
    """Whatever takes a `Suggester` is for that one's thread. The rankings can be read from any."""

    def __init__(self, library: Library) -> None:
        self.rankings = {doubt: Ranking() for doubt in Doubt}
        self.unseen: set[int] = set()  # photos that have not been scored since they changed
        self._catalog = library.catalog
        self._revision = -1
        self._open: set[int] = set()  # online and not locked
        self._waiting: dict[int, None] = {}  # the last is next
        self._fresh: set[int] = set()  # scored since the last change of anything
        self._step_size = 4

    def catch_up(self) -> None:
        """Forget at once what no longer holds for the photos that have changed."""
        photos = self._catalog.photos
        with self._catalog.database.snapshot():
            since, self._revision = self._revision, photos.revision
            if since == self._revision:
                return
            changed = photos.open_to_edits(since)
        for ranking in self.rankings.values():
            ranking.clear(list(changed))
        still_open = [photo for photo, is_open in changed.items() if is_open]
        for group in (self._open, self.unseen):
            group.difference_update(changed)
            group.update(still_open)
        self._fresh.clear()
        self.put_first(still_open)

    def start_over(self) -> None:
        """The model has learnt. The old scores stand until the new ones replace them."""
        self._fresh.clear()
        self._waiting = dict.fromkeys(self._open.difference(self._waiting)) | self._waiting

    def put_first(self, photos: Sequence[int]) -> None:
        for photo in reversed(photos):
            self._waiting.pop(photo, None)
            self._waiting[photo] = None

    def step(self, suggester: "Suggester") -> bool:
        """Do a moment's work. True when there is none left."""
        self.catch_up()
        started = time.monotonic()
        count = min(self._step_size, len(self._waiting))
        self._score(suggester, [self._waiting.popitem()[0] for _ in range(count)])
        in_time = time.monotonic() - started < _SECONDS_A_STEP
        self._step_size = min(count + 2, 64) if in_time else max(count * 3 // 4, 4)
        return not self._waiting

    def surest(
        self,
        suggester: "Suggester",
        doubt: Doubt,
        among: Collection[int] | None,
        skipped: Collection[tuple[int, str]],
    ) -> Finding | None:
        """The best finding, with the score that it has after all answers so far."""
        self.catch_up()
        if len(self.unseen) <= self._step_size:  # such as the photo just asked about
            self._score(suggester, list(self.unseen))
        for _ in range(_ROUNDS_TO_BE_SURE):
            found = self.rankings[doubt].best(among, most=len(skipped) + 4)
            leaders = [finding for finding in found if finding[:2] not in skipped][:4]
            if not leaders or leaders[0].photo in self._fresh:
                return next(iter(leaders), None)
            self._score(suggester, list({finding.photo for finding in leaders} - self._fresh))
        fresh = self._fresh if among is None else self._fresh.intersection(among)
        found = self.rankings[doubt].best(fresh)
        return next((finding for finding in found if finding[:2] not in skipped), None)

    def _score(self, suggester: "Suggester", photos: Sequence[int]) -> None:
        if photos := [photo for photo in photos if photo in self._open]:
            ways = {Doubt.MISSING: suggester.suggest, Doubt.WRONG: suggester.suspects}
            for doubt, find in ways.items():
                self.rankings[doubt].put(photos, find(photos, PER_PHOTO, WORTH_SHOWING))
            self._fresh.update(photos)
            self.unseen.difference_update(photos)
