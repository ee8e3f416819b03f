"""Runs Tagger as a program of its own."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def command(*words, **options):
    words = [sys.executable, "-m", "tagger_app", *map(str, words)]
    return subprocess.run(words, capture_output=True, text=True, **options)
