"""How well each method finds hidden tags, and how well `auto` finds planted ones."""

import argparse
import math
from pathlib import Path

import numpy as np

from tagger_app.completion.suspects import chances_wrong
from tests.benchmarks.scoring import Collection, average_recall, calibration_error, ranks_of_right


def completion(collection, method, shown):
    scores = collection.model(method, shown).scores(np.arange(len(shown)))
    hidden = collection.truth & ~shown
    ranks = ranks_of_right(scores, hidden)
    needed = [math.ceil(len(ranks) * share) for share in (0.5, 0.8)]
    error = calibration_error(scores[scores >= 0.1], hidden[scores >= 0.1])
    return average_recall(scores, hidden), *(ranks[n - 1] / n - 1 for n in needed), error


def planted(collection, rng):
    """Average precision, where one photo in ten gets a wrong tag, drawn by frequency."""
    truth, shown = collection.truth, collection.truth.copy()
    for row in rng.permutation(len(truth))[: len(truth) // 10]:
        weights = truth.sum(axis=0) * ~truth[row]
        shown[row, rng.choice(len(weights), p=weights / weights.sum())] = True
    chances = chances_wrong(collection.model("auto", shown), *shown.nonzero())
    ranks = ranks_of_right(chances, ~truth[shown])
    return np.mean(np.arange(1, len(ranks) + 1) / ranks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--features", default="classic")
    parser.add_argument("--methods", nargs="+", default=["auto", "dlsr", "dlsr-i", "dlsr-t"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[11])
    parser.add_argument("--photos", type=int, help="use a sample of this size")
    parser.add_argument("--untagged", action="store_true", help="two photos in three lose all tags")
    parser.add_argument("--wrong-tags", action="store_true")
    options = parser.parse_args()

    whole, results = Collection.read(options.folder, options.features), {}
    for rng in map(np.random.default_rng, options.seeds):
        collection = whole.sample(options.photos, rng)
        if options.wrong_tags:
            results.setdefault("suspects", []).append([planted(collection, rng)])
            continue
        shown = collection.hide(rng)
        if options.untagged:
            shown[rng.random(len(shown)) > 1 / 3] = False
        for method in options.methods:
            results.setdefault(method, []).append(completion(collection, method, shown))
    print(
        "Average precision"
        if options.wrong_tags
        else "AR@n, wrong per found at 50% and at 80%, calibration error of scores from 0.1"
    )
    for name, runs in results.items():
        print(f"{name:9}", *(f"{figure:7.3f}" for figure in np.mean(runs, axis=0)))


if __name__ == "__main__":
    main()
