"""What was on the screen when the user answered, so that an undo can bring it back."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tagger_app.domain.records import Step
from tagger_app.library.library import Library
from tagger_app.library.live.session import Session

T = TypeVar("T")


class Answered(Generic[T]):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_step: dict[int, T] = {}

    def __contains__(self, step: Step) -> bool:
        return step.id in self._by_step

    def record(self, shown: T, answer: Callable[[Library], Step | None]) -> None:
        def keep(step: Step | None) -> None:
            if step:
                self._by_step[step.id] = shown
            self._session.stepped.emit(step)

        self._session.edit(answer, keep)

    def last_undone(self) -> T | None:
        """What the step that a redo would make was an answer to."""
        step = self._session.library.catalog.journal.next_redo()
        return self._by_step.get(step.id) if step else None
