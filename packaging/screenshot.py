"""Takes the README's screenshot, of the window on drawn scenes with some of their tags hidden.

.venv/bin/python packaging/screenshot.py
"""

import csv
import os
import random
import tempfile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from tagger_app.evaluation.demo.drawing import draw
from tagger_app.evaluation.demo.drawn_photos import scene_tags
from tagger_app.evaluation.demo.scenes import invent
from tagger_app.gui import preferences
from tagger_app.gui.application import prepare
from tagger_app.gui.main_window import MainWindow
from tagger_app.gui.workspace import Workspace

TARGET = Path(__file__).parents[1] / "docs" / "screenshot.png"
PHOTO_SHOWN = 5


def draw_library(folder: Path) -> None:
    rng = random.Random(0)
    with (folder / "tags.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "tags"])
        for number, (name, tags) in enumerate(scene_tags(0).items()):
            path = folder / str(2021 + number // 100) / name
            path.parent.mkdir(exist_ok=True)
            draw(invent(path.stem)).save(path, quality=95, subsampling=0)
            kept = [tag for tag in tags if rng.random() < 0.7]
            table.writerow([path.relative_to(folder).as_posix(), ";".join(kept)])


def wait_for(workspace: Workspace) -> None:
    quiet = 0
    while quiet < 10:
        loop = QEventLoop()
        QTimer.singleShot(20, loop.quit)
        loop.exec()
        quiet = 0 if workspace.session.busy else quiet + 1


def main(scratch: Path) -> None:
    os.environ |= {"TAGGER_HOME": str(scratch / "home"), "QT_QPA_PLATFORM": "offscreen"}
    folder = scratch / "Drawn scenes"
    folder.mkdir()
    draw_library(folder)
    preferences.remember("theme", "dark")
    preferences.remember("models offered", True)
    prepare(QApplication([]))
    window = MainWindow()
    window.open_folder(folder)
    window.resize(1280, 760)
    window.show()
    assert window.workspace
    wait_for(window.workspace)
    window.workspace.browser.selection.move_to(PHOTO_SHOWN)
    wait_for(window.workspace)
    window.commands["why"].trigger()
    wait_for(window.workspace)
    window.grab().save(str(TARGET))
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
