"""A model on this computer: its published files, and the graphs built from them once."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.progress import Progress, Report
from tagger_app.imaging.pretrained import published
from tagger_app.imaging.pretrained.models import Model

# Raise it when the graphs change, and the cache's version too if the vectors change with them.
_RECIPE = 1


@dataclass(frozen=True)
class Installation:
    model: Model
    home: Path  # holds the built form of every model
    source: Path | None = None  # a folder with the published files, in place of the Hub's cache

    @property
    def folder(self) -> Path:
        """Of the built model. It exists only when it is complete."""
        return self.home / f"{self.model.name}-{_RECIPE}"

    def is_at_hand(self) -> bool:
        """Whether `build` can do without the network."""
        return self.folder.is_dir() or published.find(self.model, self.source) is not None

    def verify(self, report: Report) -> None:
        """Raises `FileError` unless `source` holds this very model."""
        if self.source:
            published.verify(self.model, self.source, report)

    def build(self, report: Report, may_download: bool = False) -> Path:
        """Return `folder`, having built it if it was missing. Raises `TaggerError`."""
        if self.folder.is_dir():
            return self.folder
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.folder.with_suffix(".lock"))
            while not lock.is_locked:
                with suppress(Timeout):
                    lock.acquire(timeout=0.2)
                report(Progress("Waiting for another Tagger to prepare the model", 0, None))
            try:
                if not self.folder.is_dir():
                    self._convert(
                        published.obtain(self.model, self.source, may_download, report), report
                    )
            finally:
                lock.release()
        except OSError as error:
            raise FileError(str(error.filename or self.folder), cause_of(error)) from error
        return self.folder

    def _convert(self, source: Path, report: Report) -> None:
        from tagger_app.imaging.pretrained.conversion import convert

        unfinished = self.folder.with_suffix(".unfinished")
        unfinished.mkdir(exist_ok=True)
        try:
            convert(self.model, source, unfinished, report)
            unfinished.rename(self.folder)
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
