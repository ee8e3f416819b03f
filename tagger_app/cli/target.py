"""The library that a command works on: FOLDER, and the options on where its tags are."""

import codecs
import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tagger_app.cli.console import progress_bar, warn
from tagger_app.domain.errors import UsageError
from tagger_app.domain.storage import Source
from tagger_app.domain.wording import counted

if TYPE_CHECKING:
    from tagger_app.library.library import Library
    from tagger_app.library.scan import Scan


def _remembered(purpose: str, metavar: str) -> Any:
    return typer.Option(help=f"{purpose} Remembered for this folder.", metavar=metavar)


@dataclass(frozen=True)
class Target:
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The folder with the photos.")]
    labels: Annotated[
        str | None, _remembered("Where the tags are kept.", "FILE|captions|keywords")
    ] = None
    column: Annotated[str | None, _remembered("The table's column of tags.", "TITLE")] = None
    separator: Annotated[str | None, _remembered("Between the tags in a cell.", "SIGN")] = None
    encoding: Annotated[str | None, _remembered("Of label files that aren't UTF-8.", "NAME")] = None

    def source(self) -> Source:
        from tagger_app.tagfiles.registry import source_named

        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError as error:
            raise UsageError(f"--encoding: {error}") from error
        named = source_named(self.labels, self.folder.resolve()) if self.labels else Source()
        return replace(named, column=self.column, separator=self.separator, encoding=self.encoding)

    @contextmanager
    def scanned(self) -> Iterator[tuple["Library", "Scan"]]:
        """The library, up to date with its folder."""
        from tagger_app.library.library import Library
        from tagger_app.library.scan import scan

        with Library(self.folder) as library:
            if library.restored:
                warn(library.restored)
            with progress_bar() as report:
                result = scan(library, self.source(), report)
            for warning in result.warnings:
                warn(warning)
            if not result.store.listing.photos:
                offline = library.catalog.photos.offline_count()
                kept = f"; {counted(offline, 'photo')} offline, with all decisions kept"
                warn(f"{self.folder}: no photos{kept if offline else ''}")
            yield library, result


def with_target_options(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of `Target` in place of the command's first parameter."""
    folder, *options = shared = list(inspect.signature(Target).parameters.values())
    _, *own = inspect.signature(command).parameters.values()

    @functools.wraps(command, assigned=("__name__", "__doc__"))
    def expanded(**values: Any) -> None:
        command(Target(*(values.pop(field.name) for field in shared)), **values)
        sys.stdout.flush()  # here, where Typer ends quietly if `head` has closed the pipe

    parameters = [folder, *own, *options]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    expanded.__dict__["__signature__"] = inspect.Signature(parameters)
    return expanded
