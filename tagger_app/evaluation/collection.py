"""The tagged photos that experiments run on: a copy in memory, from a library or a bare table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from tagger_app.completion.arrays import Array
from tagger_app.completion.fusion import Fusion
from tagger_app.completion.parameters import DEFAULTS, DlsrParameters
from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.storage import Source
from tagger_app.domain.wording import counted
from tagger_app.evaluation.protocols import from_pairs
from tagger_app.evaluation.scoring import Hints
from tagger_app.library.follower import Follower
from tagger_app.library.library import Library
from tagger_app.library.methods import AUTO
from tagger_app.library.tuning import parameters_of
from tagger_app.tagfiles.tables.parse import read_rows

_TEST_SPLITS = ({"test", "testing"}, {"val", "valid", "validation"})  # the first that is there


@dataclass(frozen=True)
class Collection:
    """In a library, rows and columns are the ids of photos and tags, so some stay empty."""

    name: str
    truth: csr_array
    tags: Sequence[str]
    features: Array | None
    in_test_split: Array
    locked: Array
    parameters: DlsrParameters = DEFAULTS
    hints: Hints | None = None


def of_library(library: Library) -> Collection:
    """With the features that the cache has by now, and with unsaved edits."""
    catalog, follower = library.catalog, Follower(library, AUTO)
    follower.sync_features(still_indexing=False)
    assert isinstance(follower.model, Fusion)
    views = follower.model.views
    rows = np.arange(views.tagging.shape[0])
    online = np.flatnonzero(follower.online).tolist()
    # The model knows nothing of locked photos, which may be the test split.
    decided = catalog.pairs.of(online)
    tags = [decided[row].present if row in decided else [] for row in rows.tolist()]
    splits = [""] * len(rows)
    for photo, reading in catalog.readings.last(online).items():
        splits[photo] = _split(reading.columns)
    return Collection(
        library.root.name,
        _matrix(tags, follower.columns, views.tagging.shape[1]),
        [follower.names.get(column, "") for column in range(views.tagging.shape[1])],
        views.index.features_of(rows) if views.index.width else None,
        _test_split(splits),
        np.isin(rows, list(catalog.photos.locked())),
        parameters_of(library),
        Hints(views.events, views.names),
    )


def of_table(path: Path, source: Source, features_file: Path | None = None) -> Collection:
    """`features_file` has a row for each file that the table names, in the table's order."""
    rows = read_rows(path, source)
    names = sorted({tag for row in rows for tag in row.tags})
    columns = {name: column for column, name in enumerate(names)}
    return Collection(
        path.name,
        _matrix([row.tags for row in rows], columns, len(names)),
        names,
        _read_features(features_file, len(rows)) if features_file else None,
        _test_split([_split(row.columns) for row in rows]),
        np.zeros(len(rows), np.bool_),
    )


def _matrix(tags: Sequence[Sequence[str]], columns: Mapping[str, int], width: int) -> csr_array:
    # The window may have made a tag since the columns were numbered.
    pairs = [(row, columns[tag]) for row, own in enumerate(tags) for tag in {*own} & columns.keys()]
    photos, numbers = np.array(pairs, np.int64).reshape(-1, 2).T
    return from_pairs(photos, numbers, (len(tags), width))


def _split(columns: Mapping[str, str]) -> str:
    cells = (cell for title, cell in columns.items() if title.strip().lower() == "split")
    return next(cells, "").strip().lower()


def _test_split(splits: Sequence[str]) -> Array:
    chosen: set[str] = next((names for names in _TEST_SPLITS if names.intersection(splits)), set())
    return np.array([split in chosen for split in splits], np.bool_)


def _read_features(path: Path, photos: int) -> Array:
    try:
        with path.open("rb") as file:
            table = np.lib.format.read_array(file, allow_pickle=False)
    except OSError as error:
        raise FileError(str(path), cause_of(error)) from error
    except ValueError as error:
        raise FileError(str(path), f"not a .npy file of numbers ({error})") from error
    if table.ndim != 2 or len(table) != photos or not table.shape[1]:
        wanted = f"the table names {counted(photos, 'file')} and needs a row for each"
        raise FileError(str(path), f"its shape is {table.shape}, but {wanted}")
    if table.dtype.kind not in "biuf" or not np.isfinite(table).all():
        raise FileError(str(path), "it holds something other than finite numbers")
    table = table.astype(np.float64)
    lengths = np.linalg.norm(table, axis=1, keepdims=True)
    return np.asarray(table / np.where(lengths > 0, lengths, 1), np.float32)
