"""What runs inside an extraction process."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.imaging.extraction import Extracted

_STDERR = 2


class Work(Protocol):
    def warm_up(self) -> None: ...

    def extract(self, path: Path) -> Extracted: ...


class Finished(NamedTuple):
    results: list[Extracted | FileError]
    seconds: float


def prepare(work: Work) -> None:
    """Make this process a quiet background worker that ends with its parent."""
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _lower_priority()
    # LibRaw and libtiff print their complaints, which reach the user as errors anyway.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STDERR)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # saves starting threads that would never be used
    work.warm_up()
    threadpool_limits(1)


def run_batch(work: Work, paths: Sequence[Path], time_limit: float) -> Finished:
    """One result for each path. The process exits if a photo takes longer than the limit."""
    start = time.perf_counter()
    results: list[Extracted | FileError] = []
    for path in paths:
        # This watchdog needs no GIL, so it also ends a decoder that hangs while holding it.
        faulthandler.dump_traceback_later(time_limit, exit=True, file=_STDERR)
        try:
            results.append(work.extract(path))
        except Exception as error:
            results.append(FileError(str(path), cause_of(error)))
    faulthandler.cancel_dump_traceback_later()
    return Finished(results, time.perf_counter() - start)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
