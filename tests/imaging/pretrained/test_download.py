from concurrent.futures import ThreadPoolExecutor

import pytest
from huggingface_hub import constants, try_to_load_from_cache

from tagger_app.domain.errors import Cancelled, FileError, TaggerError
from tagger_app.domain.progress import unreported
from tagger_app.imaging.pretrained import published
from tagger_app.imaging.pretrained.models import WEIGHTS
from tests.imaging.pretrained.hub import CONTENT, SMALL, local_hub


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with local_hub(monkeypatch, tmp_path) as server:
        yield server


def obtained(report=unreported):
    return (published.obtain(SMALL, None, True, report) / WEIGHTS).read_bytes()


def test_downloads_once_to_where_the_hubs_library_looks(hub):
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(obtained, [unreported] * 2)) == [CONTENT] * 2
    assert obtained() == CONTENT
    assert hub.starts == [0]
    assert try_to_load_from_cache(SMALL.repository, WEIGHTS, revision=SMALL.revision)


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_goes_on_after_a_broken_connection(hub, honours_ranges):
    hub.breaks_after = 1_200_000
    with pytest.raises(TaggerError, match="Cannot download maker/small"):
        obtained()
    assert published.find(SMALL, None) is None
    hub.breaks_after, hub.honours_ranges = None, honours_ranges
    assert obtained() == CONTENT
    assert hub.starts == [0, 1_200_000]


def test_goes_on_after_being_cancelled(hub):
    def cancel(progress):
        if progress.done:
            raise Cancelled

    with pytest.raises(Cancelled):
        obtained(cancel)
    assert obtained() == CONTENT
    assert 1_000_000 <= hub.starts[1] < len(CONTENT)


def test_wrong_content_is_not_kept(hub):
    hub.content = CONTENT[::-1]
    with pytest.raises(TaggerError, match="not the published"):
        obtained()
    hub.content = CONTENT
    assert obtained() == CONTENT


def test_a_refusal_is_named(hub):
    hub.status = 403
    with pytest.raises(TaggerError, match="403 Forbidden"):
        obtained()


def test_offline_mode_is_honoured(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(TaggerError, match="--model-folder"):
        obtained()
    assert not hub.starts


def test_a_damaged_copy_in_the_cache_is_named(hub):
    obtained()
    (published.hub_folder(SMALL) / WEIGHTS).write_bytes(CONTENT[::-1])
    with pytest.raises(FileError, match=r"model\.safetensors: damaged"):
        obtained()
