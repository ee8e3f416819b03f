import pytest

from tests.cli.runner import Runner


@pytest.fixture
def tagger(capsys):
    return Runner(capsys)
