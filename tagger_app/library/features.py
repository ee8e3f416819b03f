"""Turns the cache's raw features into the rows that the model works on."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tagger_app.catalog.cache import Cache
from tagger_app.completion.projection import Projection
from tagger_app.domain.records import Photo
from tagger_app.imaging.classic import FAMILY_SIZES
from tagger_app.library.batches import batches
from tagger_app.library.indexing import CLASSIC

_FITTING_SAMPLE = 5000
_CHUNK = 2000


class FeatureFeed:
    """Hands out each photo's features once, and all of them again when the projection changes."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._pictures: dict[int, int] = {}  # by photo
        self._waiting: dict[int, int] = {}  # those of them not handed out yet
        stored = cache.fitted(CLASSIC)
        self._projection = Projection.from_bytes(stored) if stored else None

    def notice(self, photos: Sequence[Photo]) -> None:
        """These photos are new, or may show another picture now."""
        for photo, _, picture in photos:
            if picture is not None and self._pictures.get(photo) != picture:
                self._pictures[photo] = self._waiting[photo] = picture

    def news(self, growth: float) -> Iterator[tuple[NDArray[np.intp], NDArray[np.float32]]]:
        """Photos and their features. The projection is refitted once there are `growth` times as
        many pictures as it was fitted on."""
        if not self._waiting:
            return
        described = self._cache.described(CLASSIC).intersection(self._pictures.values())
        if not described:
            return
        if self._projection is None or self._is_outgrown(self._projection, len(described), growth):
            # Pictures are keyed by a hash, so the lowest keys are a fair sample.
            sample = self._raw(sorted(described)[:_FITTING_SAMPLE])
            self._projection = Projection.fit(sample, FAMILY_SIZES)
            self._cache.put_fitted(CLASSIC, self._projection.to_bytes())
            self._waiting = dict(self._pictures)
        ready = [photo for photo, picture in self._waiting.items() if picture in described]
        for photos in batches(ready, _CHUNK):
            raw = self._raw([self._waiting.pop(photo) for photo in photos])
            yield np.array(photos), self._projection.transform(raw)

    @staticmethod
    def _is_outgrown(projection: Projection, pictures: int, growth: float) -> bool:
        full_size = projection.fitted_on >= _FITTING_SAMPLE
        return not full_size and pictures > growth * projection.fitted_on

    def _raw(self, pictures: Sequence[int]) -> NDArray[np.float16]:
        vectors = self._cache.features(CLASSIC, pictures)
        joined = b"".join([vectors[picture] for picture in pictures])
        return np.frombuffer(joined, np.float16).reshape(len(pictures), -1)
