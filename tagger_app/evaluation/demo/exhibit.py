"""The photos of a demonstration, in memory. No catalogue is opened and no user's file written."""

import random
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tagger_app.completion.arrays import Array
from tagger_app.completion.projection import Projection
from tagger_app.domain.errors import FileError
from tagger_app.domain.progress import Progress, Report
from tagger_app.domain.storage import Source
from tagger_app.evaluation.demo.drawn_photos import DrawAndExtract, scene_tags
from tagger_app.imaging.extraction import Extracted, Wanted
from tagger_app.imaging.pool import ExtractionPool
from tagger_app.imaging.worker import Work
from tagger_app.library.walk import walk
from tagger_app.tagfiles import registry

# Few enough that a slider acts at once.
MOST_PHOTOS, MOST_TAGS = 1000, 300
_FEWEST_PHOTOS = 10


class Exhibit(NamedTuple):
    title: str
    files: list[str]
    thumbnails: list[bytes]
    features: Array
    tags: list[str]  # the commonest first
    truth: Array  # bool, photos by tags


def drawn(seed: int, report: Report) -> Exhibit:
    with tempfile.TemporaryDirectory(prefix="tagger-demo-") as folder:
        tags = scene_tags(seed)
        pictures = _extract(Path(folder), list(tags), DrawAndExtract(), "Drawing scenes", report)
    return _exhibit(f"{len(pictures)} scenes drawn by Tagger, not photographed", pictures, tags)


def from_folder(folder: Path, source: Source, seed: int, report: Report) -> Exhibit:
    """A sample of the photos with two tags or more, since one must stay while another is hidden."""
    if not folder.is_dir():
        raise FileError(str(folder), "no such folder")
    listing, _ = walk(folder.resolve(), report)
    store = registry.open_store(listing, registry.detect(listing, source))
    tags = {}
    for done, (photo, stored, *_) in enumerate(store.read(listing.photos, {})):
        report(Progress("Reading tags", done, len(listing.photos)))
        if photo and stored and len(stored.tags) > 1:
            tags[photo] = stored.tags
    files = random.Random(seed).sample(sorted(tags), min(len(tags), MOST_PHOTOS))
    pictures = _extract(listing.root, files, Wanted(), "Analysing photos", report)
    if len(pictures) < _FEWEST_PHOTOS:
        cause = f"the demonstration needs {_FEWEST_PHOTOS} photos with two tags or more each"
        raise FileError(str(folder), cause)
    title = f"{len(pictures):,} of the {len(listing.photos):,} photos in {listing.root.name}"
    return _exhibit(title, pictures, tags)


def _extract(
    root: Path, files: Sequence[str], work: Work, activity: str, report: Report
) -> dict[str, Extracted]:
    found: dict[str, Extracted] = {}
    jobs = enumerate(root / file for file in files)

    def tell() -> None:
        report(Progress(activity, len(found), len(files)))

    with ExtractionPool(work=work) as pool, closing(pool.extract(jobs, tell)) as results:
        for number, result in results:
            if isinstance(result, Extracted):
                found[files[number]] = result
            tell()
    return found


def _exhibit(
    title: str, pictures: Mapping[str, Extracted], tags: Mapping[str, Sequence[str]]
) -> Exhibit:
    from tagger_app.imaging.classic import FAMILY_SIZES

    files = sorted(pictures)
    counts = Counter(tag for file in files for tag in tags[file])
    names = [tag for tag, _ in counts.most_common(MOST_TAGS)]
    truth = np.array([np.isin(names, tags[file]) for file in files])
    raw = np.array([np.frombuffer(pictures[file].features["classic"], "<f2") for file in files])
    features = Projection.fit(raw, FAMILY_SIZES).transform(raw)
    return Exhibit(
        title, files, [pictures[file].thumbnail for file in files], features, names, truth
    )
