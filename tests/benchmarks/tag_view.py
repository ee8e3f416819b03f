"""B from nothing and after one answer, beside a loop of scikit-learn's sparse Lasso.

python -m tests.benchmarks.tag_view FOLDER_OR_TABLE...
"""

import sys
from pathlib import Path
from time import perf_counter

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.tag_view import TagView
from tagger_app.completion.tagging import TaggingMatrix
from tests.completion.oracles import lasso_loop
from tests.completion.tag_tables import read_states

ANSWERS = 40


def timed(work, *arguments):
    start = perf_counter()
    result = work(*arguments)
    return perf_counter() - start, result


def from_nothing(states):
    view = TagView(TaggingMatrix.from_states(states))
    view.settle()
    return view


def accept_best_suggestion(view, row):
    """The seconds until B is settled again."""
    states = view.tagging.states([row]).toarray()
    states[0, np.argmax(np.where(states, -np.inf, view.t2(states)))] = 1
    start = perf_counter()
    view.update([row], states)
    view.settle()
    return perf_counter() - start


def main(table):
    states = csr_array(read_states(table)[1])
    view = from_nothing(states)  # compiles
    fresh = np.median([timed(from_nothing, states)[0] for _ in range(3)])
    baseline, reference = timed(lasso_loop, states, DEFAULTS.xi)
    difference = np.abs(view.B.toarray() - reference).max()
    rows = np.random.default_rng(0).integers(states.shape[0], size=ANSWERS)
    answer = np.median([accept_best_suggestion(view, row) for row in rows])

    print(f"{table}: {states.shape[0]} photos, {states.shape[1]} tags")
    print(f"  scikit-learn   {baseline * 1e3:8.1f} ms   weights within {difference:.0e} of ours")
    print(f"  from nothing   {fresh * 1e3:8.1f} ms   {baseline / fresh:.1f} times")
    print(f"  one accept     {answer * 1e3:8.1f} ms   {baseline / answer:.1f} times")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        main(path / "tags.csv" if path.is_dir() else path)
