"""Fuzzes one of our parsers with atheris, which has to be installed first.

python -m tests.fuzz.run TARGET SECONDS

An input that fails is saved in `finds`, from where the tests replay it.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tagger_app"]):
    from tests.fuzz.targets import FINDS, SEEDS, TARGETS

if __name__ == "__main__":
    name, seconds = sys.argv[1:]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[name]):
            Path(corpus, str(number)).write_bytes(seed)
        options = [f"-max_total_time={seconds}", "-timeout=5", f"-artifact_prefix={FINDS}/{name}-"]
        atheris.Setup([sys.argv[0], corpus, *options], TARGETS[name])
        atheris.Fuzz()
