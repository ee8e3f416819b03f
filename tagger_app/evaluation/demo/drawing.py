"""Draws a scene, from the sky to the foreground."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from tagger_app.evaluation.demo import things
from tagger_app.evaluation.demo.canvas import HEIGHT, WIDTH, Canvas, Colour, mixed
from tagger_app.evaluation.demo.scenes import Scene
from tagger_app.evaluation.demo.things import BRIGHT, SNOW, WHITE, WOOD

_HORIZON = 62
_WATER, _GRASS = (36, 116, 172), (104, 164, 84)


def draw(scene: Scene) -> Image.Image:
    c = Canvas(scene)
    _sky(c)
    _PLACES[scene.place](c)
    if c.has("balloon"):
        things.balloon(c, c.rng.uniform(20, 130), c.rng.uniform(26, 36), c.rng.uniform(17, 24))
    if c.has("birds"):
        _birds(c)
    return c.finished()


def _sky(c: Canvas) -> None:
    rng, dusk = c.rng, c.scene.time == "dusk"
    c.gradient(0, _HORIZON, c.light.zenith, c.light.horizon)
    c.box(0, _HORIZON, WIDTH, HEIGHT, c.light.horizon)
    for _ in range(80 * c.has("stars")):
        c.disc(rng.uniform(0, WIDTH), rng.uniform(0, 55), rng.uniform(0.15, 0.45), (*WHITE, 220))
    if c.has("sun") or c.has("moon"):
        low = dusk and c.scene.place in ("coast", "fields", "desert")
        x, y = rng.uniform(20, 130), rng.uniform(40, 48) if low else rng.uniform(11, 19)
        glow = (232, 238, 255) if c.has("moon") else (255, 232, 160) if dusk else (255, 248, 205)
        radius = rng.uniform(5, 7) + 2 * dusk
        for ring in (2.6, 2, 1.5):
            c.disc(x, y, radius * ring, (*glow, 22))
        c.disc(x, y, radius, glow)
        for across, down, size in ((-0.3, -0.2, 0.22), (0.35, 0.3, 0.16)) * c.has("moon"):
            c.disc(x + across * radius, y + down * radius, size * radius, (200, 208, 232))
    white = mixed(WHITE, c.light.horizon, 0.55 * dusk)
    for _ in range(rng.randint(2, 4) * c.has("clouds")):
        x, y, size = rng.uniform(0, WIDTH), rng.uniform(8, 30), rng.uniform(4, 7)
        for across, up, radius in ((0, 0, 2.4), (-0.7, 0.45, 1.1), (0.5, 0.6, 1.3)):
            c.disc(x + across * size, y - up * size, radius * size, white, 0.55 / radius**0.9)


def _birds(c: Canvas) -> None:
    x, y = c.rng.uniform(30, 120), c.rng.uniform(14, 28)
    for _ in range(c.rng.randint(4, 8)):
        a, b, span = x + c.rng.uniform(-22, 22), y + c.rng.uniform(-9, 9), c.rng.uniform(2, 3.6)
        wings = [
            (a + span * t, b - span * up)
            for t, up in ((-1, 0.3), (-0.5, 0.45), (0, 0), (0.5, 0.45), (1, 0.3))
        ]
        c.line(wings, (44, 44, 62), 0.55)


def _water(c: Canvas, shore: float, bottom: float) -> None:
    c.mirror(shore, bottom, c.lit(_WATER))
    for _ in range(26):
        x, y = c.rng.uniform(0, WIDTH), c.rng.uniform(shore + 1, bottom)
        c.line([(x, y), (x + c.rng.uniform(3, 11), y)], (*WHITE, 50), 0.35)


def _boats(c: Canvas, y: float, most: int) -> None:
    for number in range(c.rng.randint(1, most) * c.has("boat")):
        things.boat(c, c.rng.uniform(35, 115), y + 4 * number, c.rng.uniform(13, 17) + 4 * number)


def _floor(c: Canvas, distance: float = 0) -> Colour:
    return c.lit(SNOW if c.has("snow") else (170, 140, 70) if c.has("autumn") else _GRASS, distance)


def _near_an_edge(c: Canvas) -> float:
    return c.rng.choice((c.rng.uniform(4, 34), c.rng.uniform(116, 146)))


def _coast(c: Canvas) -> None:
    _water(c, _HORIZON, HEIGHT)
    c.box(0, _HORIZON, WIDTH, HEIGHT, (*c.lit(_WATER), 90))
    if c.has("lighthouse"):
        things.lighthouse(c, c.rng.choice((22, 128)), 68, c.rng.uniform(32, 42))
    _boats(c, 71, 3)
    if c.has("beach"):
        c.ground(85, 2, c.lit(WHITE, 0.2))
        c.ground(88, 2, c.lit((240, 216, 160)))
    for _ in range(c.rng.randint(1, 3) * c.has("palm")):
        things.palm(c, _near_an_edge(c), c.rng.uniform(93, 99), c.rng.uniform(38, 55))


def _mountains(c: Canvas) -> None:
    for distance, lowest, highest in ((0.45, 34, 24), (0.12, 48, 30)):
        for x in c.rng.sample(range(0, WIDTH + 1, 37), 4):
            _peak(c, x + c.rng.uniform(-10, 10), c.rng.uniform(highest, lowest), distance)
    c.ground(73, 1.5, _floor(c, 0.2))
    _clearing(c, 76)
    for _ in range(c.rng.randint(5, 9) * c.has("pines")):
        things.pine(c, _near_an_edge(c), c.rng.uniform(95, 102), c.rng.uniform(20, 36))


def _peak(c: Canvas, x: float, top: float, distance: float) -> None:
    foot, half = 78, (78 - top) * c.rng.uniform(0.85, 1.2)
    for side, rock, snow in ((-1, (128, 134, 156), SNOW), (1, (88, 94, 122), (196, 210, 236))):
        for share, colour in ((1, rock), (0.3, snow))[: 1 + c.has("snow")]:
            y = top + (foot - top) * share
            notch = x + side * half * share * 0.5, y - 3 * (share < 1)
            face = (x, top), (x + side * half * share, y), notch, (x + half * share * 0.15, y + 2)
            c.polygon(face, c.lit(colour, distance))


def _clearing(c: Canvas, shore: float) -> None:
    """What mountains and forests have in front: perhaps a lake, perhaps a cabin."""
    if c.has("lake"):
        _water(c, shore, HEIGHT)
        _boats(c, shore + 11, 1)
    c.ground(96 if c.has("lake") else 86, 2, _floor(c))
    if c.has("cabin"):
        y = shore if c.has("lake") else 92
        things.house(c, c.rng.uniform(45, 105), y, 11, wall=mixed(WOOD, (190, 110, 70), 0.6))


def _forest(c: Canvas) -> None:
    plant = partial(things.pine if c.has("pines") else things.tree, c)
    for level, size, distance in ((57, 17, 0.55), (66, 23, 0.3), (75, 29, 0.08)):
        height = c.ground(level, 2, _floor(c, distance))
        for place in range(0, WIDTH + 9, size // 2):
            x = place + c.rng.uniform(-3, 3)
            plant(x, height(x) + 2, size * c.rng.uniform(0.75, 1.15), distance)
    _clearing(c, 80)
    for _ in range(3):
        plant(_near_an_edge(c), c.rng.uniform(98, 104), c.rng.uniform(40, 56), 0)


def _town(c: Canvas) -> None:
    street = 78 if c.has("river") else 88
    c.ground(street - 27, 3, _floor(c, 0.5))
    for y, distance in ((street - 10, 0.3), (street, 0)):
        for x in range(c.rng.randint(-5, 3), WIDTH + 8, 13):
            things.house(c, x, y, c.rng.uniform(15, 27), distance)
        if distance and c.has("tower"):
            things.tower(c, c.rng.uniform(25, 125), street, c.rng.uniform(56, 68))
    c.box(0, street, WIDTH, HEIGHT, c.lit(SNOW if c.has("snow") else (150, 144, 140)))
    if c.has("river"):
        _water(c, street + 2, HEIGHT)
    if c.has("bridge"):
        c.box(0, 86, WIDTH, HEIGHT, c.lit((184, 160, 132)))
        c.box(0, 85, WIDTH, 1.5, c.lit((214, 196, 170)))
        for x in range(15, WIDTH, 30):
            c.disc(x, HEIGHT + 1, 12, c.lit(mixed(_WATER, (0, 0, 30), 0.3)))


def _desert(c: Canvas) -> None:
    c.ground(62, 2.5, c.lit((238, 196, 130), 0.35))
    for size in (27, 17)[: 2 * c.has("pyramid")]:
        things.pyramid(c, c.rng.uniform(25, 125), 72, size)
    for level, sand in ((71, (236, 184, 110)), (80, (222, 158, 88)), (90, (200, 130, 70))):
        c.ground(level, 3.5, c.lit(sand))
    for _ in range(c.rng.randint(2, 4) * c.has("cactus")):
        y = c.rng.uniform(82, 98)
        things.cactus(c, c.rng.uniform(8, 142), y, y - 68)


def _fields(c: Canvas) -> None:
    crops = c.rng.sample(((132, 182, 86), (226, 198, 96), (92, 156, 80), (176, 196, 92)), 4)
    c.ground(60, 3, c.lit(crops[0], 0.4))
    height = c.ground(69, 3, c.lit(crops[1], 0.15))
    for _ in range(c.rng.randint(3, 5) * c.has("trees")):
        x = c.rng.uniform(5, 145)
        things.tree(c, x, height(x) + 2, c.rng.uniform(12, 19), 0.1)
    if c.has("windmill"):
        x = c.rng.uniform(25, 125)
        things.windmill(c, x, height(x) + 3, c.rng.uniform(34, 44))
    c.ground(80, 2.5, c.lit(crops[2]))
    c.ground(90, 2.5, c.lit(crops[3]))
    petals = c.rng.sample(BRIGHT, 2)
    for _ in range(130 * c.has("flowers")):
        y = c.rng.uniform(83, HEIGHT)
        c.disc(c.rng.uniform(0, WIDTH), y, (y - 76) / 17, c.lit(c.rng.choice(petals)))


_PLACES: dict[str, Callable[[Canvas], None]] = {
    "coast": _coast,
    "mountains": _mountains,
    "forest": _forest,
    "town": _town,
    "desert": _desert,
    "fields": _fields,
}
