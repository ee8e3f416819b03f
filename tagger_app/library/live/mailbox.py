"""Carries results from the workers to the one thread that shows them."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Generic, ParamSpec

P = ParamSpec("P")


class Mailbox:
    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` is called from any thread, and must have `drain` called on the showing thread."""
        self._wake = wake
        self._letters: deque[Callable[[], object]] = deque()
        self._awake = False

    @property
    def has_mail(self) -> bool:
        return bool(self._letters)

    def post(self, function: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        self._letters.append(partial(function, *args, **kwargs))
        self._ring()

    def drain(self, seconds: float) -> None:
        """Run what was posted, in order. What doesn't fit into `seconds` gets another turn."""
        self._awake = False
        deadline = time.monotonic() + seconds
        try:
            while self._letters and time.monotonic() < deadline:
                self._letters.popleft()()
        finally:
            if self._letters:
                self._ring()

    def discard(self) -> None:
        self._letters.clear()

    def _ring(self) -> None:
        if not self._awake:
            self._awake = True
            self._wake()


class Event(Generic[P]):
    """Tells its listeners, on the thread that calls `emit`."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, object]] = []

    def connect(self, listener: Callable[P, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[P, object]) -> None:
        self._listeners = [other for other in self._listeners if other != listener]

    def emit(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)
