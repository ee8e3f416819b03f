"""The thread that owns the model."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tagger_app.library.library import Library
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.worker import Worker

if TYPE_CHECKING:
    from tagger_app.library.suggester import Suggester

T = TypeVar("T")


class Adviser:
    """Questions about what is in view go first. Between them, the model catches up."""

    def __init__(self, library: Library, worker: Worker) -> None:
        self.learnt = Event[[]]()  # new features: earlier answers may be bettered
        self._library = library
        self._worker = worker

    def ask(
        self, topic: str, question: Callable[["Suggester"], T], then: Callable[[T], object]
    ) -> None:
        """A question that is still waiting gives way to a new one on the same topic."""
        self._worker.submit(lambda: question(self._suggester), then, key=topic, urgent=True)
        self._worker.submit(self._settle, key="settle")

    def take_features(self, still_indexing: bool) -> None:
        self._worker.submit(
            lambda: self._suggester.sync_features(still_indexing),
            lambda _: self.learnt.emit(),
            key="features",
        )

    def _settle(self) -> None:
        if not self._suggester.settle():
            self._worker.submit(self._settle, key="settle")

    @cached_property
    def _suggester(self) -> "Suggester":
        # Importing Numba takes most of a second, which the window must not wait for.
        from tagger_app.library.suggester import Suggester

        return Suggester(self._library)
