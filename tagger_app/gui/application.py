"""Starts Qt and a window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget

from tagger_app.domain.storage import Source
from tagger_app.gui import mishaps, theme
from tagger_app.gui.icons import application_icon

_MOST_COLLECTED = 30_000
_KILOBYTES_OF_CELLS = 64_000  # two screenfuls at 4K


def run(folder: Path | None, source: Source, demo_seed: int | None) -> int:
    """The main window or, given a seed, the demonstration. Returns the exit status."""
    application = QApplication(sys.argv[:1])
    prepare(application)
    window = _window(folder, source, demo_seed)
    mishaps.catch_for(window)
    window.show()
    window.activateWindow()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: QTimer.singleShot(0, window.close))
    application.aboutToQuit.connect(window.close)
    return application.exec()


def prepare(application: QApplication) -> None:
    application.setApplicationName("Tagger")
    application.setDesktopFileName("tagger")
    application.setWindowIcon(application_icon())
    theme.follow_system(application)
    QPixmapCache.setCacheLimit(_KILOBYTES_OF_CELLS)

    # The GUI thread needs the interpreter for every event, and by default waits 5 ms each time
    # that a worker has it.
    sys.setswitchinterval(0.0005)

    # Left to itself, the collector runs on any thread, and Qt crashes if that destroys a widget.
    gc.disable()
    collector = QTimer(application, interval=500)
    collector.timeout.connect(_collect)
    collector.start()


def _collect() -> None:
    """Collecting takes time by the object, and a list of photos brings 100,000 at a stroke."""
    if gc.get_count()[0] > _MOST_COLLECTED:
        gc.freeze()
    else:
        gc.collect(1)


def _window(folder: Path | None, source: Source, demo_seed: int | None) -> QWidget:
    if demo_seed is not None:
        from tagger_app.gui.demo.window import DemoWindow

        return DemoWindow(folder, source, demo_seed)
    from tagger_app.gui.main_window import MainWindow

    window = MainWindow()
    if folder:
        window.open_folder(folder, source)
    return window
