"""Turns the cache's raw features into the rows that the model works on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tagger_app.completion.projection import Projection, joined
from tagger_app.domain.records import Photo
from tagger_app.imaging.classic import FAMILY_SIZES
from tagger_app.library.batches import batches
from tagger_app.library.feature_sets import CLASSIC, FEATURE_SETS, in_use
from tagger_app.library.library import Library

_FITTING_SAMPLE = 5000
_CHUNK = 500  # a key press may have to wait for one
_ENOUGH_COVERAGE = 0.9  # until a model has seen this share of the pictures, classic features serve


class Described(NamedTuple):
    photos: list[int]
    features: NDArray[np.float32]
    for_names: NDArray[np.float32] | None  # vectors that compare with those of the tags' names
    taken: list[float]  # NaN where the picture does not say


class FeatureFeed:
    """Hands out each photo's features once, and again when there are better ones."""

    def __init__(self, library: Library) -> None:
        self.sets: tuple[str, ...] = (CLASSIC,)  # rows made of other sets do not compare
        self._library = library
        self._cache = library.cache
        self._pictures: dict[int, int] = {}  # by photo
        self._waiting: dict[int, int] = {}  # those of them not handed out in full yet
        self._partial: set[int] = set()  # those of these handed out without the model's part
        self._projections: dict[str, Projection] = {}

    def notice(self, photos: Sequence[Photo]) -> None:
        """These photos are new, or may show another picture now."""
        for photo, _, picture in photos:
            if picture is not None and self._pictures.get(photo) != picture:
                self._pictures[photo] = self._waiting[photo] = picture
                self._partial.discard(photo)

    def choose_sets(self) -> bool:
        """Follow the library's choice of features, once they are there. True if `sets` changed."""
        wanted = in_use(self._library)
        if wanted == self.sets:
            return False
        best, classic = (len(self._described(name)) for name in (wanted[-1], CLASSIC))
        usable = wanted if best and best >= _ENOUGH_COVERAGE * classic else (CLASSIC,)
        if usable == self.sets:
            return False
        self.sets = usable
        self._start_over()
        return True

    def news(self, growth: float) -> Iterator[Described]:
        """A projection is refitted once there are `growth` times as many pictures as it was
        fitted on."""
        if not self._waiting:
            return
        described = {name: self._described(name) for name in self.sets}
        if not all(described.values()):
            return
        for name in self.sets:
            self._fit(name, described[name], growth)
        complete = described[self.sets[-1]]
        ready = [
            photo
            for photo, picture in self._waiting.items()
            if picture in described[CLASSIC] and (picture in complete or photo not in self._partial)
        ]
        times = self._cache.capture_times() if ready else {}
        for photos in batches(ready, _CHUNK):
            pictures = [self._waiting[photo] for photo in photos]
            for photo, picture in zip(photos, pictures, strict=True):
                if picture in complete:
                    del self._waiting[photo]
                else:
                    self._partial.add(photo)
            taken = [times.get(picture, np.nan) for picture in pictures]
            yield Described(photos, *self._rows(pictures), taken)

    def _rows(self, pictures: list[int]) -> tuple[NDArray[np.float32], NDArray[np.float32] | None]:
        parts = []
        for name in self.sets:
            projection = self._projections[name]
            raw = self._raw(name, pictures, len(projection.centre))
            parts.append(projection.transform(raw) * raw.any(axis=1, keepdims=True))
        if not FEATURE_SETS[self.sets[-1]].reads_names:
            return joined(*parts), None
        return joined(*parts), raw / np.maximum(np.linalg.norm(raw, axis=1, keepdims=True), 1e-12)

    def _fit(self, name: str, described: set[int], growth: float) -> None:
        if name not in self._projections and (stored := self._cache.fitted(name)):
            self._projections[name] = Projection.from_bytes(stored)
        old = self._projections.get(name)
        if old and (old.fitted_on >= _FITTING_SAMPLE or len(described) <= growth * old.fitted_on):
            return
        # Pictures are keyed by a hash, so the lowest keys are a fair sample.
        sample = self._raw(name, sorted(described)[:_FITTING_SAMPLE])
        families = FAMILY_SIZES if name == CLASSIC else [sample.shape[1]]
        self._projections[name] = Projection.fit(sample, families)
        self._cache.put_fitted(name, self._projections[name].to_bytes())
        self._start_over()

    def _start_over(self) -> None:
        self._waiting, self._partial = dict(self._pictures), set()

    def _described(self, name: str) -> set[int]:
        return self._cache.described(name).intersection(self._pictures.values())

    def _raw(self, name: str, pictures: Sequence[int], width: int = 0) -> NDArray[np.float32]:
        """`width` zeros for a picture that has none."""
        vectors, blank = self._cache.features(name, pictures), bytes(2 * width)
        content = b"".join([vectors.get(picture, blank) for picture in pictures])
        return np.frombuffer(content, "<f2").reshape(len(pictures), -1).astype(np.float32)
