"""Completion put to other uses: section 5."""

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.domain.wording import counted
from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.measures import at_n, by_tag
from tagger_app.evaluation.protocols import from_pairs, keep, sizes
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.evaluation.scoring import fitted

_OFFERED = 5
_MOST_TO_COMPLETE = 20_000


def recommend(bench: Bench) -> Result:
    one_tag = keep(bench.truth, np.ones(bench.truth.shape[0]), bench.rng)
    shown = bench.for_test(one_tag, others=bench.shown)
    wanted = bench.missing(shown)
    rows: list[Row] = []
    for method in bench.steps(bench.methods("vote+", "folksonomy", "dlsr")):
        ranking = bench.rank(method, shown)
        first, five = at_n(ranking, wanted, 1), at_n(ranking, wanted, _OFFERED)
        rows.append({"method": method, "p1": first["ap"], "p5": five["ap"], "s5": five["c"]})
    table = Table("methods", "Methods", rows, _OFFERED)
    summary = "Each test photo keeps one tag, as if its owner had just typed it."
    return Result(Experiment.RECOMMEND, summary, bench.setting, [table])


def pretreat(bench: Bench) -> Result:
    bench.need_features("TagProp")
    bench.train = bench.drawn(bench.train, _MOST_TO_COMPLETE)
    added = int(sizes(bench.truth - bench.shown)[bench.train].mean())
    trainings = {
        "incomplete": bench.shown,
        **{
            f"completed by {method}": bench.shown + _completions(bench, method, added)
            for method in bench.steps(bench.methods("dlsr"))
        },
        "complete": bench.truth,
    }
    nothing = csr_array(bench.truth.shape, dtype=np.int8)
    rows: list[Row] = []
    for name in bench.steps(list(trainings)):
        ranking = bench.rank("tagprop", bench.for_test(nothing, others=trainings[name]))
        counts = by_tag(ranking, bench.truth[bench.test], _OFFERED)
        wanted, offered, right = (count[counts.wanted > 0] for count in counts)
        precision, recall = np.mean(right / np.maximum(offered, 1)), np.mean(right / wanted)
        rows.append({"training_set": name, "precision": float(precision), "recall": float(recall)})
    summary = (
        f"TagProp gives {_OFFERED} tags to test photos that have none. Completion adds"
        f" {counted(added, 'tag')} to each training photo first. Figures are means over tags."
    )
    table = Table("training sets", "TagProp", rows, _OFFERED)
    return Result(Experiment.PRETREAT, summary, bench.setting, [table])


def _completions(bench: Bench, method: str, count: int) -> csr_array:
    """Each training photo's best suggestions, found among the training photos alone."""
    train = bench.train
    model = fitted(method, bench.shown[train], bench.features_of(train), tick=bench.tick)
    ranking = bench.ranked(model.scores, np.arange(len(train)))
    offered: Array = ranking.scores[:, :count] > 0
    photos = train[offered.nonzero()[0]]
    return from_pairs(photos, ranking.tags[:, :count][offered], bench.truth.shape)
