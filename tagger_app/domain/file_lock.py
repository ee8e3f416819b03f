"""Lets one process at a time work on something."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tagger_app.domain.progress import Progress, Report


@contextmanager
def locked(path: Path, what: str, report: Report) -> Iterator[None]:
    """Hold the lock file `path`. The wait for it is reported, and so can be cancelled."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path)
    while True:
        with suppress(Timeout):
            lock.acquire(timeout=0.2)
            break
        report(Progress(f"Waiting for another Tagger to finish with {what}", 0, None))
    try:
        yield
    finally:
        lock.release()
