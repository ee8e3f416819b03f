"""Where most of a library keeps its keywords."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tagger_app.domain.storage import Stored
from tagger_app.tagfiles.keywords.memory import Memory
from tagger_app.tagfiles.keywords.sidecars import DEVELOPED


class Habit(NamedTuple):
    inside: bool = False
    sidecar: bool = True


def habit_of(readings: Iterable[Stored]) -> Habit:
    """RAW files have no choice, and so no say. A tie leaves the pictures untouched."""
    total = inside = beside = 0
    for memo, count in Counter(stored.memo for stored in readings if stored.tags).items():
        roles = Memory.of(Stored(memo=memo)).held if memo else [DEVELOPED]
        if own := {role for role in roles if role.startswith(DEVELOPED)}:
            total += count
            inside += count * (DEVELOPED in own)
            beside += count * (own != {DEVELOPED})
    return Habit(inside=True, sidecar=2 * beside > total) if 2 * inside > total else Habit()
