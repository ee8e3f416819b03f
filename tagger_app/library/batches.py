"""Cuts a stream of results into transactions."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int, seconds: float = 0.5) -> Iterator[list[T]]:
    """Lists of at most `size` items. When items come slowly, a list closes after `seconds`."""
    batch: list[T] = []
    deadline = time.monotonic() + seconds
    for item in items:
        batch.append(item)
        if len(batch) >= size or time.monotonic() > deadline:
            yield batch
            batch = []
            deadline = time.monotonic() + seconds
    if batch:
        yield batch
