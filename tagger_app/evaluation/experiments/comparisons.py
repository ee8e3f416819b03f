"""Methods side by side: sections 4.2 and 4.6."""

from collections.abc import Sequence

from scipy.sparse import csr_array

from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.library.methods import AUTO, NLMC

Entrant = tuple[str, bool]  # a method, and whether it runs transductively

_BASELINES = ("jec", "tagprop", "vote+", "folksonomy")


def variants(bench: Bench) -> Result:
    parts = ("dlsr-if", "dlsr-it", "dlsr-i", "dlsr-t")
    methods = bench.methods(*_BASELINES, NLMC, "lsr", *parts, "dlsr")
    hidden = f"Every photo has lost {bench.options.hidden_share:.0%} of its tags."
    return _compare(bench, Experiment.VARIANTS, hidden, bench.shown, _inductively(methods))


def inductive(bench: Bench) -> Result:
    methods = bench.methods("lsr", "dlsr")
    both = [*_inductively(methods), *((method, True) for method in methods)]
    summary = (
        "Inductively, a method learns from the training photos alone. Transductively, it also"
        " learns from the tags that the test photos still have."
    )
    return _compare(bench, Experiment.INDUCTIVE, summary, bench.shown, list(dict.fromkeys(both)))


def complete(bench: Bench) -> Result:
    methods = bench.methods(*_BASELINES, "dlsr")
    entrants = _inductively(methods) + [(bench.dlsr, True)] * (bench.dlsr in methods)
    shown = bench.for_test(bench.shown, others=bench.truth)
    summary = "Only the test photos have lost tags."
    return _compare(bench, Experiment.COMPLETE, summary, shown, entrants)


def _inductively(methods: Sequence[str]) -> list[Entrant]:
    """But for `auto`, which scores only the photos that it holds."""
    return [(method, method == AUTO) for method in methods]


def _compare(
    bench: Bench, experiment: Experiment, summary: str, shown: csr_array, entrants: list[Entrant]
) -> Result:
    rows: list[Row] = [
        {
            "method": method,
            "mode": "transductive" if transductive else "inductive",
            **bench.figures(method, shown, transductive),
        }
        for method, transductive in bench.steps(entrants)
    ]
    return Result(experiment, summary, bench.setting, [Table("methods", "Methods", rows, bench.n)])
