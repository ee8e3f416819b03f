"""How each tag of the vocabulary is doing."""

from typing import NamedTuple

from tagger_app.domain.records import Doubt
from tagger_app.library.live.browser import Browser
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.session import Session


class TagHealth(NamedTuple):
    photos: int
    missing: float  # the numbers to expect among the photos in view
    wrong: float
    precision: float | None  # of its suggestions in the self-test


class Health:
    def __init__(self, session: Session, browser: Browser) -> None:
        self.tags: dict[str, TagHealth] = {}
        self.muted: set[str] = set()
        self.changed = Event[[]]()
        self._session = session
        self._precision: dict[str, float] = {}
        self._browser = browser
        browser.narrowed.connect(self._refresh)
        session.vocabulary_changed.connect(self._refresh)
        session.adviser.outlook_changed.connect(self._refresh)
        session.adviser.learnt.connect(self._ask_for_precision)

    def worst_first(self, doubt: Doubt) -> list[str]:
        tags = [tag for tag in self.tags if doubt is Doubt.WRONG or tag not in self.muted]
        return sorted(tags, key=lambda tag: -getattr(self.tags[tag], doubt))

    def mute(self, tag: str, muted: bool) -> None:
        self._session.edit(lambda library: library.catalog.vocabulary.mute(tag, muted))
        self._session.after_edits(self._session.adviser.start_over)

    def _ask_for_precision(self) -> None:
        def keep(precision: dict[str, float]) -> None:
            self._precision = precision
            self._refresh()

        self._session.adviser.ask("precision", lambda suggester: suggester.precision_by_tag(), keep)

    def _refresh(self) -> None:
        self._session.keep_current("health", self._gather, self._receive)

    def _gather(self) -> tuple[dict[str, TagHealth], set[str]]:
        rankings = self._session.adviser.outlook.rankings
        missing, wrong = (rankings[doubt].expected_by_tag(self._browser.scope) for doubt in Doubt)
        tags = {
            tag: TagHealth(photos, missing.get(tag, 0), wrong.get(tag, 0), self._precision.get(tag))
            for tag, photos in self._session.vocabulary.items()
        }
        return tags, self._session.library.catalog.vocabulary.muted()

    def _receive(self, result: tuple[dict[str, TagHealth], set[str]]) -> None:
        if result != (self.tags, self.muted):
            self.tags, self.muted = result
            self.changed.emit()
