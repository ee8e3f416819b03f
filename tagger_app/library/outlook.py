"""What is probably missing or wrong in the whole library, worked out a little at a time."""

import time
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from tagger_app.domain.records import Doubt
from tagger_app.library.library import Library
from tagger_app.library.methods import WORTH_SHOWING
from tagger_app.library.ranking import PER_PHOTO, Finding, Ranking

if TYPE_CHECKING:
    from tagger_app.library.suggester import Suggester

_SECONDS_A_STEP = 0.012  # a key press may have to wait this long for the model
_LEADERS = 4  # scored afresh before one of them is called the surest
_ROUNDS_TO_BE_SURE = 4


class Survey:
    """One doubt about every photo."""

    def __init__(self, doubt: Doubt) -> None:
        self.ranking = Ranking()
        self.unseen: set[int] = set()  # photos that have not been scored since they changed
        self.waiting: dict[int, None] = {}  # the last is next
        self._doubt = doubt
        self.open: set[int] = set()  # online and not locked
        self._fresh: set[int] = set()  # scored since the last change of anything
        self._step_size = 1

    def forget(self, changed: Mapping[int, bool]) -> None:
        """`changed` tells for each photo whether it is still open to edits."""
        self.ranking.clear(list(changed))
        still_open = [photo for photo, is_open in changed.items() if is_open]
        for group in (self.open, self.unseen):
            group.difference_update(changed)
            group.update(still_open)
        self._fresh.clear()
        self.put_first(still_open)

    def start_over(self) -> None:
        self._fresh.clear()
        self.waiting = dict.fromkeys(self.open.difference(self.waiting)) | self.waiting

    def put_first(self, photos: Sequence[int]) -> None:
        for photo in reversed(photos):
            self.waiting.pop(photo, None)
            self.waiting[photo] = None

    def step(self, suggester: "Suggester") -> None:
        started, count = time.monotonic(), min(self._step_size, len(self.waiting))
        self._score(suggester, [self.waiting.popitem()[0] for _ in range(count)])
        in_time = time.monotonic() - started < _SECONDS_A_STEP
        self._step_size = min(self._step_size + 1, 64) if in_time else max(count * 3 // 4, 1)

    def surest(
        self,
        suggester: "Suggester",
        among: Collection[int] | None,
        skipped: Collection[tuple[int, str]],
    ) -> Finding | None:
        if len(self.unseen) <= _LEADERS:  # such as the photo just asked about
            self._score(suggester, list(self.unseen))
        for _ in range(_ROUNDS_TO_BE_SURE):
            found = self.ranking.best(among, most=len(skipped) + _LEADERS)
            leaders = [finding for finding in found if finding[:2] not in skipped][:_LEADERS]
            if not leaders or leaders[0].photo in self._fresh:
                return next(iter(leaders), None)
            self._score(suggester, list({finding.photo for finding in leaders} - self._fresh))
        fresh = self._fresh if among is None else self._fresh.intersection(among)
        found = self.ranking.best(fresh, most=len(skipped) + 1)
        return next((finding for finding in found if finding[:2] not in skipped), None)

    def _score(self, suggester: "Suggester", photos: Sequence[int]) -> None:
        if photos := [photo for photo in photos if photo in self.open]:
            find = suggester.suggest if self._doubt is Doubt.MISSING else suggester.suspects
            self.ranking.put(photos, find(photos, PER_PHOTO, WORTH_SHOWING))
            self._fresh.update(photos)
            self.unseen.difference_update(photos)


class Outlook:
    """The methods are for the model's thread. `rankings` and `unseen` can be read from any."""

    def __init__(self, library: Library) -> None:
        self.focus = Doubt.MISSING  # what the user is reviewing goes first
        self._surveys = {doubt: Survey(doubt) for doubt in Doubt}
        self.rankings = {doubt: survey.ranking for doubt, survey in self._surveys.items()}
        self._catalog = library.catalog
        self._revision = -1

    @property
    def photos(self) -> int:
        return len(self._surveys[Doubt.MISSING].open)

    def unseen(self, doubt: Doubt) -> int:
        return len(self._surveys[doubt].unseen)

    def catch_up(self) -> None:
        """Forget at once what no longer holds for the photos that have changed."""
        photos = self._catalog.photos
        with self._catalog.database.snapshot():
            since, self._revision = self._revision, photos.revision
            if since != self._revision:
                changed = photos.open_to_edits(since)
                for survey in self._surveys.values():
                    survey.forget(changed)

    def start_over(self) -> None:
        """The model has learnt. The old scores stand until the new ones replace them."""
        for survey in self._surveys.values():
            survey.start_over()

    def put_first(self, photos: Sequence[int]) -> None:
        for survey in self._surveys.values():
            survey.put_first([photo for photo in photos if photo in survey.waiting])

    def look_again(self, doubt: Doubt, photos: Sequence[int]) -> None:
        """These have just been scored elsewhere, perhaps for a tag that is new."""
        self._surveys[doubt].put_first(photos)

    def step(self, suggester: "Suggester") -> bool:
        """Do a moment's work. True when there was none."""
        self.catch_up()
        for doubt in (self.focus, self.focus.other):
            if self._surveys[doubt].waiting:
                self._surveys[doubt].step(suggester)
                return False
        return True

    def surest(
        self,
        suggester: "Suggester",
        doubt: Doubt,
        among: Collection[int] | None,
        skipped: Collection[tuple[int, str]],
    ) -> Finding | None:
        """The best finding, with the score that it has after all answers so far."""
        self.focus = doubt
        self.catch_up()
        return self._surveys[doubt].surest(suggester, among, skipped)
