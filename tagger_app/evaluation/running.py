"""Runs an experiment by its name."""

from collections.abc import Callable

from tagger_app.domain.progress import Report, unreported
from tagger_app.evaluation.bench import Bench, LibraryBench
from tagger_app.evaluation.choices import TITLES, Experiment, Options
from tagger_app.evaluation.collection import Collection
from tagger_app.evaluation.experiments import (
    applications,
    comparisons,
    parameters,
    repetition,
    robustness,
    self_test,
)
from tagger_app.evaluation.results import Result

_EXPERIMENTS: dict[Experiment, Callable[[Bench], Result]] = {
    Experiment.SELF_TEST: self_test.self_test,
    Experiment.VARIANTS: comparisons.variants,
    Experiment.INDUCTIVE: comparisons.inductive,
    Experiment.COMPLETE: comparisons.complete,
    Experiment.SWEEP: parameters.sweep,
    Experiment.GRID: parameters.grid,
    Experiment.NOISE: robustness.noise,
    Experiment.REPEAT: repetition.repeat,
    Experiment.RECOMMEND: applications.recommend,
    Experiment.PRETREAT: applications.pretreat,
    Experiment.NLMC_MISSING: robustness.nlmc_missing,
    Experiment.NLMC_NOISE: robustness.nlmc_noise,
}
NEED_FEATURES = (Experiment.PRETREAT,)


def run(
    experiment: Experiment, collection: Collection, options: Options, report: Report = unreported
) -> Result:
    """The result depends on these arguments alone, and not on what was run before."""
    bench = LibraryBench if experiment is Experiment.SELF_TEST else Bench
    return _EXPERIMENTS[experiment](bench(collection, options, report, TITLES[experiment]))
