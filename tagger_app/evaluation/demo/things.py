"""The things in a scene. Each stands on the point (x, y), and is about `size` high."""

import math

from tagger_app.evaluation.demo.canvas import Canvas, Colour, mixed

WHITE, SNOW, WOOD, RED = (250, 248, 242), (240, 246, 255), (104, 70, 48), (210, 70, 58)
_LAMP = (255, 216, 120)
_WALLS = ((236, 196, 140), (226, 140, 112), (240, 228, 208), (150, 186, 200), (222, 170, 170))
_LEAVES = ((74, 150, 70), (106, 168, 72), (54, 126, 78))
_AUTUMN_LEAVES = ((230, 140, 40), (206, 84, 44), (238, 186, 58))
BRIGHT = ((236, 76, 88), (255, 206, 70), (170, 110, 220), (255, 140, 70))


def pine(c: Canvas, x: float, y: float, size: float, distance: float = 0) -> None:
    green = c.lit((28, c.rng.randint(88, 112), 74), distance)
    c.box(x - size * 0.03, y - size * 0.2, size * 0.06, size * 0.2, c.lit(WOOD, distance))
    for tier in range(3):
        foot, half = y - size * (0.12 + 0.24 * tier), size * (0.24 - 0.055 * tier)
        tip = x, foot - size * 0.42
        c.polygon([(x - half, foot), tip, (x + half, foot)], green)
        if c.has("snow"):
            edge = foot - size * 0.17
            c.polygon([(x - half * 0.6, edge), tip, (x + half * 0.6, edge)], c.lit(SNOW, distance))


def tree(c: Canvas, x: float, y: float, size: float, distance: float = 0) -> None:
    leaves = c.rng.choice(_AUTUMN_LEAVES if c.has("autumn") else _LEAVES)
    c.box(x - size * 0.035, y - size * 0.5, size * 0.07, size * 0.5, c.lit(WOOD, distance))
    for across, up, glow in ((-0.15, 0.52, 0), (0.16, 0.55, 0.05), (0, 0.75, 0.14)):
        c.disc(
            x + size * across,
            y - size * up,
            size * 0.23,
            c.lit(mixed(leaves, WHITE, glow), distance),
        )


def palm(c: Canvas, x: float, y: float, size: float) -> None:
    lean = c.rng.uniform(-0.25, 0.25) * size
    c.line(
        [(x + lean * (n / 6) ** 2, y - size * n / 6) for n in range(7)], c.lit(WOOD), size * 0.05
    )
    for reach, lift in ((-1, 0.2), (-0.8, 0.9), (-0.25, 1.3), (0.3, 1.3), (0.85, 0.85), (1, 0.15)):
        spine = [
            (x + lean + reach * size * 0.42 * t, y - size * (1 + 0.3 * (lift * t - 0.8 * t * t)))
            for t in (n / 6 for n in range(7))
        ]
        belly = [(a, b + size * 0.08 * math.sin(n * math.pi / 6)) for n, (a, b) in enumerate(spine)]
        c.polygon([*spine, *reversed(belly)], c.lit((40, 132, 78)))


def cactus(c: Canvas, x: float, y: float, size: float) -> None:
    green, thick = c.lit((62, 134, 84)), size * 0.15
    limbs = [[(x, y), (x, y - size)]]
    for side, low in ((-1, 0.35), (1, 0.5)):
        elbow = x + side * size * 0.26, y - size * low
        limbs.append([(x, elbow[1]), elbow, (elbow[0], elbow[1] - size * 0.3)])
    for limb in limbs:
        c.line(limb, green, thick)
        c.disc(*limb[-1], thick / 2, green)


def window(c: Canvas, x: float, y: float, size: float) -> None:
    shines = c.scene.time != "day" and c.rng.random() < 0.7
    c.box(x - size / 2, y - size * 1.3, size, size * 1.3, _LAMP if shines else c.lit((70, 92, 120)))


def house(
    c: Canvas, x: float, y: float, size: float, distance: float = 0, wall: Colour = ()
) -> None:
    half, top = c.rng.uniform(5, 7), y - size * 0.7
    c.box(x - half, top, 2 * half, y - top, c.lit(wall or c.rng.choice(_WALLS), distance))
    roof = (206, 220, 240) if c.has("snow") else (c.rng.randint(130, 176), 72, 62)
    c.polygon([(x - half - 1, top), (x, top - half), (x + half + 1, top)], c.lit(roof, distance))
    for floor in range(max(int(size * 0.7 / 5), 1)):
        for side in (-0.45, 0.45):
            window(c, x + side * half, top + 4.2 + 5 * floor, 2)


