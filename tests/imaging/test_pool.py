import io
import itertools
import multiprocessing
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tagger_app.domain.errors import Cancelled, FileError
from tagger_app.imaging.classic import FAMILY_SIZES
from tagger_app.imaging.pool import BATCHES_IN_FLIGHT, LARGEST_BATCH, ExtractionPool
from tests.imaging.faults import Misbehaving


def test_extracts_real_files(tmp_path):
    paths = [tmp_path / name for name in ("large.jpg", "small.png", "missing.jpg")]
    Image.new("RGB", (1200, 600)).save(paths[0])
    Image.new("RGB", (30, 40)).save(paths[1])
    with ExtractionPool(2) as pool:
        results = dict(pool.extract(enumerate(paths)))
    assert [Image.open(io.BytesIO(results[n].thumbnail)).size for n in (0, 1)] == [
        (256, 128),
        (30, 40),
    ]
    assert (results[0].width, results[0].height) == (1200, 600)
    assert len(results[0].features["classic"]) == 2 * sum(FAMILY_SIZES)
    assert results[2].file == str(paths[2])


@pytest.mark.parametrize("fault", ["dies", "hangs", "raises"])
def test_a_fault_costs_one_photo(fault):
    names = [fault if n == 40 else str(n) for n in range(100)]
    with ExtractionPool(1, time_limit=0.5, work=Misbehaving()) as pool:
        results = list(pool.extract(enumerate(map(Path, names))))
    assert sorted(key for key, _ in results) == list(range(100))
    assert [key for key, result in results if isinstance(result, FileError)] == [40]
    assert all(result.thumbnail == b"%d" % key for key, result in results if key != 40)


def test_looks_only_a_little_ahead_and_leaves_no_process():
    keys = itertools.count()
    results = ExtractionPool(1, work=Misbehaving()).extract((key, Path("fine")) for key in keys)
    assert len(list(itertools.islice(results, 200))) == 200
    results.close()
    assert next(keys) <= 200 + BATCHES_IN_FLIGHT * LARGEST_BATCH
    assert not multiprocessing.active_children()


def test_can_be_cancelled_while_a_photo_hangs():
    seen = []

    def cancel_after_the_first():
        if seen:
            raise Cancelled

    jobs = enumerate([Path("fine"), Path("hangs")])
    with pytest.raises(Cancelled), ExtractionPool(1, work=Misbehaving()) as pool:
        for result in pool.extract(jobs, cancel_after_the_first):
            seen.append(result)
    assert not multiprocessing.active_children()


def test_workers_end_with_their_parent():
    script = """
import os, pathlib, sys
from tagger_app.imaging.pool import ExtractionPool
results = ExtractionPool(1).extract(enumerate([pathlib.Path("missing.jpg")]))
next(results)
print({"PIL", "numba"} & set(sys.modules), flush=True)
os._exit(0)
"""
    # A worker inherits the pipe, so this returns only when the worker is gone too.
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert run.stdout.strip() == b"set()"
