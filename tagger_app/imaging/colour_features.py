"""Which colours a picture has, where they are, and how they clump."""

import numpy as np

from tagger_app.imaging.kernels import Bytes, Floats, compiled, root_shares

_HUES, _SATURATIONS, _VALUES = 12, 4, 4
_COARSE = 64  # four levels of lightness and of each opponent colour
_BANDS = 3
_GRID = 4
_DISTANCES = (1, 5)
FAMILY_SIZES = (
    _HUES * _SATURATIONS * _VALUES,
    (_BANDS + 1) * _COARSE,
    _GRID * _GRID * 6,
    len(_DISTANCES) * _COARSE,
)


def families(pixels: Bytes, planes: Floats) -> tuple[Floats, ...]:
    """An HSV histogram, histograms of regions, the layout and a correlogram of a square picture."""
    codes = _coarse_codes(planes)
    pairs = np.stack([_equal_pairs(codes, distance) for distance in _DISTANCES])
    return (
        root_shares(_hsv_counts(pixels)),
        root_shares(_region_counts(codes)),
        _layout(planes),
        np.sqrt(pairs),
    )


@compiled
def opponent_planes(pixels: Bytes) -> Floats:
    """Lightness from 0 to 1, then red against green and yellow against blue from -1 to 1."""
    side = len(pixels)
    planes = np.zeros((3, side, side), np.float32)
    for y in range(side):
        for x in range(side):
            red, green = float(pixels[y, x, 0]), float(pixels[y, x, 1])
            blue = float(pixels[y, x, 2])
            planes[0, y, x] = (0.299 * red + 0.587 * green + 0.114 * blue) * (1 / 255)
            planes[1, y, x] = (red - green) * (1 / 255)
            planes[2, y, x] = ((red + green) / 2 - blue) * (1 / 255)
    return planes


@compiled
def _hsv_counts(pixels: Bytes) -> Floats:
    counts = np.zeros(_HUES * _SATURATIONS * _VALUES, np.float32)
    for y in range(len(pixels)):
        for x in range(len(pixels)):
            red, green = float(pixels[y, x, 0]), float(pixels[y, x, 1])
            blue = float(pixels[y, x, 2])
            top = max(red, green, blue)
            chroma = top - min(red, green, blue)
            if top == red:
                sixths = (green - blue) / max(chroma, 1) + 6
            elif top == green:
                sixths = (blue - red) / chroma + 2
            else:
                sixths = (red - green) / chroma + 4
            hue = int(sixths * (_HUES / 6)) % _HUES
            # The root gives more bins to pale colours, which most pixels have.
            saturation = int(np.sqrt(chroma / (top + 8)) * _SATURATIONS)
            value = int(top * (_VALUES / 256))
            counts[(hue * _SATURATIONS + saturation) * _VALUES + value] += 1
    return counts


@compiled
def _coarse_codes(planes: Floats) -> Bytes:
    side = planes.shape[1]
    codes = np.zeros((side, side), np.uint8)
    for y in range(side):
        for x in range(side):
            light, red, yellow = planes[0, y, x], planes[1, y, x], planes[2, y, x]
            # No border lies at zero, where it would split the greys by their noise.
            codes[y, x] = (
                16 * ((light > 0.25) + (light > 0.5) + (light > 0.75))
                + 4 * ((red > -0.03) + (red > 0.04) + (red > 0.16))
                + ((yellow > -0.05) + (yellow > 0.05) + (yellow > 0.18))
            )
    return codes


@compiled
def _region_counts(codes: Bytes) -> Floats:
    """Horizontal bands, then the middle, where the subject tends to be."""
    side = len(codes)
    counts = np.zeros((_BANDS + 1, _COARSE), np.float32)
    for y in range(side):
        band = y * _BANDS // side
        for x in range(side):
            counts[band, codes[y, x]] += 1
    for y in range(side // 4, side - side // 4):
        for x in range(side // 4, side - side // 4):
            counts[_BANDS, codes[y, x]] += 1
    return counts


def _layout(planes: Floats) -> Floats:
    """The mean and the spread of each plane in each cell of a grid."""
    cell = planes.shape[1] // _GRID
    cells = planes.reshape(3, _GRID, cell, _GRID, cell).swapaxes(2, 3).reshape(-1, cell * cell)
    means = cells.mean(axis=1)
    return np.sign([means, np.ones_like(means)]) * np.sqrt([np.abs(means), cells.std(axis=1)])


@compiled
def _equal_pairs(codes: Bytes, distance: int) -> Floats:
    """For each colour, the chance that a pixel this far right or down has it too."""
    same, seen = np.zeros(_COARSE, np.float32), np.zeros(_COARSE, np.float32)
    for y in range(len(codes) - distance):
        for x in range(len(codes) - distance):
            code = codes[y, x]
            same[code] += (codes[y, x + distance] == code) + (codes[y + distance, x] == code)
            seen[code] += 2
    for colour in range(_COARSE):
        same[colour] /= seen[colour] + 50  # a few stray pixels are no evidence
    return same
