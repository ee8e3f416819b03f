"""Where Tagger keeps its own files. `TAGGER_HOME` puts them all under one folder."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """For what can't be made again: catalogues and settings."""
    home = os.environ.get("TAGGER_HOME")
    return Path(home) if home else platformdirs.user_data_path("tagger", appauthor=False)


def cache_folder() -> Path:
    """For what may be deleted at any time."""
    home = os.environ.get("TAGGER_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("tagger", appauthor=False)
