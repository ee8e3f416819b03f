"""The image view over a whole folder, beside a NumPy ADMM of equal accuracy on a sample.

python -m tests.benchmarks.image_view FOLDER
"""

import sys
from itertools import islice
from pathlib import Path
from time import perf_counter

import numpy as np
from threadpoolctl import threadpool_limits

from tagger_app.completion.dlsr import Dlsr
from tagger_app.completion.parameters import DEFAULTS
from tagger_app.completion.projection import Projection
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.imaging import classic
from tagger_app.imaging.decode import decode
from tests.completion.oracles import equation_11, theta
from tests.completion.tag_tables import read_states

SAMPLE = 40
PENALTIES = (4, 8, 16, 32, 64)  # ADMM runs with whichever suits this folder best
CONVERGED = 1000


def folder_features(folder, files):
    raw = np.array([classic.describe(decode(folder / file, classic.SIDE).image) for file in files])
    return Projection.fit(raw, classic.FAMILY_SIZES).transform(raw)


def admm(X, y, groups, rho):
    """Yield ever better α. Each group has a copy of its weights, and so has each single weight."""
    k = X.shape[1]
    group, member = np.nonzero(np.vstack([groups, np.eye(k, dtype=bool)]))
    inverse = np.linalg.inv(2 * X.T @ X + rho * np.diag(np.bincount(member)))
    linear = 2 * X.T @ y
    copies, dual = np.zeros(len(member)), np.zeros(len(member))
    while True:
        alpha = inverse @ (linear + rho * np.bincount(member, copies - dual))
        target = alpha[member] + dual
        norms = np.sqrt(np.bincount(group, target**2))
        copies = target * (1 - DEFAULTS.lam / np.maximum(rho * norms, DEFAULTS.lam))[group]
        dual = target - copies
        yield alpha


def run_admm(problem, rho, iterations):
    return next(islice(admm(*problem, rho), iterations - 1, None))


def total_theta(problems, alphas):
    pairs = zip(problems, alphas, strict=True)
    return sum(theta(*problem, DEFAULTS.lam, alpha) for problem, alpha in pairs)


def iterations_to_reach(goal, problems, rho):
    runs = zip(*(admm(*problem, rho) for problem in problems), strict=True)
    for iteration, alphas in enumerate(islice(runs, CONVERGED), 1):
        if total_theta(problems, alphas) <= goal:
            return iteration
    return CONVERGED


def problem_of(row, features, states):
    similarity = np.where(states.any(axis=1), features @ features[row], -np.inf)
    similarity[row] = -np.inf
    k = min(DEFAULTS.neighbours, np.isfinite(similarity).sum())
    nearest = np.argpartition(-similarity, k - 1)[:k]
    return equation_11(features[row], states[row], features[nearest], states[nearest], DEFAULTS)


def main(folder):
    files, states = read_states(folder / "tags.csv")
    features = folder_features(folder, files)
    view = Dlsr(TaggingMatrix.from_states(states), features).image_view
    sample = np.random.default_rng(0).choice(len(files), SAMPLE)
    reached = view.objectives(features[sample], states[sample], view.reconstruct_rows(sample)).sum()

    start = perf_counter()
    view.reconstruct_rows(range(len(files)))
    ours = (perf_counter() - start) / len(files)

    # Matrices this small are slower on several BLAS threads.
    with threadpool_limits(1):
        problems = [problem_of(row, features, states) for row in sample]
        iterations, rho = min((iterations_to_reach(reached, problems, r), r) for r in PENALTIES)
        optimum = total_theta(problems, [run_admm(each, rho, CONVERGED) for each in problems])
        start = perf_counter()
        for row in sample:
            run_admm(problem_of(row, features, states), rho, iterations)
        baseline = (perf_counter() - start) / SAMPLE

    print(f"{folder}: {len(files)} photos, objective {reached / optimum - 1:.4%} above the optimum")
    print(f"  NumPy ADMM   {baseline * 1e3:6.2f} ms a photo   one core, {iterations} iterations")
    print(f"  image view   {ours * 1e3:6.2f} ms a photo   all cores, {baseline / ours:.1f} times")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
