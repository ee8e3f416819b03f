"""What DLSR's parameters do, and which suit these photos best: sections 4.2 and 4.3."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.completion.tag_view import TagView
from tagger_app.domain.wording import counted
from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.measures import at_n
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.evaluation.scoring import fitted

_POWERS = (0.0, *(2.0**power for power in range(-3, 4)))
GRID = {
    "mu": _POWERS,
    "lam": _POWERS,
    "omega": _POWERS,
    "xi": _POWERS,
    "delta": tuple(tenths / 10 for tenths in range(11)),
}
_COLUMNS = {name: "lambda" if name == "lam" else name for name in GRID}
_MEANINGS = {
    "mu": "Tags against features",
    "lambda": "Sparsity of the image view",
    "omega": "Diversity",
    "xi": "Sparsity of the tag view",
    "delta": "The image view's share",
}
_PASSES = 3


class Trials:
    """Inductive DLSR on the same photos under many parameters, with B solved once for each ξ."""

    def __init__(self, bench: Bench, train: Array, scored: Array) -> None:
        self._bench, self._scored = bench, scored
        self._wanted = csr_array(bench.truth[scored] > bench.shown[scored])
        model = fitted(bench.dlsr, bench.shown[train], bench.features_of(train), tick=bench.tick)
        self._model = cast(Dlsr, model)
        self._tag_views = {DEFAULTS.xi: self._model.tag_view}
        self._known: dict[DlsrParameters, dict[str, float]] = {}

    def figures(self, parameters: DlsrParameters) -> dict[str, float]:
        bench, model = self._bench, self._model
        if parameters not in self._known:
            if parameters.xi not in self._tag_views:
                self._tag_views[parameters.xi] = TagView(model.tagging, parameters)
            model.tag_view = self._tag_views[parameters.xi]
            model.parameters = model.image_view.parameters = parameters.for_variant(bench.dlsr)
            while not model.settle(limit=64):
                bench.tick()
            ranking = bench.ranked(
                lambda rows: model.scores_for(bench.features_of(rows), bench.shown[rows]),
                self._scored,
            )
            self._known[parameters] = at_n(ranking, self._wanted, bench.n)
        return self._known[parameters]


def sweep(bench: Bench) -> Result:
    trials = Trials(bench, bench.train, bench.test)
    curves: dict[str, list[Row]] = {}
    for name, value in bench.steps(_points(bench)):
        figures = trials.figures(_with(DEFAULTS, name, value))
        column = _COLUMNS[name]
        curves.setdefault(column, []).append({"method": bench.dlsr, column: value, **figures})
    tables = [Table(name, _MEANINGS[name], rows, bench.n, name) for name, rows in curves.items()]
    summary = "One parameter varies, and the others stay as in the paper."
    return Result(Experiment.SWEEP, summary, bench.setting, tables)


def grid(bench: Bench) -> Result:
    """The test photos take no part in the choice."""
    validation = bench.held_out(bench.train, 1 / 9)
    best = _search(bench, Trials(bench, np.setdiff1d(bench.train, validation), validation))
    test = Trials(bench, bench.train, bench.test)
    rows: list[Row] = [
        {
            "parameters": label,
            **{column: getattr(parameters, name) for name, column in _COLUMNS.items()},
            **test.figures(parameters),
        }
        for label, parameters in (("the paper's", DEFAULTS), ("found", best))
    ]
    before, after = (test.figures(parameters)["ar"] for parameters in (DEFAULTS, best))
    if best == DEFAULTS:
        summary = "The search found nothing better than the paper's parameters."
    else:
        luck = 0.5 / np.sqrt(len(bench.test))  # the most that a mean share's standard error can be
        verdict = "better than" if after > before else "worse than"
        verdict = verdict if abs(after - before) > luck else "about as well as"
        summary = (
            f"On the test photos, the parameters found do {verdict} the paper's:"
            f" AR@{bench.n} is {after:.3f} against {before:.3f}."
        )
    setting = f"{bench.setting} Chosen by AR on {counted(len(validation), 'training photo')}."
    table = Table("parameters", f"{bench.dlsr} on the test photos", rows, bench.n)
    return Result(Experiment.GRID, summary, setting, [table], best)


def _search(bench: Bench, trials: Trials) -> DlsrParameters:
    """Along one axis of the grid at a time, since all of it has 45,056 points."""
    best = DEFAULTS
    # Once a pass changes nothing, the later ones find every figure known.
    for name, value in bench.steps(_PASSES * list(_points(bench))):
        rival = _with(best, name, value)
        if trials.figures(rival)["ar"] > trials.figures(best)["ar"]:
            best = rival
    return best


def _points(bench: Bench) -> Sequence[tuple[str, float]]:
    names = ["xi"] if bench.features is None else list(GRID)
    return [(name, value) for name in names for value in GRID[name]]


def _with(parameters: DlsrParameters, name: str, value: Any) -> DlsrParameters:
    return replace(parameters, **{name: value})
