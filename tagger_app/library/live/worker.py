"""A thread that does one kind of work, a job at a time."""

import os
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from tagger_app.domain.errors import Cancelled
from tagger_app.library.live.mailbox import Mailbox

T = TypeVar("T")


class _Job(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], object] | None
    urgent: bool


class Worker:
    """Results and errors arrive through the mailbox. A job that is `Cancelled` ends silently."""

    def __init__(
        self,
        name: str,
        mailbox: Mailbox,
        failed: Callable[[Exception], object],
        laborious: bool = False,
    ) -> None:
        """A `laborious` one keeps a core busy for long, and so gives way to the others."""
        self._laborious = laborious
        self._mailbox = mailbox
        self._failed = failed
        self._jobs: dict[Hashable, _Job] = {}
        self._change = threading.Condition()
        self._working = False
        self._closing = False
        self._thread = threading.Thread(target=self._run, name=name)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._change:
            return self._working or bool(self._jobs)

    def submit(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] | None = None,
        *,
        key: Hashable = None,
        urgent: bool = False,
    ) -> None:
        """Jobs run in order, urgent ones first. A job replaces a waiting one of the same `key`."""
        with self._change:
            if not self._closing:
                self._jobs[object() if key is None else key] = _Job(work, then, urgent)
                self._change.notify()

    def stop(self, finish_waiting: bool = False) -> None:
        """Refuse new jobs. The running one goes on."""
        with self._change:
            self._closing = True
            if not finish_waiting:
                self._jobs.clear()
            self._change.notify()

    def join(self) -> None:
        self._thread.join()

    def _run(self) -> None:
        if self._laborious and sys.platform == "linux":  # elsewhere it would be the whole process
            os.nice(5)
        while job := self._next():
            try:
                result = job.work()
            except Cancelled:
                continue
            except Exception as error:
                self._mailbox.post(self._failed, error)
            else:
                if job.then:
                    self._mailbox.post(job.then, result)

    def _next(self) -> _Job | None:
        with self._change:
            self._working = False
            self._change.wait_for(lambda: self._jobs or self._closing)
            if not self._jobs:
                return None
            self._working = True
            urgent = (key for key, job in self._jobs.items() if job.urgent)
            return self._jobs.pop(next(urgent, next(iter(self._jobs))))
