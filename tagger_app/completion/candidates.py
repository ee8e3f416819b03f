"""Finds photos for one tag, without scoring every photo in full."""

import numpy as np

from tagger_app.completion.arrays import Array, largest, sigmoid
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.tagging import presence

# A name alone gives even odds at this many standard deviations above the library's mean.
_EVEN_MATCH = 3.5
_MATCH_SLOPE = 1.5


def shortlist(model: Fusion, tag: int, among: Array, count: int) -> Array:
    """The most promising of these rows by each quick measure in turn, and by their sum."""
    if len(among) <= count:
        return among
    views, tagging = model.views, model.tagging
    photos, held = tagging.shape[0], presence(tagging.states())
    implies = views.tag_view.together[tag] / (tagging.counts + 3)
    holders = held @ (np.arange(tagging.shape[1]) == tag)
    measures = [
        *views.index.similarities(views.linear_view.directions(tag, views.index.width), photos),
        views.names.of_name(views.names.names([tag])[0], photos),
        (held @ implies) / np.sqrt(np.maximum(np.diff(held.indptr), 1)),
        *(grouping.shares(holders, tagging.tagged) for grouping in views.events.groupings.values()),
    ]
    # Squashed, or a measure that is nearly always zero would drown the others wherever it is not.
    standard = [
        np.arcsinh((values - values.mean()) / spread / 2)
        for measure in measures
        if (spread := (values := measure[among]).std()) > 1e-6
    ]
    total = sum(standard, np.zeros(len(among)))
    for values in standard:
        total[largest(values, count // 8)] += len(standard) * 10
    return np.asarray(among[largest(total, count)])


def chances_by_name(model: Fusion, name: Array, among: Array) -> Array:
    """For a tag that no photo has yet. Zero for the photos that the name cannot be matched to."""
    matches = model.views.names.of_name(name, model.tagging.shape[0])[among]
    return np.where(matches != 0, sigmoid(_MATCH_SLOPE * (matches - _EVEN_MATCH)), 0)
