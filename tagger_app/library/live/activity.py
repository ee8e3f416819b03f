"""Long work as the user sees it: where it is, and a way to stop it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tagger_app.domain.errors import Cancelled
from tagger_app.domain.progress import Progress, Report
from tagger_app.library.live.mailbox import Event, Mailbox

_SECONDS_BETWEEN_NEWS = 0.1


class Activity:
    def __init__(self, mailbox: Mailbox) -> None:
        self.progress: Progress | None = None  # None while nothing runs
        self.changed = Event[[]]()
        self._mailbox = mailbox
        self._stop = threading.Event()
        self._interruptions = 0

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def cancel(self) -> None:
        """Stop the work at its next report, and any more of it until `allow`."""
        self._stop.set()
        self.changed.emit()

    def interrupt(self) -> None:
        """From any thread: stop only the work that is running now."""
        self._interruptions += 1

    def allow(self) -> None:
        self._stop.clear()
        self.changed.emit()

    @contextmanager
    def running(
        self, shown_after: float = 0, each: Callable[[], object] = tuple
    ) -> Iterator[Report]:
        """For the worker thread. `each` is posted along with the progress."""
        next_news, interruptions = time.monotonic() + shown_after, self._interruptions

        def report(progress: Progress) -> None:
            nonlocal next_news
            if self.cancelled or interruptions != self._interruptions:
                raise Cancelled
            if time.monotonic() >= next_news:
                next_news = time.monotonic() + _SECONDS_BETWEEN_NEWS
                self._mailbox.post(self._show, progress)
                self._mailbox.post(each)

        try:
            yield report
        finally:
            self._mailbox.post(self._show, None)

    def _show(self, progress: Progress | None) -> None:
        if progress != self.progress:
            self.progress = progress
            self.changed.emit()
