"""How far can the suggestions be trusted on these photos?"""

import numpy as np
from scipy.sparse import csr_array

from tagger_app.evaluation.bench import Bench
from tagger_app.evaluation.choices import Experiment
from tagger_app.evaluation.measures import Ranking, at_n, by_tag, wrong_per_found
from tagger_app.evaluation.results import Result, Row, Table
from tagger_app.library.methods import AUTO

_FEW_PHOTOS = 100


def self_test(bench: Bench) -> Result:
    """The summary and the table of tags are about the first method."""
    methods = bench.methods(AUTO, "dlsr", "knn", "darktable", "hydrus", "popular")
    hidden, n = bench.missing(bench.shown), bench.n
    rankings = [
        bench.rank(method, bench.shown, transductive=True) for method in bench.steps(methods)
    ]
    rows: list[Row] = [
        {
            "method": method,
            **at_n(ranking, hidden, n),
            "wrong_per_found_50": wrong_per_found(ranking, hidden, 50),
            "wrong_per_found_80": wrong_per_found(ranking, hidden, 80),
        }
        for method, ranking in zip(methods, rankings, strict=True)
    ]
    tags = _tags(bench, rankings[0], hidden)
    return Result(
        Experiment.SELF_TEST,
        _verdict("Tagger" if methods[0] == AUTO else methods[0], rankings[0], hidden, n),
        f"{bench.setting} A suggestion that fits, but that you never gave, counts as wrong.",
        [Table("methods", "Methods", rows, n), Table("tags", f"Tags, by {methods[0]}", tags, n)],
    )


def _verdict(who: str, ranking: Ranking, hidden: csr_array, n: int) -> str:
    first, recall = at_n(ranking, hidden, 1)["ap"], at_n(ranking, hidden, n)["ar"]
    verdict = f"With some of your tags hidden, {who}'s first suggestion was right for {first:.0%}"
    verdict += " of the photos"
    if n > 1:
        verdict += f", and its first {n} brought back {recall:.0%} of a photo's hidden tags"
    rough = " With so few photos, that is a rough figure." * (hidden.shape[0] < _FEW_PHOTOS)
    return f"{verdict}.{rough}"


def _tags(bench: Bench, ranking: Ranking, hidden: csr_array) -> list[Row]:
    """The most often hidden first."""
    counts, names = by_tag(ranking, hidden, bench.n), bench.collection.tags
    met = np.flatnonzero(counts.wanted + counts.offered).tolist()
    rows: list[Row] = []
    for tag in sorted(met, key=lambda tag: (-counts.wanted[tag], names[tag])):
        wanted, offered, right = (int(count[tag]) for count in counts)
        rows.append(
            {
                "tag": names[tag],
                "hidden": wanted,
                "suggested": offered,
                "right": right,
                "precision": right / offered if offered else None,
                "recall": right / wanted if wanted else None,
            }
        )
    return rows
