"""Curves over ever worse tags: section 4.4, and section IV of the NLMC paper."""

from collections.abc import Mapping, Sequence

from scipy.sparse import csr_array

from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.measures import usual_n
from tagger_app.evaluation.protocols import add_noise, swap_for_noise, thin_out
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.library.methods import NLMC

_SWAPPED_PERCENTS = range(0, 31, 5)
_NLMC_PERCENTS = (30, 50, 70, 90)
_NLMC_METHODS = ("jec", "tagprop", "vote+", "lsr", NLMC, "dlsr")


def noise(bench: Bench) -> Result:
    taggings = {
        percent: swap_for_noise(bench.shown, bench.truth, percent / 100, bench.rng)
        for percent in _SWAPPED_PERCENTS
    }
    summary = (
        "Some of the tags that were not hidden give way to wrong ones. They join the tags to be"
        " found, which by itself lowers AR."
    )
    table = _curves(bench, "percent_swapped", taggings, bench.methods("dlsr"))
    return Result(Experiment.NOISE, summary, bench.setting, [table])


def nlmc_missing(bench: Bench) -> Result:
    bench.n = usual_n(bench.truth)
    taggings = {
        percent: thin_out(bench.truth, percent / 100, bench.rng) for percent in _NLMC_PERCENTS
    }
    summary = (
        "Every photo loses a share of its tags, but keeps at least one. The more are missing, the"
        " more there are to find, which by itself raises AP."
    )
    table = _curves(bench, "percent_missing", taggings, bench.methods(*_NLMC_METHODS))
    return Result(Experiment.NLMC_MISSING, summary, bench.setting, [table])


def nlmc_noise(bench: Bench) -> Result:
    bench.n = usual_n(bench.truth)
    clean = bench.for_test(bench.shown, others=bench.truth)
    taggings = {
        percent: add_noise(clean, bench.truth, percent / 100, bench.rng)
        for percent in _NLMC_PERCENTS
    }
    summary = (
        "Every photo gains wrong tags in proportion to its own, and at least one. Only the test"
        " photos have lost tags."
    )
    table = _curves(bench, "percent_added", taggings, bench.methods(*_NLMC_METHODS))
    return Result(Experiment.NLMC_NOISE, summary, bench.setting, [table])


def _curves(
    bench: Bench, along: str, taggings: Mapping[int, csr_array], methods: Sequence[str]
) -> Table:
    points = [(method, percent) for method in methods for percent in taggings]
    rows: list[Row] = [
        {"method": method, along: percent, **bench.figures(method, taggings[percent])}
        for method, percent in bench.steps(points)
    ]
    return Table("curves", "Curves", rows, bench.n, along)
