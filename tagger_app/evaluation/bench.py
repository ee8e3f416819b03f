"""A collection made ready for an experiment: who is scored, what is hidden, and how methods run."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.parameters import DEFAULTS
from tagger_app.domain.errors import TaggerError
from tagger_app.domain.progress import Progress, Report
from tagger_app.domain.wording import counted
from tagger_app.evaluation.choices import Options
from tagger_app.evaluation.collection import Collection
from tagger_app.evaluation.measures import DEPTH, Ranking, at_n, ranking_of, usual_n
from tagger_app.evaluation.protocols import hide, sizes
from tagger_app.evaluation.results import Row
from tagger_app.evaluation.scoring import Hints, fitted
from tagger_app.library.methods import AUTO, needs_features

T = TypeVar("T")

FEWEST_PHOTOS = 10
_ENOUGH_HELD_OUT = 300
_PHOTOS_A_BATCH = 256


class Bench:
    """The papers' setting: photos with two tags or more, split into training and test photos.

    Methods get tags and features, but no folders, times or names, and DLSR the paper's parameters.
    """

    def __init__(
        self, collection: Collection, options: Options, report: Report, title: str
    ) -> None:
        self.collection, self.options = collection, options
        self.rng = np.random.default_rng(options.seed)
        self.truth, self.features = collection.truth, collection.features
        self.parameters = DEFAULTS
        self.hints: Hints | None = None
        self._report, self._progress = report, Progress(title, 0, None)
        self._choose_photos()
        self.shown = hide(self.truth, options.hidden_share, self.rng)
        self.n = usual_n(self.missing(self.shown))

    @property
    def setting(self) -> str:
        split = "of the split column" if self._follows_split else "drawn at random"
        return (
            f"{counted(len(self.test), 'test photo')} {split}, and"
            f" {counted(len(self.train), 'training photo')}. Seed {self.options.seed}."
            f"{self._without_features()}"
        )

    @property
    def dlsr(self) -> str:
        """As much of DLSR as can run."""
        return "dlsr-t" if self.features is None else "dlsr"

    def methods(self, *usual: str) -> list[str]:
        """Those that the user named, or else those of `usual` that can run."""
        for method in self.options.methods:
            if not self._can_run(method):
                self.need_features(f"The method “{method}”")
        usual = tuple(self.dlsr if method == "dlsr" else method for method in usual)
        return list(dict.fromkeys(self.options.methods or filter(self._can_run, usual)))

    def need_features(self, who: str) -> None:
        if self.features is None:
            raise TaggerError(
                f"{who} compares pictures, and {self.collection.name} comes without any."
                " Evaluate a folder of photos, or a table with --features-file"
            )

    def steps(self, items: Sequence[T]) -> Iterator[T]:
        """The items, with progress reported before each."""
        for done, item in enumerate(items):
            self._progress = self._progress._replace(done=done, total=len(items))
            self.tick()
            yield item

    def tick(self) -> None:
        """A chance to be cancelled."""
        self._report(self._progress)

    def held_out(self, photos: Array, share: float) -> Array:
        """A random share of these photos; up to a third where that would be too few to judge by."""
        count = min(max(round(share * len(photos)), _ENOUGH_HELD_OUT), len(photos) // 3 + 1)
        return self.drawn(photos, min(count, self.options.sample))

    def drawn(self, photos: Array, most: int) -> Array:
        return np.sort(self.rng.permutation(photos)[:most])

    def features_of(self, photos: Array) -> Array | None:
        return None if self.features is None else self.features[photos]

    def missing(self, shown: csr_array) -> csr_array:
        """What there is to find on the test photos."""
        return csr_array(self.truth[self.test] > shown[self.test])

    def for_test(self, test_tags: csr_array, others: csr_array) -> csr_array:
        """The test photos' rows of one tagging, and the other photos' rows of another."""
        is_test = np.isin(np.arange(self.truth.shape[0]), self.test)[:, None]
        return csr_array(test_tags.multiply(is_test) + others.multiply(~is_test))

    def rank(self, method: str, shown: csr_array, transductive: bool = False) -> Ranking:
        """For the test photos. Inductively, a method learns from the training photos alone."""
        known = np.arange(shown.shape[0]) if transductive or method == AUTO else self.train
        features = self.features_of(known)
        model = fitted(method, shown[known], features, self.parameters, self.hints, self.tick)
        if transductive or isinstance(model, Fusion):
            return self.ranked(model.scores, self.test)
        scores_for = model.scores_for
        return self.ranked(lambda rows: scores_for(self.features_of(rows), shown[rows]), self.test)

    def ranked(self, scores: Callable[[Array], Array], photos: Array) -> Ranking:
        """A batch at a time, so that the scores of all photos are never held at once."""
        parts = []
        for start in range(0, len(photos), _PHOTOS_A_BATCH):
            self.tick()
            batch = scores(photos[start : start + _PHOTOS_A_BATCH])
            parts.append(ranking_of(batch, max(DEPTH, self.n)))
        return Ranking(*map(np.concatenate, zip(*parts, strict=True)))

    def figures(self, method: str, shown: csr_array, transductive: bool = False) -> Row:
        return {**at_n(self.rank(method, shown, transductive), self.missing(shown), self.n)}

    def _choose_photos(self) -> None:
        """Sets `train` and `test`. Locked photos serve only as the test split."""
        collection = self.collection
        rows = self._testable(~collection.locked | collection.in_test_split)
        self.truth, self.features = self.truth[rows], self.features_of(rows)
        photos, marked = np.arange(len(rows)), collection.in_test_split[rows]
        self._follows_split = bool(marked.any())
        if self._follows_split:
            self.train, self.test = photos[~marked], self.drawn(photos[marked], self.options.sample)
        else:
            self.test = self.held_out(photos, 1 / 10)
            self.train = np.setdiff1d(photos, self.test)
        if len(self.train) < FEWEST_PHOTOS // 2:
            raise TaggerError(
                f"{collection.name}: its split column leaves {counted(len(self.train), 'photo')}"
                " with two tags or more to learn from, which is too few"
            )

    def _testable(self, allowed: Array) -> Array:
        counts = sizes(self.truth)
        photos = np.flatnonzero((counts > 1) & allowed)
        if len(photos) < FEWEST_PHOTOS:
            found = f"there are {len(photos)}" if counts.any() else "no photo has a tag yet"
            raise TaggerError(
                f"{self.collection.name}: to hide some tags and look for them again takes at least"
                f" {FEWEST_PHOTOS} unlocked photos with two tags or more, and {found}"
            )
        return photos

    def _can_run(self, method: str) -> bool:
        return self.features is not None or method == AUTO or not needs_features(method)

    def _without_features(self) -> str:
        if self.features is None:
            return " There are no pictures to compare, so only the tags count."
        lacking = int((~self.features[self.test].any(axis=1)).sum())
        return f" Scored without an analysed picture: {lacking:,}." if lacking else ""


class LibraryBench(Bench):
    """The library as the user has it: all unlocked photos, every signal, its own parameters."""

    @property
    def setting(self) -> str:
        own = "" if self.parameters == DEFAULTS else " DLSR has this library's own parameters."
        return (
            f"{self.options.hidden_share:.0%} of the tags were hidden, and looked for on"
            f" {counted(len(self.test), 'photo')}. Seed {self.options.seed}."
            f"{own}{self._without_features()}"
        )

    def _choose_photos(self) -> None:
        unlocked = ~self.collection.locked
        self.test = self.drawn(self._testable(unlocked), self.options.sample)
        self.truth = csr_array(self.truth.multiply(unlocked[:, None]))
        self.parameters, self.hints = self.collection.parameters, self.collection.hints
