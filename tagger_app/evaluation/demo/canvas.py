"""A picture being drawn in a scene's light. Coordinates run to 150 across and 100 down."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from tagger_app.evaluation.demo.scenes import Scene

Colour = tuple[int, ...]
Point = tuple[float, float]

WIDTH, HEIGHT = 150, 100
_PIXELS_A_UNIT = 6  # twice the final size, which smooths the edges


class Light(NamedTuple):
    zenith: Colour
    horizon: Colour
    shade: Colour  # what everything on the ground is tinted with
    dimming: float


_LIGHTS = {
    "day": (
        Light((66, 145, 226), (200, 231, 248), (255, 250, 235), 0.04),
        Light((96, 178, 224), (236, 243, 226), (255, 245, 220), 0.06),
    ),
    "dusk": (
        Light((78, 62, 140), (255, 170, 104), (84, 38, 74), 0.45),
        Light((196, 88, 112), (255, 208, 126), (104, 48, 56), 0.4),
    ),
    "night": (
        Light((8, 14, 44), (48, 72, 128), (12, 20, 54), 0.72),
        Light((18, 12, 50), (74, 60, 130), (20, 18, 58), 0.7),
    ),
}


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


class Canvas:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.rng = random.Random(f"drawing {scene.seed}")
        (zenith, horizon, shade, dimming), other = _LIGHTS[scene.time]
        share = self.rng.random()
        self.light = Light(
            mixed(zenith, other.zenith, share), mixed(horizon, other.horizon, share), shade, dimming
        )
        self._image = Image.new("RGB", (WIDTH * _PIXELS_A_UNIT, HEIGHT * _PIXELS_A_UNIT))
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(2)

    def has(self, thing: str) -> bool:
        return thing in self.scene.things

    def lit(self, colour: Colour, distance: float = 0) -> Colour:
        """How a colour looks at this time of day, through this much haze."""
        return mixed(
            mixed(colour, self.light.shade, self.light.dimming), self.light.horizon, distance
        )

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(_in_pixels(points), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        self._draw.line(_in_pixels(points), colour, round(width * _PIXELS_A_UNIT), "curve")

    def box(self, left: float, top: float, width: float, height: float, colour: Colour) -> None:
        self._draw.rectangle(_in_pixels([(left, top), (left + width, top + height)]), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour, squash: float = 1) -> None:
        corners = (x - radius, y - radius * squash), (x + radius, y + radius * squash)
        self._draw.ellipse(_in_pixels(corners), colour)

    def gradient(self, top: float, bottom: float, upper: Colour, lower: Colour) -> None:
        first, last = round(top * _PIXELS_A_UNIT), round(bottom * _PIXELS_A_UNIT)
        strip = Image.new("RGB", (1, last - first))
        strip.putdata([mixed(upper, lower, row / strip.height) for row in range(strip.height)])
        self._image.paste(
            strip.resize((self._image.width, strip.height), Image.Resampling.NEAREST), (0, first)
        )

    def mirror(self, shore: float, bottom: float, water: Colour) -> None:
        """Still water that reflects what stands above it."""
        first, depth = round(shore * _PIXELS_A_UNIT), round((bottom - shore) * _PIXELS_A_UNIT)
        above = self._image.crop((0, first - depth, self._image.width, first))
        flipped = above.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        self._image.paste(
            ImageChops.blend(flipped, Image.new("RGB", above.size, water), 0.55), (0, first)
        )

    def ground(self, level: float, swell: float, colour: Colour) -> Callable[[float], float]:
        """Rolling land down to the bottom edge. Returns its height at any place."""
        waves = [
            (self.rng.uniform(1, 1.6) * n / 40, self.rng.uniform(0, 7), swell / n) for n in (1, 2)
        ]

        def height(x: float) -> float:
            return level + sum(size * math.sin(x * pace + phase) for pace, phase, size in waves)

        self.land([(x, height(x)) for x in range(0, WIDTH + 1, 2)], colour)
        return height

    def land(self, skyline: Sequence[Point], colour: Colour) -> None:
        self.polygon([*skyline, (WIDTH, HEIGHT), (0, HEIGHT)], colour)


def _in_pixels(points: Iterable[Point]) -> list[Point]:
    return [(x * _PIXELS_A_UNIT, y * _PIXELS_A_UNIT) for x, y in points]
