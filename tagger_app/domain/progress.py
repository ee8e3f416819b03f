"""How long work tells where it is, and how it is stopped."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tagger_app.domain.wording import duration

_SECONDS_REMEMBERED = 20


class Progress(NamedTuple):
    activity: str
    done: int
    total: int | None  # None while it is not known


# Called often by long work. It may raise `Cancelled`, which is how that work is stopped.
Report = Callable[[Progress], None]


def unreported(progress: Progress) -> None:
    """The `Report` for work that nobody watches."""


class Pace:
    """Puts progress into words, with the rate and the time left once they are worth trusting."""

    def __init__(self) -> None:
        self._samples: deque[tuple[float, Progress]] = deque()

    def describe(self, progress: Progress, now: float) -> str:
        samples = self._samples
        if samples and (samples[-1][1].activity, samples[-1][1].total) != (
            progress.activity,
            progress.total,
        ):
            samples.clear()
        if progress.done:  # starting up says nothing about the rate
            samples.append((now, progress))
        while len(samples) > 2 and now - samples[1][0] > _SECONDS_REMEMBERED:
            samples.popleft()
        activity, done, total = progress
        text = f"{activity}: {done:,}" + (f" of {total:,}" if total else "")
        if not (total and samples and now - samples[0][0] >= 1 and done > samples[0][1].done):
            return text
        rate = (done - samples[0][1].done) / (now - samples[0][0])
        return (
            f"{text}, {rate:,.{int(rate < 10)}f} a second, {duration((total - done) / rate)} left"
        )
