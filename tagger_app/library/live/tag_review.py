"""Reviewing tag by tag: a page of photos, the likeliest first, answered with one gesture."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tagger_app.domain.records import Doubt
from tagger_app.library import editing, tag_names
from tagger_app.library.live.answered import Answered
from tagger_app.library.live.browser import Browser
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.selection import Selection
from tagger_app.library.live.session import Session

if TYPE_CHECKING:
    from tagger_app.library.suggester import Suggester

PAGE = 48
_LIKELY = 0.5


class _Page(NamedTuple):
    tag: str
    doubt: Doubt
    scope: frozenset[int] | None
    scores: dict[int, float]
    ticked: set[int]
    seen: set[int]
    row: int


class TagReview:
    """A tick says that the photo shows the tag, whichever the doubt."""

    def __init__(self, session: Session, browser: Browser) -> None:
        self.tag = ""
        self.doubt = Doubt.MISSING
        self.loading = False  # the photos listed, if any, have no scores yet
        self.selection = Selection()
        self.scores: dict[int, float] = {}
        self.ticked: set[int] = set()
        self.seen: set[int] = set()  # only photos that have been on the screen get an answer
        self.changed = Event[[]]()
        self._session = session
        self._browser = browser
        self._names = session.new_worker("names")
        self._request = 0
        self._held = False
        self._answered = Answered[_Page](session)
        # The user's own ticks outlast a look at another tag, folder or page.
        self._by_hand = defaultdict[tuple[str, Doubt], dict[int, bool]](dict)

    @property
    def verdicts(self) -> dict[int, bool]:
        return {photo: photo in self.ticked for photo in self.scores if photo in self.seen}

    def open(self, tag: str, doubt: Doubt) -> None:
        self.tag, self.doubt = tag, doubt
        self._session.adviser.outlook.focus = doubt
        self._clear(loading=bool(tag))
        if not tag:
            return
        request, scope, session = self._request, self._browser.scope, self._session
        ask = partial(session.adviser.ask, "tag", partial(self._guess, tag, doubt, scope))
        # A tag that is new needs the meaning of its name first, where the model knows names.
        self._names.submit(
            lambda: tag_names.embed(session.library, [tag]),
            lambda _: ask(partial(self._show_guess, request)),
            key="tag",
        )

    def reload(self) -> None:
        self.open(self.tag, self.doubt)

    def follow_history(self) -> None:
        """After an undo or redo: show the page whose answer is undone, just as it was left."""
        if not (page := self._answered.last_undone()):
            self.reload()
        elif page.scope != self._browser.scope:
            self.open(page.tag, page.doubt)
        else:
            self.tag, self.doubt = page.tag, page.doubt
            self._clear(loading=True)
            self.seen = set(page.seen)
            self._show(page.scores, page.ticked, page.row)

    def notice(self, photos: Collection[int]) -> None:
        if not self.seen.issuperset(photos):
            self.seen.update(photos)
            self.changed.emit()

    def hold(self) -> None:
        """The user has begun on the page, so its scores must not move a photo any more."""
        self._held = bool(self.selection.photos)

    def toggle(self) -> None:
        """The selected photos all follow the current one."""
        if current := self.selection.current:
            self.tick(self.selection.selected, current.id not in self.ticked)

    def tick(self, photos: Collection[int], ticked: bool) -> None:
        if self.loading:
            self.hold()
            return
        self.ticked = self.ticked.union(photos) if ticked else self.ticked.difference(photos)
        self._by_hand[self.tag, self.doubt] |= dict.fromkeys(self.seen.intersection(photos), ticked)
        self.changed.emit()

    def commit(self) -> None:
        if verdicts := self.verdicts:
            tag, scores = self.tag, self.scores if self.doubt is Doubt.MISSING else None
            shown = self.scores, self.ticked, self.seen, self.selection.row
            page = _Page(tag, self.doubt, self._browser.scope, *shown)
            self._clear(loading=True)
            self._answered.record(
                page, lambda library: editing.answer(library, tag, verdicts, scores)
            )
            self._session.after_edits(self.reload)

    def _clear(self, loading: bool) -> None:
        self._request += 1
        self._held = False
        self.loading, self.scores, self.ticked, self.seen = loading, {}, set(), set()
        self.selection.set_photos([])
        self.changed.emit()

    def _guess(
        self, tag: str, doubt: Doubt, scope: frozenset[int] | None, suggester: "Suggester"
    ) -> list[int]:
        known = self._session.adviser.outlook.rankings[doubt].best(scope, [tag], most=PAGE)
        return suggester.candidates.guess(tag, doubt, scope, [finding.photo for finding in known])

    def _show_guess(self, request: int, photos: list[int]) -> None:
        """Scoring takes long enough to be felt, so the likeliest photos are shown meanwhile."""
        if request != self._request:
            return
        tag, doubt, adviser = self.tag, self.doubt, self._session.adviser

        def score(suggester: "Suggester") -> dict[int, float]:
            scores = suggester.candidates.score(tag, doubt, photos)
            adviser.outlook.look_again(doubt, list(scores)[:PAGE])
            return scores

        self._list(photos[:PAGE])
        self.selection.move_to(0)
        self.changed.emit()
        adviser.ask("tag", score, partial(self._receive, request))

    def _receive(self, request: int, scores: dict[int, float]) -> None:
        if request != self._request:
            return
        held = self._held or self.selection.row > 0
        listed = [photo.id for photo in self.selection.photos] if held else list(scores)
        scores = {photo: scores[photo] for photo in listed[:PAGE] if photo in scores}
        missing, by_hand = self.doubt is Doubt.MISSING, self._by_hand[self.tag, self.doubt]
        ticked = {
            photo
            for photo, score in scores.items()
            if by_hand.get(photo, (score >= _LIKELY) == missing)
        }
        self.seen = set()  # with its tick, that is
        self._show(scores, ticked, None if held else 0)

    def _show(self, scores: dict[int, float], ticked: set[int], row: int | None) -> None:
        self.loading, self.scores, self.ticked = False, scores, ticked
        self._list(list(scores))
        if row is not None:
            self.selection.move_to(row)
        self.changed.emit()

    def _list(self, ids: list[int]) -> None:
        self.selection.set_photos(self._session.library.catalog.photos.in_order(ids))
