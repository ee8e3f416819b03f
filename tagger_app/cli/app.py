"""Puts the commands together. They import what is slow only when they run."""

import gc
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from tagger_app.cli import (
    accept,
    edit,
    evaluate,
    export,
    history,
    importing,
    index,
    save,
    suggest,
    suspects,
    tags,
    vocabulary,
)
from tagger_app.cli.console import warn
from tagger_app.cli.target import Target, with_target_options
from tagger_app.domain.errors import DamagedError, TaggerError, UsageError
from tagger_app.domain.storage import Source

OpenWindow = Callable[[Path | None, Source, int | None], int]  # the number is a demo's seed

_COMMANDS: list[Callable[..., None]] = [
    index.index,
    tags.tags,
    suggest.suggest,
    suspects.suspects,
    accept.accept,
    edit.add,
    edit.remove,
    edit.reject,
    vocabulary.rename,
    vocabulary.lock,
    history.undo,
    history.redo,
    save.save,
    export.export,
    importing.import_,
    evaluate.evaluate,
]
_HELP = """Suggests the tags that your photos are missing, in your own vocabulary.

`tagger FOLDER` opens the window. Nothing is written into a folder until you save.
"""


def run(open_window: OpenWindow, arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 0 done, 1 failed, 2 wrong usage."""
    gc.set_threshold(50_000, 20, 20)  # records come by the hundred thousand, and form no cycles
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    def gui(target: Target) -> None:
        """Open the window."""
        raise typer.Exit(open_window(target.folder, target.source(), None))

    def demo(
        folder: Annotated[Path | None, typer.Argument(help="Default: drawn scenes.")] = None,
        seed: Annotated[int, typer.Option(min=0, help="Of the scenes, and of what is hidden.")] = 0,
        labels: Annotated[str | None, typer.Option(help="Where the tags are kept.")] = None,
    ) -> None:
        """Open the demonstration, which changes no file and no catalogue."""
        source = Target(folder, labels).source() if folder else Source()
        raise typer.Exit(open_window(folder, source, seed))

    app = typer.Typer(
        help=_HELP,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    commands = {command.__name__.rstrip("_"): command for command in (gui, *_COMMANDS)}
    for name, command in commands.items():
        app.command(name)(with_target_options(command))
    app.command()(demo)

    words = list(sys.argv[1:] if arguments is None else arguments)
    if words == ["--version"]:
        from importlib.metadata import version

        print("Tagger", version("tagger-app"))
        sys.exit(0)
    if words in ([], ["gui"]):
        sys.exit(open_window(None, Source(), None))
    if _means_window(words[0], [*commands, "demo", "-h", "--help"]):
        words.insert(0, "gui")
    try:
        try:
            app(words, prog_name="tagger")
        except DamagedError as error:
            from tagger_app.catalog.home import cache_folder

            if not Path(error.file).is_relative_to(cache_folder()):
                raise
            warn("The cache was damaged, and is made again.")
            # No command reads the cache after it has changed anything.
            app(words, prog_name="tagger")
    except TaggerError as error:
        warn(f"tagger: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        from tagger_app.library.error_log import record

        warn(f"tagger: {record(error)}")
        sys.exit(1)


def _means_window(first: str, commands: Sequence[str]) -> bool:
    """A first word that is neither a command nor a path is more likely a mistyped command."""
    return first not in commands and (not first.isalpha() or Path(first).exists())
