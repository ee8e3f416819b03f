"""Replays the fuzzer's seeds, and every input with which it has found a fault."""

import pytest

from tests.fuzz.targets import FINDS, SEEDS, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_seeds(name):
    for seed in SEEDS[name]:
        TARGETS[name](seed)


@pytest.mark.parametrize("find", sorted(FINDS.iterdir()), ids=lambda find: find.name)
def test_finds(find):
    TARGETS[find.name.partition("-")[0]](find.read_bytes())
