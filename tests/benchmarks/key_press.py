"""From a key press to refreshed suggestions on the screen, through the real window.

python -m tests.benchmarks.key_press FOLDER

The folder is only read; the answers go to a catalogue that is thrown away. The baseline is what a
tool without incremental updates does after each answer: fit B again, then score the photo.
"""

import os
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagger_app.gui.application import prepare
from tagger_app.gui.main_window import MainWindow
from tagger_app.library.suggester import Suggester

PRESSES = 300


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def wait_until_idle(session):
    quiet = 0
    while quiet < 5:
        pause(10)
        quiet = 0 if session.busy else quiet + 1


def milliseconds_until_shown(page, refreshes, key, modifier):
    refreshes.clear()
    start = time.perf_counter()
    QTest.keyClick(page.grid, key, modifier)
    while not refreshes:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    page.inspector.repaint()
    return 1000 * (time.perf_counter() - start)


def main(folder):
    application = QApplication([])
    prepare(application)
    window = MainWindow()
    window.open_folder(folder)
    window.show()
    workspace, rng = window.workspace, random.Random(0)
    page, session = workspace.photo_page, workspace.session
    refreshes = []
    page.review.suggested.connect(lambda: refreshes.append(True))
    timed = partial(milliseconds_until_shown, page, refreshes)
    wait_until_idle(session)

    plain, shift = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
    times = {"next photo": [], "accept": [], "reject": []}
    for _ in range(PRESSES):
        workspace.browser.selection.move_to(rng.randrange(len(session.photos) - 1))
        pause(40)
        times["next photo"].append(timed(Qt.Key.Key_Right, plain))
        if len(page.review.shortlist.offers) > 1:
            times["accept"].append(timed(Qt.Key.Key_1, plain))
            times["reject"].append(timed(Qt.Key.Key_2, shift))

    times["baseline: refit B"] = []
    for photo in rng.sample(session.photos, 5):
        start = time.perf_counter()
        fresh = Suggester(session.library, "dlsr-t")
        fresh.suggest([photo.id], 9, 0)
        times["baseline: refit B"].append(1000 * (time.perf_counter() - start))
    print(f"{len(session.photos):,} photos, {len(session.vocabulary):,} tags")
    for name, taken in times.items():
        median, slow = np.percentile(taken, [50, 95])
        print(f"{name:22} median {median:7.1f} ms   95th percentile {slow:7.1f} ms")
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["TAGGER_HOME"] = home
        main(Path(sys.argv[1]))
