"""How long work tells where it is, and how it is stopped."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    activity: str
    done: int
    total: int | None  # None while it is not known


# Called often by long work. It may raise `Cancelled`, which is how that work is stopped.
Report = Callable[[Progress], None]


def unreported(progress: Progress) -> None:
    """The `Report` for work that nobody watches."""
