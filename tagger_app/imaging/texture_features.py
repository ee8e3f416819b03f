"""Edges and fine patterns, at several scales."""

import numpy as np

from tagger_app.imaging.kernels import Floats, compiled, root_shares

_SCALES = 3
_DIRECTIONS = 8
_GRID = 4
_RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
_PATTERNS = 59
_CUES = 11
_PAIRS = np.triu_indices(_CUES)
FAMILY_SIZES = (
    _SCALES * _PATTERNS,
    2 * _PATTERNS,
    2 * _GRID * _GRID * _DIRECTIONS,
    _SCALES * len(_PAIRS[0]),
)


def _pattern_bins() -> Floats:
    """Each ring of 8 bits with at most two changes has a bin; the noisy rest share the last."""
    bins = np.zeros((256, _PATTERNS), np.float32)
    uniform = [code for code in range(256) if (code ^ (code * 257 >> 1) & 255).bit_count() <= 2]
    bins[uniform, range(len(uniform))] = 1
    bins[:, -1] = 1 - bins.sum(axis=1)
    return bins


_PATTERN_BINS = _pattern_bins()


def families(planes: Floats) -> tuple[Floats, ...]:
    """Local binary patterns of lightness and of colour, edge layout, and covariances of cues."""
    pyramid = [planes]
    while len(pyramid) < _SCALES:
        rows = pyramid[-1][:, ::2] + pyramid[-1][:, 1::2]
        pyramid.append((rows[:, :, ::2] + rows[:, :, 1::2]) / 4)
    light = np.stack([_pattern_counts(level[0], 0.012) for level in pyramid])
    colour = np.stack([_pattern_counts(plane, 0.006) for plane in pyramid[1][1:]])
    return (
        root_shares(light @ _PATTERN_BINS),
        root_shares(colour @ _PATTERN_BINS),
        np.sqrt([_edge_layout(level[0]) for level in pyramid[::2]]),
        _log_covariances([_cues(level) for level in pyramid]),
    )


@compiled
def _pattern_counts(plane: Floats, margin: float) -> Floats:
    """How often each set of the eight neighbours exceeds a pixel by more than the margin."""
    counts = np.zeros(256, np.float32)
    for y in range(1, len(plane) - 1):
        for x in range(1, len(plane) - 1):
            limit, code = plane[y, x] + margin, 0
            for down, right in _RING:
                code = 2 * code + (plane[y + down, x + right] > limit)
            counts[code] += 1
    return counts


@compiled
def _edge_layout(plane: Floats) -> Floats:
    """Each direction's share of the gradient in each cell of a grid."""
    side = len(plane)
    strengths = np.zeros((_GRID * _GRID, _DIRECTIONS), np.float32)
    for y in range(1, side - 1):
        for x in range(1, side - 1):
            dx, dy = plane[y, x + 1] - plane[y, x - 1], plane[y + 1, x] - plane[y - 1, x]
            # Runs from 0 to 2 as the angle does from 0 to 180 degrees, without an arctangent.
            angle = 1 - (dx if dy >= 0 else -dx) / (abs(dx) + abs(dy) + 1e-9)
            position, strength = angle * (_DIRECTIONS / 2), np.sqrt(dx * dx + dy * dy)
            lower, cell = int(position), y * _GRID // side * _GRID + x * _GRID // side
            strengths[cell, lower % _DIRECTIONS] += strength * (lower + 1 - position)
            strengths[cell, (lower + 1) % _DIRECTIONS] += strength * (position - lower)
    for cell in range(_GRID * _GRID):
        total = 0.03 * (side / _GRID) ** 2  # so that noise in a flat cell stays small
        for direction in range(_DIRECTIONS):
            total += strengths[cell, direction]
        for direction in range(_DIRECTIONS):
            strengths[cell, direction] /= total
    return strengths


@compiled
def _cues(planes: Floats) -> Floats:
    """Colour, position and the strength of several derivatives, one column for each pixel."""
    inner = planes.shape[1] - 2
    cues = np.zeros((_CUES, inner * inner), np.float32)
    light = planes[0]
    for y in range(1, inner + 1):
        for x in range(1, inner + 1):
            at = (y - 1) * inner + x - 1
            for plane in range(3):
                cues[plane, at] = planes[plane, y, x]
            cues[3, at] = y / inner
            cues[4, at] = abs(x / inner - 0.5) + abs(y / inner - 0.5)
            cues[5, at] = abs(light[y, x + 1] - light[y, x - 1])
            cues[6, at] = abs(light[y + 1, x] - light[y - 1, x])
            cues[7, at] = abs(light[y, x + 1] + light[y, x - 1] - 2 * light[y, x])
            cues[8, at] = abs(light[y + 1, x] + light[y - 1, x] - 2 * light[y, x])
            cues[9, at] = abs(
                light[y + 1, x + 1]
                + light[y - 1, x - 1]
                - light[y + 1, x - 1]
                - light[y - 1, x + 1]
            )
            cues[10, at] = abs(planes[1, y, x + 1] - planes[1, y, x - 1]) + abs(
                planes[2, y + 1, x] - planes[2, y - 1, x]
            )
    return cues


def _log_covariances(cues_by_scale: list[Floats]) -> Floats:
    """The matrix logarithm makes plain distance a fair measure between covariances."""
    centred = [cues - cues.mean(axis=1, keepdims=True) for cues in cues_by_scale]
    variances, axes = np.linalg.eigh([cues @ cues.T / cues.shape[1] for cues in centred])
    logarithms = np.log1p(np.maximum(variances, 0) / 1e-4) / 12
    matrices: Floats = (axes * logarithms[:, None]) @ axes.swapaxes(1, 2)
    return matrices[:, _PAIRS[0], _PAIRS[1]]
