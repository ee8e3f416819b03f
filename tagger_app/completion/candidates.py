"""Finds photos for one tag, without scoring every photo in full."""

import numpy as np
from numpy.typing import ArrayLike

from tagger_app.completion.arrays import Array, as_rows, largest, sigmoid
from tagger_app.completion.compiled import kernel
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.tagging import PRESENT, TaggingMatrix

# A name alone gives even odds at this many standard deviations above the library's mean.
_EVEN_MATCH = 3.5
_MATCH_SLOPE = 1.5


def shortlist(model: Fusion, tag: int, among: Array, count: int, against: bool = False) -> Array:
    """The rows that speak most for the tag, or `against` it, by each quick measure and by all."""
    if not len(among):
        return among
    # Squashed, or a measure that is nearly always zero would drown the others wherever it is not.
    standard = [
        np.arcsinh((values - values.mean()) / (-2 * spread if against else 2 * spread))
        for measure in _quick_measures(model, tag)
        if (spread := (values := measure.astype(np.float32)[among]).std()) > 1e-6
    ]
    total = sum(standard, np.zeros(len(among), np.float32))
    for values in standard:
        total[largest(values, count // 8)] += len(standard) * 10
    return np.asarray(among[largest(total, count)])


def chances_by_name(model: Fusion, name: Array, among: Array) -> Array:
    """For a tag that no photo has yet. Zero for the photos that the name cannot be matched to."""
    matches = model.views.names.of_name(name, model.tagging.shape[0])[among]
    return np.where(matches != 0, sigmoid(_MATCH_SLOPE * (matches - _EVEN_MATCH)), 0)


def photos_with(tagging: TaggingMatrix, tags: ArrayLike, state: int = PRESENT) -> Array:
    """Whether each photo has any of these tags in this state."""
    chosen = np.zeros(tagging.shape[1])
    chosen[as_rows(tags)] = 1
    return _totals(tagging, chosen, state) > 0


def _quick_measures(model: Fusion, tag: int) -> list[Array]:
    views, tagging = model.views, model.tagging
    photos, holders = tagging.shape[0], photos_with(tagging, [tag])
    implies = views.tag_view.together[tag] / (tagging.counts + 3)
    implies[tag] = 0
    own_tags = _totals(tagging, np.ones(len(implies)))
    return [
        *views.index.similarities(views.linear_view.directions(tag, views.index.width), photos),
        views.names.of_name(views.names.names([tag])[0], photos),
        _totals(tagging, implies) / np.sqrt(np.maximum(own_tags, 1)),
        *(grouping.shares(holders, tagging.tagged) for grouping in views.events.groupings.values()),
    ]


def _totals(tagging: TaggingMatrix, weights: Array, state: int = PRESENT) -> Array:
    """For each photo, the sum of the weights of its tags in this state."""
    totals = np.zeros(tagging.shape[0])
    _add_up(tagging.spans, tagging.tags, tagging.values, state, weights, totals)
    return totals


@kernel
def _add_up(
    spans: Array, tags: Array, values: Array, state: int, weights: Array, totals: Array
) -> None:
    for row in range(len(totals)):
        for entry in range(spans[row, 0], spans[row, 1]):
            totals[row] += weights[tags[entry]] * (values[entry] == state)
