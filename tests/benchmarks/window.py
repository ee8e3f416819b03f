"""Every gesture through the real window, first while it indexes and then after a restart.

python -m tests.benchmarks.window LIBRARY [HOME]

The library is only read. With a HOME that has its index, only the second part runs, on a copy of
the catalogue. The baseline is what a tool without incremental updates does after an answer.
"""

import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tagger_app.domain.records import Doubt
from tagger_app.gui.application import prepare
from tagger_app.gui.main_window import MainWindow
from tagger_app.library.live.browser import Order, View
from tests.benchmarks.stopwatch import Stopwatch, pause, wait

PRESSES = 60
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


class Bench:
    def __init__(self, library):
        self.window, self.watch, self.rng = MainWindow(), Stopwatch(), random.Random(0)
        self.window.open_folder(library)
        self.window.show()
        self.workspace = self.window.workspace
        self.session, self.browser = self.workspace.session, self.workspace.browser
        self.page = self.workspace.photo_page
        wait(lambda: self.page.grid.isVisible() and self.browser.selection.photos)
        QApplication.processEvents()

    def until(self, event, name, gesture, rest=0.1):
        heard = []
        event.connect(listener := lambda *_: heard.append(True))
        self.watch.time(name, gesture, lambda: heard, rest)
        event.disconnect(listener)

    def browse(self):
        bar, tags = self.page.grid.verticalScrollBar(), list(self.session.vocabulary)
        commands, review = self.window.commands, self.workspace.tag_page.review
        for _ in range(20):
            place = self.rng.randrange(bar.maximum())
            self.watch.time("scroll anywhere", lambda at=place: bar.setValue(at), lambda: True)
        for _ in range(3):
            one, two = (f'"{tag}"' for tag in self.rng.sample(tags[:30], 2))
            for query in (one, f"{one} -{two}", "tags:<3", "path:01", "s*", ""):
                self.until(
                    self.browser.changed, "search", lambda q=query: self.browser.show(View(query=q))
                )
            self.watch.time("select all", commands["select_all"].trigger, lambda: True, rest=0.5)
            commands["select_none"].trigger()
        commands["by_tag"].trigger()
        for doubt in Doubt:
            for tag in self.rng.sample(tags[:200], 10):
                self.watch.time(
                    f"open a tag's review, {doubt}",
                    lambda t=tag, d=doubt: review.open(t, d),
                    lambda: review.selection.photos or not review.loading,
                    rest=0,
                )
                self.watch.time(
                    f"  then its scores, {doubt}", tuple, lambda: not review.loading, rest=0.5
                )
        review.open("", Doubt.MISSING)
        for page in ("vocabulary", "queue", "photos"):
            self.watch.time("change the page", commands[page].trigger, lambda: True, rest=0.5)

    def use_the_rest(self):
        commands, queue = self.window.commands, self.workspace.queue_page.queue
        for order in (*Order, *Order, Order.NAME):
            self.until(
                self.browser.changed, "sort", lambda o=order: self.browser.show(View(order=o))
            )
        for photo in self.rng.sample(self.session.photos, 10):
            self.until(
                self.browser.changed,
                "find similar",
                lambda p=photo: self.browser.show(View(like=p)),
            )
        self.until(self.browser.changed, "show all again", lambda: self.browser.show(View()))
        outlook = self.session.adviser.outlook
        wait(lambda: outlook.unseen(Doubt.MISSING) <= max(outlook.photos - 2000, 0))
        commands["queue"].trigger()
        wait(lambda: queue.question)
        for _ in range(30):
            self.watch.time("queue: answer", lambda: queue.answer(True), lambda: queue.question)
        commands["photos"].trigger()

    def press_keys(self):
        def press(name, key, modifier=PLAIN):
            self.until(
                self.page.review.suggested,
                name,
                lambda: QTest.keyClick(self.page.grid, key, modifier),
            )

        for _ in range(PRESSES):
            self.browser.selection.move_to(self.rng.randrange(len(self.session.photos) - 1))
            pause(0.1)
            press("key: next photo", Qt.Key.Key_Right)
            if len(self.page.review.shortlist.offers) > 1:
                press("key: accept", Qt.Key.Key_1)
                press("key: reject", Qt.Key.Key_2, SHIFT)

    def tag_many(self):
        count, changed = min(len(self.session.photos) // 2, 50_000), self.session.tags_changed
        self.browser.selection.move_to(0)
        self.browser.selection.move_to(count - 1, extend=True)
        for tag in ("first", "second", "third"):
            self.until(
                changed, f"tag {count:,} photos", lambda t=tag: self.page.review.add([t]), rest=3
            )
            self.until(changed, "undo that", self.window.commands["undo"].trigger, rest=3)

    def refit(self):
        from tagger_app.library.suggester import Suggester

        start = time.perf_counter()
        Suggester(self.session.library, "dlsr-t").suggest([self.session.photos[0].id], 9, 0)
        print(
            f"baseline: fit B again and score a photo {1000 * (time.perf_counter() - start):9.0f}"
        )


def first_opening(library, started):
    bench = Bench(library)
    print(f"first opening: the grid after {time.time() - started:.2f} s")
    wait(lambda: bench.session.folder.last_scan)
    print(f"  all tags read, and all photos fingerprinted, after {time.time() - started:.2f} s")
    pause(5)  # for the lists to catch up
    bench.browse()
    still = "while indexing" if bench.session.folder.indexing.progress else "indexing ended midway"
    bench.watch.report(still)
    wait(lambda: not bench.session.folder.indexing.progress)
    print(f"  all analysed after {time.time() - started:.1f} s")
    return bench


def glance(library, started):
    bench = Bench(library)
    print(f"reopening: the grid after {time.time() - started:.2f} s")
    return bench


def reopening(library, started):
    bench = glance(library, started)
    wait(lambda: bench.page.review.shortlist.loaded)
    print(f"  the first suggestions after {time.time() - started:.2f} s")
    wait(lambda: any(tag.precision for tag in bench.workspace.context.health.tags.values()))
    print(f"  all features and the trained model after {time.time() - started:.2f} s")
    for part in (bench.press_keys, bench.browse, bench.use_the_rest, bench.tag_many):
        part()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        bench.watch.report(f"indexed; peak memory so far {peak:.0f} MB")
    bench.refit()
    return bench


def main(library, indexed_home=None):
    with tempfile.TemporaryDirectory() as home:
        if indexed_home:
            shutil.copytree(Path(indexed_home, "libraries"), Path(home, "libraries"))
            Path(home, "cache").symlink_to(Path(indexed_home, "cache").absolute())
        environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ, "TAGGER_HOME": home}
        for part in ["first_opening"] * (not indexed_home) + ["glance"] * 4 + ["reopening"]:
            # A process of its own, so that starting Python counts.
            command = [
                sys.executable,
                "-m",
                __spec__.name,
                "--part",
                part,
                library,
                str(time.time()),
            ]
            subprocess.run(command, env=environment, check=True)


if __name__ == "__main__":
    if sys.argv[1] == "--part":
        prepare(QApplication([]))
        sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))  # or it hangs
        globals()[sys.argv[2]](Path(sys.argv[3]), float(sys.argv[4])).window.close()
    else:
        main(*sys.argv[1:])