def tower(c: Canvas, x: float, y: float, size: float) -> None:
    top = y - size * 0.72
    c.box(x - 4, top, 8, y - top, c.lit((214, 198, 176)))
    c.polygon([(x - 5, top), (x, y - size), (x + 5, top)], c.lit((62, 122, 118)))
    c.disc(x, top + 5, 2.6, WHITE if c.scene.time == "day" else _LAMP)
    c.line([(x, top + 3.2), (x, top + 5), (x + 1.3, top + 5.6)], c.lit(WOOD), 0.4)


def lighthouse(c: Canvas, x: float, y: float, size: float) -> None:
    c.disc(x, y + 1, 13, c.lit((98, 96, 106)), 0.28)
    for band in range(5):
        low, high = y - size * 0.16 * band, y - size * 0.16 * (band + 1)
        wide, narrow = 4.2 - 0.35 * band, 3.85 - 0.35 * band
        corners = (x - wide, low), (x - narrow, high), (x + narrow, high), (x + wide, low)
        c.polygon(corners, c.lit(WHITE if band % 2 else RED))
    lamp = y - size * 0.86
    if c.scene.time != "day":
        side = 130 if x < 75 else -130
        c.polygon([(x, lamp), (x + side, lamp - 12), (x + side, lamp + 5)], (*_LAMP, 50))
    c.box(x - 1.8, y - size * 0.92, 3.6, size * 0.12, _LAMP)
    c.polygon([(x - 3, y - size * 0.92), (x, y - size - 1), (x + 3, y - size * 0.92)], c.lit(RED))


def boat(c: Canvas, x: float, y: float, size: float) -> None:
    deck, half = y - size * 0.14, size * 0.42
    hull = (x - half, deck), (x + half, deck), (x + half * 0.65, y), (x - half * 0.75, y)
    c.polygon(hull, c.lit(c.rng.choice((RED, WOOD, (36, 56, 96)))))
    for side, tall, cloth in ((1, 1, WHITE), (-1, 0.85, c.rng.choice((WHITE, *BRIGHT)))):
        mast = x + side * 0.3
        sail = (mast, y - size * tall), (mast, deck - 0.6), (x + side * half * 0.85, deck - 0.6)
        c.polygon(sail, mixed(c.lit(cloth), cloth, 0.3))


def windmill(c: Canvas, x: float, y: float, size: float) -> None:
    hub, turn = y - size * 0.62, c.rng.uniform(0, 1.5)
    c.polygon([(x - 6, y + 2), (x - 3, hub), (x + 3, hub), (x + 6, y + 2)], c.lit(WHITE))
    c.disc(x, hub, 3.5, c.lit(RED))
    window(c, x, y - 2, 2.2)
    for blade in range(4):
        angles = (turn + blade * math.pi / 2 + spread for spread in (0, 0.26))
        tips = [(x + size * 0.42 * math.cos(a), hub + size * 0.42 * math.sin(a)) for a in angles]
        c.polygon([(x, hub), *tips], c.lit(WOOD))


def pyramid(c: Canvas, x: float, y: float, size: float) -> None:
    for edge, stone in ((-1, (232, 192, 124)), (1, (182, 134, 84))):
        c.polygon([(x + edge * size, y), (x, y - size), (x + size * 0.25, y)], c.lit(stone, 0.1))


def balloon(c: Canvas, x: float, y: float, size: float) -> None:
    cloth, radius = c.rng.choice(BRIGHT), size * 0.38
    centre = y - size + radius
    c.polygon(
        [
            (x - radius * 0.85, centre + radius / 2),
            (x, y),
            (x + radius * 0.85, centre + radius / 2),
        ],
        c.lit(cloth),
    )
    for width, stripe in ((1, cloth), (0.62, WHITE), (0.26, cloth)):
        c.disc(x, centre, radius * width, c.lit(stripe), 1 / width)
    c.box(x - size * 0.07, y - size * 0.06, size * 0.14, size * 0.13, c.lit(WOOD))
