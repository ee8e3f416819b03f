"""Extraction on every core, in processes, so that a decoder's crash costs one photo."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from pathlib import Path
from typing import Self

from tagger_app.domain.cores import available_cores
from tagger_app.domain.errors import FileError, TaggerError
from tagger_app.imaging import worker
from tagger_app.imaging.extraction import Extracted, Wanted

Job = tuple[int, Path]
Result = tuple[int, Extracted | FileError]

TIME_LIMIT = 60.0  # seconds for one photo
LARGEST_BATCH = 16
BATCHES_IN_FLIGHT = 2  # for each process: one at work, and one waiting so that it never idles
_BATCH_SECONDS = 0.04
_WAIT_SECONDS = 0.1


class ExtractionPool:
    """Processes start when there is work for them and end with it. Use from one thread."""

    def __init__(
        self,
        workers: int | None = None,
        time_limit: float = TIME_LIMIT,
        work: worker.Work | None = None,
    ) -> None:
        work = work or Wanted()
        self._lanes = [_Lane(work, time_limit) for _ in range(workers or available_cores())]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def extract(
        self, jobs: Iterator[Job], while_waiting: Callable[[], None] = lambda: None
    ) -> Generator[Result, None, None]:
        """Yield one result for each job, in any order, taking jobs only shortly before their turn.

        `while_waiting` is called ten times a second while no result comes, and may raise to stop.
        Raises `TaggerError` if a process cannot start, which is no photo's fault.
        """
        try:
            while True:
                for _ in range(BATCHES_IN_FLIGHT):
                    for lane in self._lanes:
                        lane.take_batch(jobs)
                running = [lane.batches[0][1] for lane in self._lanes if lane.batches]
                if not running:
                    return
                if not wait(running, _WAIT_SECONDS, FIRST_COMPLETED).done:
                    while_waiting()
                for lane in self._lanes:
                    yield from lane.collect()
        finally:
            self._stop()

    def _stop(self) -> None:
        for lane in self._lanes:
            lane.stop()


class _Lane:
    """One process with an executor of its own, so that its death can be traced to one batch."""

    def __init__(self, work: worker.Work, time_limit: float) -> None:
        self.batches: deque[tuple[list[Job], Future[worker.Finished]]] = deque()
        self._work = work
        self._time_limit = time_limit
        self._retries: deque[Job] = deque()
        self._batch_size = 1
        self._process: _Process | None = None

    def take_batch(self, jobs: Iterator[Job]) -> None:
        if len(self.batches) == BATCHES_IN_FLIGHT:
            return
        batch = [self._retries.popleft()] if self._retries else list(islice(jobs, self._batch_size))
        if batch:
            self._process = self._process or _Process(self._work)
            paths = [path for _, path in batch]
            self.batches.append((batch, self._process.run(self._work, paths, self._time_limit)))

    def collect(self) -> list[Result]:
        """The results of the oldest batch, if it has ended."""
        if not (self._process and self.batches and self.batches[0][1].done()):
            return []
        batch, future = self.batches.popleft()
        if error := self._process.prepared.exception():
            raise TaggerError(f"Cannot start a process to read pictures: {error}")
        try:
            results, seconds = future.result()
        except BrokenProcessPool:
            return self._recover(batch)
        fitting = int(len(batch) * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * len(batch), LARGEST_BATCH))
        return [(key, result) for (key, _), result in zip(batch, results, strict=True)]

    def stop(self) -> None:
        if self._process:
            self._process.kill()
        self._process = None
        self.batches.clear()
        self._retries.clear()

    def _recover(self, batch: list[Job]) -> list[Result]:
        """Retry the lost photos one by one. Only a photo that was alone at work is blamed."""
        waiting = [job for jobs, _ in self.batches for job in jobs] + list(self._retries)
        self.stop()
        if len(batch) > 1:
            self._retries.extend(batch + waiting)
            return []
        self._retries.extend(waiting)
        [(key, path)] = batch
        cause = f"reading the picture crashed or took more than {self._time_limit:g} seconds"
        return [(key, FileError(str(path), cause))]


class _Process:
    """An executor of one worker that can be killed, which `concurrent.futures` does not offer."""

    def __init__(self, work: worker.Work) -> None:
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self.prepared = self._executor.submit(worker.prepare, work)
        [self._child] = self._executor._processes.values()
        # While this process holds the writing end too, a worker that dies halfway through sending
        # a result leaves the executor waiting for the rest for ever.
        self._executor._result_queue._writer.close()  # type: ignore[attr-defined]

    def run(
        self, work: worker.Work, paths: list[Path], time_limit: float
    ) -> Future[worker.Finished]:
        try:
            return self._executor.submit(worker.run_batch, work, paths, time_limit)
        except BrokenProcessPool as error:
            failed: Future[worker.Finished] = Future()
            failed.set_exception(error)
            return failed

    def kill(self) -> None:
        self._child.kill()
        self._executor.shutdown()
