"""The thread that owns the model, and the one that trains it."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from tagger_app.library.library import Library
from tagger_app.library.live.activity import Activity
from tagger_app.library.live.mailbox import Event, Mailbox
from tagger_app.library.live.worker import Worker
from tagger_app.library.outlook import Outlook

if TYPE_CHECKING:
    from tagger_app.library.suggester import Suggester

T = TypeVar("T")

_SECONDS_BETWEEN_NEWS = 1.5
# A key would wait for the work ahead, so that waits for a pause: the more work, the longer a one.
_SECONDS_OF_REST_A_PHOTO, _LONGEST_REST = 1 / 4000, 1
_LONGEST_REST_BEFORE_FEATURES = 0.1  # these improve the answers
_SECONDS_A_NAP = 0.05
_SHARE_WHILE_INDEXING = 0.2  # of the time: new features will outdate most of that work


class Adviser:
    """Questions about what is in view go first. Between them, the model works ahead."""

    def __init__(
        self,
        library: Library,
        mailbox: Mailbox,
        new_worker: Callable[[str], Worker],
        indexing: Activity,
    ) -> None:
        self.outlook = Outlook(library)
        self.training = Activity(mailbox)
        self.learnt = Event[[]]()  # earlier answers may be bettered
        self.outlook_changed = Event[[]]()
        self._library = library
        self._mailbox = mailbox
        self._indexing = indexing
        self._model = new_worker("model")
        self._trainer = new_worker("training")
        self._asked = threading.Event()
        self._training_under_way = False
        self._features_wanted: bool | None = None  # if so, whether more will follow
        self._feature_steps: Iterator[None] | None = None
        self._has_features = False  # all that there are; before that, working ahead is wasted
        self._next_news = self._last_question = self._next_turn = 0.0

    @property
    def seconds_unasked(self) -> float:
        return time.monotonic() - self._last_question

    def ask(
        self, topic: str, question: Callable[["Suggester"], T], then: Callable[[T], object] | None
    ) -> None:
        """A question that is still waiting gives way to a new one on the same topic."""
        self.make_way()
        self._model.submit(lambda: question(self._suggester), then, key=topic, urgent=True)
        self._asked.set()
        self.work_ahead()

    def make_way(self) -> None:
        """The user is waiting for something, so work ahead pauses."""
        self._last_question = time.monotonic()

    def take_features(self, still_indexing: bool) -> None:
        def queue() -> None:
            self._features_wanted = still_indexing
            self.work_ahead()

        self._model.submit(queue, key="features")

    def start_over(self) -> None:
        self.ask("start over", lambda _: self.outlook.start_over(), None)

    def work_ahead(self) -> None:
        self._model.submit(self._step, key="ahead")

    def _step(self) -> None:
        """One moment of the most pressing work: features, B, training, the outlook."""
        self.outlook.catch_up()  # even at rest, or it would go on offering what has been answered
        if (rest := self._rest_left()) > 0:
            self._asked.wait(min(rest, _SECONDS_A_NAP))
            self._asked.clear()
            self.work_ahead()
            return
        suggester = self._suggester
        suggester.sync_tags()
        if done := self._take_some_features():
            started = time.monotonic()
            done = suggester.settle()
            if self._has_features and suggester.is_nearly_settled:
                self._train_if_due()
                done &= self.outlook.step(suggester)
            if self._indexing.progress:
                self._next_turn = started + (time.monotonic() - started) / _SHARE_WHILE_INDEXING
        if done or time.monotonic() > self._next_news:
            self._next_news = time.monotonic() + _SECONDS_BETWEEN_NEWS
            self._mailbox.post(self.outlook_changed.emit)
        if not done:
            self.work_ahead()

    def _rest_left(self) -> float:
        rest, unasked = self.outlook.photos * _SECONDS_OF_REST_A_PHOTO, self.seconds_unasked
        if self._feature_steps is not None or self._features_wanted is not None:
            return min(rest, _LONGEST_REST_BEFORE_FEATURES) - unasked
        return max(min(rest, _LONGEST_REST) - unasked, self._next_turn - time.monotonic())

    def _take_some_features(self) -> bool:
        """True when there are none left."""
        if self._feature_steps is None and self._features_wanted is not None:
            self._feature_steps = self._suggester.feature_steps(self._features_wanted)
            self._features_wanted = None
        if self._feature_steps is None:
            return True
        steps, self._feature_steps = self._feature_steps, None
        for _ in steps:
            self._feature_steps = steps
            return False
        self._has_features = True
        self._mailbox.post(self.learnt.emit)
        return False

    def _train_if_due(self) -> None:
        if self._training_under_way or not (job := self._suggester.training()):
            return
        self._training_under_way = True

        def train() -> None:
            with self.training.running(shown_after=1) as report:
                result = job(report)
            self._model.submit(lambda: self._adopt(result), lambda _: self.learnt.emit())

        self._trainer.submit(train)

    def _adopt(self, result: object) -> None:
        self._suggester.adopt(result)
        self._training_under_way = False
        self.outlook.start_over()
        self.work_ahead()

    @cached_property
    def _suggester(self) -> "Suggester":
        # Importing Numba takes most of a second, which the window must not wait for.
        from tagger_app.library.suggester import Suggester

        return Suggester(self._library, hurried=True)
