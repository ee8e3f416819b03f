"""Reviewing one question at a time, the surest first."""

from functools import partial
from typing import NamedTuple

from tagger_app.domain.records import Doubt, Photo, Step
from tagger_app.library import editing
from tagger_app.library.live.answered import Answered
from tagger_app.library.live.browser import Browser
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.session import Session
from tagger_app.library.ranking import Finding


class Question(NamedTuple):
    """Does this photo show this tag?"""

    photo: Photo
    tag: str
    score: float  # the chance that it is missing, or that it is wrong


class Queue:
    def __init__(self, session: Session, browser: Browser) -> None:
        self.doubt = Doubt.MISSING
        self.question: Question | None = None
        self.loading = False
        self.answered = 0
        self.skipped: set[tuple[int, str]] = set()
        self.changed = Event[[]]()
        self._session = session
        self._browser = browser
        self._request = 0
        self._answers = Answered[tuple[Doubt, Question]](session)

    def open(self, doubt: Doubt) -> None:
        self.doubt = doubt
        self._clear()
        outlook = self._session.adviser.outlook
        choice = doubt, self._browser.scope, set(self.skipped)
        self._session.adviser.ask(
            "queue",
            lambda suggester: outlook.surest(suggester, *choice),
            partial(self._receive, self._request),
        )

    def advance(self) -> None:
        self.open(self.doubt)

    def answer(self, shows_it: bool) -> None:
        if question := self.question:
            photo, tag = question.photo.id, question.tag
            scores = {photo: question.score} if self.doubt is Doubt.MISSING else None
            self.answered += 1
            self._clear()
            self._answers.record(
                (self.doubt, question),
                lambda library: editing.answer(library, tag, {photo: shows_it}, scores),
            )
            self._session.after_edits(self.advance)

    def follow_history(self, step: Step | None) -> None:
        """After this step was undone or redone: ask again the question whose answer is undone."""
        if step and step in self._answers:
            self.answered += 1 if step.undone else -1  # the step is as it was before
        asked, scope = self._answers.last_undone(), self._browser.scope
        if asked and (scope is None or asked[1].photo.id in scope):
            self._clear()
            self.loading, (self.doubt, self.question) = False, asked
            self.changed.emit()
        else:
            self.advance()

    def skip(self) -> None:
        """Nothing is recorded, so the question comes up again another day."""
        if self.question:
            self.skipped.add((self.question.photo.id, self.question.tag))
            self.advance()

    def ask_skipped_again(self) -> None:
        self.skipped.clear()
        self.advance()

    def _clear(self) -> None:
        """A key pressed now answers nothing, rather than a question that was never seen."""
        self._request += 1
        self.question, self.loading = None, True

    def _receive(self, request: int, finding: Finding | None) -> None:
        if request == self._request:
            self.loading = False
            if finding:
                (photo,) = self._session.library.catalog.photos.get([finding.photo])
                self.question = Question(photo, finding.tag, finding.score)
            self.changed.emit()
