"""Keeps a completion model in step with the catalogue and the cache."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from tagger_app.completion.arrays import Array, with_room
from tagger_app.completion.calibration import REMEMBERED_ANSWERS, Answer
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.tagging import TaggingMatrix
from tagger_app.domain.errors import UsageError
from tagger_app.domain.records import Photo
from tagger_app.library import kept_correlations, tag_names
from tagger_app.library.feature_sets import FEATURE_SETS, chosen
from tagger_app.library.features import FeatureFeed
from tagger_app.library.lessons import Circumstances
from tagger_app.library.library import Library
from tagger_app.library.methods import AUTO, needs_features
from tagger_app.library.models import model_for
from tagger_app.library.tuning import parameters_of


class Follower:
    """For one thread. A photo's id is its row in the model, and a tag's id its column."""

    def __init__(self, library: Library, method: str, hurried: bool = False) -> None:
        self._library, self._method, self._hurried = library, method, hurried
        self._start()

    def _start(self) -> None:
        library, method = self._library, self._method
        self._parameters = parameters_of(library)
        empty = TaggingMatrix.from_states(np.zeros((1, 1), np.int8))
        self.model = model_for(method, empty, self._parameters)
        if isinstance(self.model, Fusion):
            self.model.views.hurried = self._hurried
        self.names: dict[int, str] = {}
        self.columns: dict[str, int] = {}
        self.muted: set[str] = set()
        self._online: Array = np.zeros(0, np.bool_)
        self._pairs_in_kept_B = 0
        self.revision = 0  # of the catalogue, as far as the model knows it
        self._feed = FeatureFeed(library) if needs_features(method) else None
        self._folders: dict[str, int] = {}
        self._last_answered_step = 0
        self._named: set[int] = set()  # tags whose name the model has the meaning of

    @property
    def online(self) -> Array:
        """Whether each row is a photo that the last scan found."""
        photos = self.model.tagging.shape[0]
        return with_room(self._online, photos)[:photos]

    def fusion(self) -> Fusion:
        """The model, up to date, for what only the default method can do."""
        self.sync_tags()
        if not isinstance(self.model, Fusion):
            raise UsageError(f"Only the method “{AUTO}” can do this")
        return self.model

    def settle(self, limit: int | None = None) -> bool:
        """Solve at most so many columns of B. True if none is left."""
        settled = self.model.settle(limit)
        pairs = int(self.model.tagging.counts.sum())
        if (
            settled
            and isinstance(self.model, Fusion)
            and kept_correlations.is_due(self._pairs_in_kept_B, pairs)
        ):
            self._pairs_in_kept_B = pairs
            kept_correlations.keep(self._library.cache, self.model.views.tag_view)
        return settled

    def sync_tags(self) -> None:
        """Take in every decision and reading since the last call, whoever made it."""
        catalog, cache = self._library.catalog, self._library.cache
        with catalog.database.snapshot():
            revision = catalog.photos.revision
            if revision == self.revision:
                return
            changed = catalog.pairs.changed_since(self.revision)
            photos = catalog.photos.online(since=self.revision)
            new_names = catalog.vocabulary.names(after=len(self.names))
            answers = catalog.journal.answers(self._last_answered_step, REMEMBERED_ANSWERS)
            self.muted = catalog.vocabulary.muted()
        self.names |= new_names
        self.columns |= {name: tag for tag, name in new_names.items()}
        if self._feed:
            self._feed.notice(photos)
        rows = np.sort(np.array(changed.rows, np.int64))
        self._online = with_room(self._online, rows.max(initial=0) + 1)
        self._online[rows] = False
        self._online[[photo.id for photo in photos]] = True
        states = sparse.csr_array(
            (changed.states, (np.searchsorted(rows, changed.photos), changed.tags)),
            shape=(len(rows), len(self.names) + 1),
            dtype=np.int8,
        )
        if isinstance(self.model, Fusion):
            self.model.update(rows, states, [Answer(*answer[1:]) for answer in answers])
            self._last_answered_step = answers[-1][0] if answers else self._last_answered_step
            self._place_in_folders(self.model, photos)
            self.learn_names(list(new_names))
            if not self.revision and kept_correlations.recall(cache, self.model.views.tag_view):
                self._pairs_in_kept_B = int(self.model.tagging.counts.sum())
        else:
            self.model.update(rows, states)
        self.revision = revision

    def sync_features(self, still_indexing: bool = False) -> None:
        for _ in self.feature_steps(still_indexing):
            pass

    def feature_steps(self, still_indexing: bool) -> Iterator[None]:
        """Take in new features. The model may be asked, and tags synced, between two steps."""
        if parameters_of(self._library) != self._parameters:
            self._start()
        self.sync_tags()
        if not self._feed:
            return
        if self._feed.choose_sets():
            self._named.clear()
            if isinstance(self.model, Fusion):
                self.model.forget_features()
            else:
                self.model = model_for(self._method, self.model.tagging, self._parameters)
        for news in self._feed.news(growth=2 if still_indexing else 1.25):
            self.model.set_features(news.photos, news.features)
            if isinstance(self.model, Fusion):
                self.model.views.events.set_times(news.photos, news.taken)
                if news.for_names is not None:
                    self.model.views.names.set_photos(news.photos, news.for_names)
            yield
        self.learn_names(list(self.names))

    def circumstances(self, model: Fusion) -> Circumstances:
        sets = self._feed.sets if self._feed else ()
        return Circumstances(
            f"{sets} {model.views.names.is_ready} {self._parameters}",
            int(model.tagging.counts.sum()),
            int(model.views.index.described(model.tagging.shape[0]).sum()),
            self._library.catalog.journal.decisions(),
        )

    def learn_names(self, tags: Sequence[int]) -> None:
        """Hand the model what these tags' names mean, as far as the cache has it by now."""
        lacking = [self.names[tag] for tag in tags if tag not in self._named]
        if isinstance(self.model, Fusion) and lacking and self.reads_names:
            vectors = tag_names.cached_vectors(self._library, lacking)
            columns = [self.columns[name] for name in vectors]
            if columns:
                self.model.views.names.set_names(columns, list(vectors.values()))
                self._named.update(columns)

    @property
    def reads_names(self) -> bool:
        name = chosen(self._library)
        return FEATURE_SETS[name].reads_names and self._feed is not None and name in self._feed.sets

    def _place_in_folders(self, model: Fusion, photos: Sequence[Photo]) -> None:
        folders = self._folders
        numbers = [
            folders.setdefault(path.rpartition("/")[0], len(folders)) for _, path, _ in photos
        ]
        model.views.events.set_folders([photo.id for photo in photos], numbers)
