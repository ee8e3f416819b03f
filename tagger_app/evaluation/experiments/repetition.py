"""DLSR run again and again on its own result: section 4.5."""

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.dlsr import NOT_A_CANDIDATE
from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.graded_dlsr import GradedDlsr
from tagger_app.evaluation.measures import at_n, ranking_of
from tagger_app.evaluation.results import Result, Row, Table

_RUNS = 10
# From the second run on, the tagging matrix is dense.
_MOST_PHOTOS = 5000
_MOST_TAGS = 400


def repeat(bench: Bench) -> Result:
    bench.test = bench.drawn(bench.test, _MOST_PHOTOS // 2)
    bench.train = bench.drawn(bench.train, _MOST_PHOTOS - len(bench.test))
    photos = np.concatenate([bench.test, bench.train])
    uses = bench.shown[photos].sum(axis=0)
    tags = np.sort(np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), _MOST_TAGS)])
    initial = csr_array(bench.shown[photos][:, tags])
    dlsr = GradedDlsr(initial, bench.features_of(photos), bench.tick)
    wanted = bench.missing(bench.shown)

    rows: list[Row] = []
    grades = initial.toarray().astype(np.float32)
    for run in bench.steps(range(1, _RUNS + 1)):
        grades = dlsr.completed(grades)
        scores = np.where(dlsr.certain, NOT_A_CANDIDATE, grades)[: len(bench.test)]
        ranking = ranking_of(scores, bench.n)
        figures = at_n(ranking._replace(tags=tags[ranking.tags]), wanted, bench.n)
        rows.append({"method": bench.dlsr, "run": run, **figures})
    summary = "Each run starts from the scores of the one before, with the shown tags back at 1."
    cut = f", on the {_MOST_TAGS} commonest tags" * (len(tags) == _MOST_TAGS)
    setting = f"{bench.setting} Transductive{cut}."
    table = Table("runs", "Runs", rows, bench.n, "run")
    return Result(Experiment.REPEAT, summary, setting, [table])
