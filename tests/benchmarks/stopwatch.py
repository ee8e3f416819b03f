"""Times gestures in the real window, and how long the GUI thread is kept from its events."""

import time

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication


def wait(condition, patience=900):
    """Unlike QTest.qWait, this lets the workers have the interpreter."""
    loop, timer, deadline = QEventLoop(), QTimer(), time.monotonic() + patience
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: (condition() or time.monotonic() > deadline) and loop.quit())
    timer.start(1)
    loop.exec()
    timer.stop()
    assert condition(), "it never happened"


def pause(seconds):
    end = time.monotonic() + seconds
    wait(lambda: time.monotonic() > end)


class Stopwatch:
    def __init__(self):
        self.times, self.stalls = {}, {}
        self._beat, self._longest = time.perf_counter(), 0
        self._heart = QTimer(QApplication.instance(), timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(self._note_beat)
        self._heart.start(1)

    def time(self, name, gesture, done, rest=0.1):
        """From the gesture until `done` holds and is painted. Stalls count during `rest` too."""
        start = self._beat = time.perf_counter()
        self._longest = 0
        gesture()
        wait(done)
        QApplication.processEvents()
        self.times.setdefault(name, []).append(time.perf_counter() - start)
        pause(rest)
        self.stalls[name] = max(self.stalls.get(name, 0), self._longest)

    def report(self, heading):
        print(f"{heading:40} {'median':>8} {'95th':>8} {'stall':>8}  (ms)")
        for name, times in self.times.items():
            median, slow = 1000 * np.percentile(times, [50, 95])
            print(
                f"  {name:38} {median:8.0f} {slow:8.0f} {1000 * self.stalls[name]:8.0f}", flush=True
            )
        self.times, self.stalls = {}, {}

    def _note_beat(self):
        now = time.perf_counter()
        self._beat, self._longest = now, max(self._longest, now - self._beat)
