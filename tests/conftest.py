import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.collection import themed

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def tagger_home(tmp_path_factory, monkeypatch):
    """No test sees the catalogues of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TAGGER_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real photo collections in ../shared/data")
    return folder


@pytest.fixture
def photos(tmp_path):
    return themed(tmp_path / "photos")
