import pytest

from tests.tagfiles.keywords.photos import Folder


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)
