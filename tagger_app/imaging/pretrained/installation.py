"""A model on this computer: its published files, and the graphs built from them once."""

import os
from dataclasses import dataclass
from pathlib import Path

from tagger_app.domain.errors import FileError, cause_of
from tagger_app.domain.file_lock import locked
from tagger_app.domain.progress import Report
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
        return self.home / f"{self.model.name}-{_RECIPE}"

    def is_built(self) -> bool:
        return all((self.folder / name).is_file() for name in self.model.built_files)

    def is_at_hand(self) -> bool:
        """Whether `build` can do without the network."""
        return self.is_built() or published.find(self.model, self.source) is not None

    def verify(self, report: Report) -> None:
        """Raises `FileError` unless `source` holds this very model."""
        if self.source:
            published.verify(self.model, self.source, report)

    def build(self, report: Report, may_download: bool = False) -> Path:
        """Return `folder`, having built what was missing. Raises `TaggerError`."""
        if self.is_built():
            return self.folder
        try:
            with locked(self.folder / "lock", "the model", report):
                if not self.is_built():
                    weights = published.obtain(self.model, self.source, may_download, report)
                    self._convert(weights, report)
        except OSError as error:
            raise FileError(str(error.filename or self.folder), cause_of(error)) from error
        return self.folder

    def _convert(self, weights: Path, report: Report) -> None:
        from tagger_app.imaging.pretrained.towers import converted

        unfinished = self.folder / "unfinished"
        for name, content in converted(self.model, weights, report):
            with unfinished.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(self.folder / name)
