"""Long work on widgets, which only the GUI thread may do, in turns short enough not to be felt."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

_SECONDS_A_TURN = 0.008


class Turns(QTimer):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=0)
        self._steps: Iterator[None] = iter(())
        self.timeout.connect(self._take_turn)

    def run(self, steps: Iterator[None]) -> None:
        """Starts at once, and gives up whatever was still under way."""
        self._steps = steps
        self._take_turn()

    def _take_turn(self) -> None:
        until = time.thread_time() + _SECONDS_A_TURN
        for _ in self._steps:
            if time.thread_time() > until:
                self.start()
                return
