"""The entry point, and the only module that knows both the window and the commands."""

import multiprocessing
import sys
from pathlib import Path

from tagger_app.domain.storage import Source


def open_window(folder: Path | None, source: Source, demo_seed: int | None) -> int:
    from tagger_app.gui.application import run

    return run(folder, source, demo_seed)


def main() -> None:
    multiprocessing.freeze_support()
    # Not at the top: every worker process imports this module.
    from tagger_app.cli.app import run

    run(open_window)


def window() -> None:
    """For a desktop's launcher, which has no console to give. Takes a folder, or nothing."""
    multiprocessing.freeze_support()
    sys.exit(open_window(next(map(Path, sys.argv[1:]), None), Source(), None))


if __name__ == "__main__":
    main()
