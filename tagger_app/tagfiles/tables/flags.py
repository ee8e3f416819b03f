"""Cells that say yes or no."""

import unicodedata
from functools import lru_cache

_WORDS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


@lru_cache(maxsize=1024)
def number_in(cell: str) -> float | None:
    """The value of `1`, `1.0`, `1,0`, `1E0`, `100%` or `TRUE`. None for any other text."""
    text = unicodedata.normalize("NFKC", cell).strip().lower()
    try:
        return float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        return _WORDS.get(text)
