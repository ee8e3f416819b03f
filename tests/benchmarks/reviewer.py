"""A simulated reviewer, who answers the surest suggestions from the hidden tags."""

import argparse
from pathlib import Path

import numpy as np

from tagger_app.completion.arrays import largest
from tests.benchmarks.scoring import Collection, answer, calibration_error, ranks_of_right

PAGE = 25  # answers between two looks at the ranking
RESCORED = 4 * PAGE  # leading photos that are scored again before a page
FIRST_ANSWERS = 300
SHARES = (0.3, 0.5, 0.8)


def review(model, scores, truth):
    """Whether each answer was an accept. Like the window, it retrains when that is due."""
    while True:
        if model.is_training_due:
            model.train()
            scores = model.scores(np.arange(len(truth)))
        leaders = largest(scores.max(axis=1), RESCORED)
        scores[leaders] = model.scores(leaders)
        page = leaders[largest(scores[leaders].max(axis=1), PAGE)]
        for row in page.tolist():
            tag = int(scores[row].argmax())
            answer(model, row, tag, truth[row, tag])
            yield truth[row, tag]
        scores[page] = model.scores(page)


def surest_first(collection, shown):
    model, hidden = collection.model("auto", shown), collection.truth & ~shown
    rows = np.arange(len(shown))
    scores = model.scores(rows)
    fixed, found = ranks_of_right(scores, hidden), 0
    goals = {int(share * hidden.sum()): share for share in SHARES}
    for asked, right in enumerate(review(model, scores, collection.truth), 1):
        found += int(right)
        if asked == FIRST_ANSWERS:
            print(f"After {asked} answers, surest first: {error(model, collection)}")
        if share := goals.pop(found, None):
            off, on = fixed[found - 1] - found, asked - found
            print(f"Wrong until {share:.0%} are found: {off} with learning off, {on} with it on")
        if not goals or model.tagging.states().nnz == hidden.shape[0] * shown.any(axis=0).sum():
            break


def photo_by_photo(collection, shown, rng):
    model = collection.model("auto", shown)
    print(f"Calibration error before any answer: {error(model, collection)}")
    for row in rng.permutation(len(shown))[: FIRST_ANSWERS // 3].tolist():
        for _ in range(3):
            scores = model.scores([row])[0]
            if scores[tag := int(scores.argmax())] > 0:
                answer(model, row, tag, collection.truth[row, tag])
    print(f"After {FIRST_ANSWERS} answers, three a photo: {error(model, collection)}")


def error(model, collection):
    """Of the scores from 0.1 up, since the many near zero would flatter it."""
    scores = model.scores(np.arange(len(collection.truth)))
    return f"{calibration_error(scores[scores >= 0.1], collection.truth[scores >= 0.1]):.3f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--features", default="classic")
    parser.add_argument("--seed", type=int, default=11)
    parser.add_argument("--photos", type=int, help="use a sample of this size")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    collection = Collection.read(options.folder, options.features).sample(options.photos, rng)
    shown = collection.hide(rng)
    photo_by_photo(collection, shown, rng)
    surest_first(collection, shown)


if __name__ == "__main__":
    main()
