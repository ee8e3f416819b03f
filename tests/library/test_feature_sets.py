import shutil

import numpy as np
import pytest

from tagger_app.catalog.home import cache_folder
from tagger_app.domain.errors import Cancelled, FileError, TaggerError
from tagger_app.domain.progress import unreported
from tagger_app.domain.storage import Source
from tagger_app.imaging.pretrained import published
from tagger_app.imaging.pretrained.models import DINOV2, IMAGE_TOWER, WEIGHTS
from tagger_app.library import feature_sets, tag_names
from tagger_app.library.indexing import index, undecodable
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import draw_photo, write_table
from tests.imaging.pretrained.built import install
from tests.imaging.pretrained.hub import local_hub
from tests.imaging.pretrained.reference import house


@pytest.fixture
def library(tmp_path):
    folder = tmp_path / "photos"
    draw_photo(folder / "spots.jpg", (200, 30, 30))
    house().save(folder / "house.jpg")
    write_table(folder, {"house.jpg": ["Buildings|small_house"], "spots.jpg": ["red circles"]})
    with Library(folder) as library:
        scan(library, Source(), unreported)
        yield library


@pytest.fixture
def weights():
    return published.obtain(DINOV2, None, True, unreported)


@pytest.fixture
def hub(weights, monkeypatch, tmp_path):
    """An empty Hugging Face cache, and a Hub that is out of order."""
    with local_hub(monkeypatch, tmp_path / "hub") as server:
        server.status = 503
        yield server


def activities(library):
    seen = []
    index(library, lambda progress: seen.append(progress.activity))
    return list(dict.fromkeys(seen))


def test_a_failed_download_leaves_the_choice_as_it_was(library, hub):
    assert not feature_sets.is_downloaded(library, "dinov2")
    with pytest.raises(TaggerError, match="503"):
        feature_sets.choose(library, "dinov2")
    assert feature_sets.in_use(library) == ("classic",)


def test_a_named_folder_is_remembered_and_needs_no_network(library, weights, hub):
    feature_sets.choose(library, "dinov2", model_folder=weights)
    shutil.rmtree(cache_folder() / "models")
    assert feature_sets.is_downloaded(library, "dinov2")
    assert index(library) == 2
    assert feature_sets.in_use(library) == ("classic", "dinov2")
    assert len(library.cache.described("dinov2")) == 2
    assert not hub.starts


def test_a_folder_with_other_weights_is_refused(library, hub, tmp_path):
    with pytest.raises(FileError, match="No such file"):
        feature_sets.choose(library, "dinov2", model_folder=tmp_path)
    (tmp_path / WEIGHTS).write_text("version https://git-lfs.github.com/spec/v1")
    with pytest.raises(FileError, match="not the file that facebook/dinov2-small publishes"):
        feature_sets.choose(library, "dinov2", model_folder=tmp_path)
    assert not hub.starts


def test_a_cancelled_build_leaves_no_model(library, weights):
    def cancel(progress):
        if progress.activity == "Preparing the model" and progress.done > 50:
            raise Cancelled

    with pytest.raises(Cancelled):
        feature_sets.choose(library, "dinov2", cancel)
    assert not feature_sets.installation(library, "dinov2").is_built()
    assert feature_sets.chosen(library) == "classic"


def test_a_model_that_is_gone_is_not_downloaded_unasked(library, hub):
    library.catalog.settings.set("features", "dinov2")
    with pytest.raises(TaggerError, match="--features dinov2"):
        index(library)
    assert len(library.cache.described("classic")) == 2
    assert not hub.starts


def test_a_damaged_graph_is_no_photos_fault(library):
    folder = feature_sets.installation(library, "dinov2").folder
    folder.mkdir(parents=True)
    (folder / IMAGE_TOWER).write_bytes(b"damaged")
    feature_sets.choose(library, "dinov2")
    with pytest.raises(TaggerError, match=r"image\.onnx: delete this file"):
        index(library)
    assert not undecodable(library)


def test_a_quick_model_shares_the_thumbnails_decode(library, tmp_path_factory):
    install("dinov2", tmp_path_factory)
    feature_sets.choose(library, "dinov2")
    assert activities(library) == ["Analysing photos"]
    assert library.cache.described("dinov2") == library.cache.described("classic")
    assert tag_names.cached_vectors(library, ["red circles"]) == {}


def test_a_slow_model_follows_and_its_names_find_their_photos(library, tmp_path_factory):
    install("siglip", tmp_path_factory)
    feature_sets.choose(library, "siglip")
    assert activities(library) == [
        "Analysing photos",
        "Reading the tags' names",
        "Recognising what the photos show",
    ]
    assert activities(library) == []

    tags = ["Buildings|small_house", "red circles"]
    names = tag_names.cached_vectors(library, [*tags, "unread"])
    assert list(names) == tags
    assert np.linalg.norm(names["red circles"]) == pytest.approx(1)
    photos = library.photos_named(["house.jpg", "spots.jpg"])
    stored = library.cache.features("siglip", [photo.picture for photo in photos])
    for photo, tag in zip(photos, tags, strict=True):
        vector = np.frombuffer(stored[photo.picture], "<f2")
        assert max(tags, key=lambda name: names[name] @ vector) == tag
        assert library.cache.thumbnail(photo.picture)
