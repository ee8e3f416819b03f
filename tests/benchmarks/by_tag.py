"""A simulated reviewer works by tag, in the real window, until half the hidden tags are found.

python -m tests.benchmarks.by_tag FOLDER FEATURES [SEED]

FOLDER has a tags.csv; 40% of its tags are hidden, and the photos get names that tell nothing. The
reviewer answers from the hidden tags, and goes to the next tag when a page has few left to find.
Every click and key counts. The baseline is typing each found tag: its letters, and Enter.
"""

import csv
import os
import random
import shutil
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagger_app.gui.application import prepare
from tagger_app.gui.main_window import MainWindow
from tagger_app.library import feature_sets, indexing
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.benchmarks.grow import read_rows
from tests.benchmarks.stopwatch import pause, wait

WORTH_ANOTHER_PAGE = 0.4  # share of right ones on the last page


def lay_out(source, folder, rng):
    """Returns each copy's hidden tags."""
    rows = [(file, tags) for file, tags in read_rows(source / "tags.csv") if len(tags) > 1]
    rng.shuffle(rows)
    hidden = {}
    folder.mkdir()
    with (folder / "tags.csv").open("w", encoding="utf-8", newline="") as table:
        writer = csv.writer(table)
        writer.writerow(["file", "tags"])
        for number, (file, tags) in enumerate(rows):
            name = f"{number:06}.jpg"
            shutil.copyfile(source / file, folder / name)
            count = min(max(int(0.4 * len(tags) + rng.random()), 1), len(tags) - 1)
            hidden[name] = set(rng.sample(sorted(tags), count))
            writer.writerow([name, ";".join(tag for tag in tags if tag not in hidden[name])])
    return hidden


def review(window, hidden):
    page, commands = window.workspace.tag_page, window.commands
    state, total = page.review, sum(map(len, hidden.values()))
    actions = found = typing = 0

    def act(gesture):
        nonlocal actions
        actions += 1
        gesture()

    act(commands["by_tag"].trigger)
    while 2 * found < total:
        wait(lambda: not state.loading)
        pause(0.15)
        seen = [
            (row, photo)
            for row, photo in enumerate(state.selection.photos)
            if photo.id in state.seen
        ]
        right = {photo.id for _, photo in seen if state.tag in hidden[photo.path]}
        if right:
            for row, photo in seen:
                if (photo.id in state.ticked) != (photo.id in right):
                    point = page.grid.cell_rect(row).center()
                    act(
                        lambda at=point: QTest.mouseClick(
                            page.grid.viewport(), Qt.MouseButton.LeftButton, pos=at
                        )
                    )
            found, typing = found + len(right), typing + len(right) * (len(state.tag) + 1)
            act(commands["commit"].trigger)
        if len(right) <= WORTH_ANOTHER_PAGE * len(seen):
            wait(lambda: not state.loading)
            act(commands["next_tag"].trigger)
    print(
        f"{found:,} of {total:,} hidden tags for {actions:,} actions: {actions / found:.2f} a tag"
    )
    print(f"baseline: typing them takes {typing / found:.2f} keys a tag")


def main(source, features, seed="0"):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.setdefault("TAGGER_HOME", scratch)
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        folder = Path(scratch, "photos")
        hidden = lay_out(Path(source), folder, random.Random(int(seed)))
        with Library(folder) as library:
            feature_sets.choose(library, features)
            scan(library)
            indexing.index(library)
        prepare(QApplication([]))
        window = MainWindow()
        window.open_folder(folder)
        window.resize(1280, 720)
        window.show()
        health, session = window.workspace.context.health, window.workspace.session
        wait(lambda: any(tag.precision for tag in health.tags.values()) and not session.busy)
        review(window, hidden)
        window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
