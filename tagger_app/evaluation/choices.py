"""What can be asked of an evaluation. Importing this costs nothing."""

from dataclasses import dataclass
from enum import StrEnum


class Experiment(StrEnum):
    SELF_TEST = "self-test"
    VARIANTS = "variants"
    INDUCTIVE = "inductive"
    COMPLETE = "complete"
    SWEEP = "sweep"
    GRID = "grid"
    NOISE = "noise"
    REPEAT = "repeat"
    RECOMMEND = "recommend"
    PRETREAT = "pretreat"
    NLMC_MISSING = "nlmc-missing"
    NLMC_NOISE = "nlmc-noise"


TITLES = {
    Experiment.SELF_TEST: "Self-test",
    Experiment.VARIANTS: "DLSR's variants and the baselines",
    Experiment.INDUCTIVE: "Inductive against transductive",
    Experiment.COMPLETE: "A completely tagged training set",
    Experiment.SWEEP: "Parameter sweeps",
    Experiment.GRID: "Grid search",
    Experiment.NOISE: "Tags swapped for wrong ones",
    Experiment.REPEAT: "Repeated runs",
    Experiment.RECOMMEND: "Recommendation from one tag",
    Experiment.PRETREAT: "Completion before TagProp",
    Experiment.NLMC_MISSING: "30 to 90% of tags missing",
    Experiment.NLMC_NOISE: "30 to 90% of wrong tags added",
}


@dataclass(frozen=True)
class Options:
    seed: int = 0
    hidden_share: float = 0.4
    sample: int = 2000  # the most photos that are scored
    methods: tuple[str, ...] = ()  # in place of those that an experiment compares by itself
