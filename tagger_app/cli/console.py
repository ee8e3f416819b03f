"""Standard error: warnings and progress."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tagger_app.domain.progress import Progress, Report, unreported
from tagger_app.domain.wording import printable


def warn(message: object) -> None:
    for line in str(message).split("\n"):
        print(printable(line), file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Report]:
    """Shown in a terminal only, and gone when the work is done."""
    if not sys.stderr.isatty():
        yield unreported
        return

    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
    )
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:

        def report(progress: Progress) -> None:
            if bar.tasks and bar.tasks[0].description != progress.activity:
                bar.remove_task(bar.tasks[0].id)
            if not bar.tasks:
                bar.add_task(progress.activity, total=progress.total)
            bar.update(bar.tasks[0].id, completed=progress.done)

        yield report
