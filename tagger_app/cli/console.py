"""Standard error: warnings and progress."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from tagger_app.domain.progress import Pace, Progress, Report, unreported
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

    columns = bars.BarColumn(20), bars.TextColumn("{task.description}", markup=False)
    console, pace = Console(stderr=True), Pace()
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None, visible=False)

        def report(progress: Progress) -> None:
            text = pace.describe(progress, time.monotonic())
            share = progress.done / progress.total if progress.total else 0
            bar.update(task, description=text, completed=share, total=1, visible=True)

        yield report
