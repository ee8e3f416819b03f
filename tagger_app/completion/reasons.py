"""Why the fusion suggests a tag for a photo."""

from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array, largest
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.signals import SIGNALS, View


class Reasons(NamedTuple):
    neighbours: list[tuple[int, float]]  # rows that have the tag, with their α
    implied_by: list[tuple[int, float]]  # the photo's own tags, with their weights in B
    shares: dict[View, float]


def reasons(model: Fusion, row: int, tag: int) -> Reasons:
    """Only what speaks for the tag, the strongest first."""
    rebuilt = model.views.image_view.reconstruct_rows([row])
    used = rebuilt.alpha[0] > 0
    neighbours, alpha = rebuilt.neighbours[0, used], rebuilt.alpha[0, used]
    having = model.tagging.states(neighbours).toarray()[:, tag] > 0
    own = model.tagging.present(row)
    weights = model.views.recent_B()[own].toarray()[:, tag]
    return Reasons(
        _strongest(neighbours, alpha * having), _strongest(own, weights), _shares(model, row, tag)
    )


def similar(model: Fusion, row: int, eligible: Array, count: int) -> Array:
    """Of the rows that are true in `eligible`, those that look most like this one."""
    index = model.views.index
    found = index.search(index.features_of([row]), count, eligible, np.array([row]))[0]
    return np.asarray(found[found >= 0])


def _strongest(items: Array, weights: Array) -> list[tuple[int, float]]:
    order = largest(weights, int((weights > 0).sum()))
    return list(zip(items[order].tolist(), weights[order].tolist(), strict=True))


def _shares(model: Fusion, row: int, tag: int) -> dict[View, float]:
    """A view's part is the fall in log-odds when it says of this tag what it says of most."""
    states = model.tagging.states([row]).toarray()
    states[0, tag] = 0
    evidence = model.views.evidence(np.array([row]), states, model.views.recent_B())
    judge, signals = model.outcome.judge, evidence.signals[:, 0]
    usual = np.minimum(np.quantile(signals, 0.25, axis=1), signals[:, tag])
    logit = float(judge.network.logits(signals[:, tag]))
    parts = {}
    for view in View:
        silenced = [signal.view is view for signal in SIGNALS.values()]
        parts[view] = logit - float(
            judge.network.logits(np.where(silenced, usual, signals[:, tag]))
        )
    parts[View.EVENT] += float(np.log1p(judge.event_odds(evidence)[0, tag] / np.exp(logit)))
    speaking = sorted((view for view in View if parts[view] > 1e-3), key=lambda view: -parts[view])
    return {view: parts[view] / sum(parts[other] for other in speaking) for view in speaking}
