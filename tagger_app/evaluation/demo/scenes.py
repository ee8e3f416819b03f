"""Invents scenes. A scene's tags are decided first, and the picture then shows exactly those."""

import random
from typing import NamedTuple

# What may be in each kind of place, and how likely it is.
_PLACES = {
    "coast": {"sea": 1, "beach": 0.7, "boat": 0.6, "lighthouse": 0.35, "palm": 0.4, "birds": 0.55},
    "mountains": {"snow": 0.55, "lake": 0.5, "pines": 0.7, "cabin": 0.3, "birds": 0.15},
    "town": {"houses": 1, "tower": 0.55, "river": 0.5, "snow": 0.2, "balloon": 0.15},
    "forest": {"pines": 0.5, "lake": 0.25, "cabin": 0.3, "snow": 0.2, "birds": 0.25},
    "desert": {"dunes": 1, "cactus": 0.6, "pyramid": 0.4, "balloon": 0.2},
    "fields": {"windmill": 0.5, "flowers": 0.6, "trees": 0.6, "balloon": 0.3, "birds": 0.3},
}
_TIMES = {
    "day": {"sun": 0.55, "clouds": 0.7},
    "dusk": {"sun": 0.8, "clouds": 0.4},
    "night": {"stars": 0.9, "moon": 0.75},
}
_NEEDS = {"palm": "beach", "lighthouse": "sea"}
_ASLEEP_AT_NIGHT = {"birds", "balloon"}


class Scene(NamedTuple):
    seed: str
    place: str
    time: str
    things: frozenset[str]

    @property
    def tags(self) -> list[str]:
        return [self.place, self.time, *sorted(self.things)]


def invent(seed: str) -> Scene:
    rng = random.Random(seed)
    place = rng.choices(list(_PLACES), (5, 5, 4, 4, 2, 3))[0]
    time = rng.choices(list(_TIMES), (5, 3, 3))[0]
    chances = _PLACES[place] | _TIMES[time]
    things = {thing for thing, chance in chances.items() if rng.random() < chance}
    things -= {thing for thing, needed in _NEEDS.items() if needed not in things}
    if time == "night":
        things -= _ASLEEP_AT_NIGHT
    if place == "forest" and "pines" not in things:
        things |= {"pines"} if "snow" in things else {"trees", *["autumn"] * (rng.random() < 0.5)}
    for water, thing, chance in (("lake", "boat", 0.3), ("river", "bridge", 0.6)):
        if water in things and rng.random() < chance:
            things.add(thing)
    return Scene(seed, place, time, frozenset(things))
