"""Works the real window with keys and clicks."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tagger_app.gui.main_window import MainWindow

PATIENCE = 180_000  # the solvers may have to be compiled, or a model downloaded


class User:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self._show(MainWindow())

    def replace_window(self, window):
        self.window.close()
        self._show(window)

    def _show(self, window):
        self.window = window
        self.qtbot.addWidget(self.window)
        self.window.show()
        self.until(self.window.isActiveWindow)

    def restart(self):
        self.replace_window(MainWindow())

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def inspector(self):
        return self.workspace.photo_page.inspector

    @property
    def chips(self):
        return [chip.tag for chip in self.inspector.chips.chips]

    @property
    def offered(self):
        return [row.offer.tag for row in self.inspector.suggestions.rows]

    @property
    def listed(self):
        return [photo.path for photo in self.workspace.browser.selection.photos]

    @property
    def candidates(self):
        return [photo.path for photo in self.workspace.tag_page.review.selection.photos]

    @property
    def dialog(self):
        return next((box for box in self.window.findChildren(QDialog) if box.isVisible()), None)

    def open(self, folder):
        self.window.open_folder(folder)
        self.settle()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        """Until the workers have nothing to do, and nothing new comes of their results."""
        quiet, deadline = 0, time.monotonic() + PATIENCE / 1000
        while quiet < 3:
            assert time.monotonic() < deadline, "the workers never came to rest"
            QApplication.processEvents()
            quiet = 0 if self._is_busy() else quiet + 1
            time.sleep(0.001)

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus(), combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(self._focus(), letter)
            QApplication.processEvents()

    def enter(self, key, text):
        self.press(key)
        self.type(text)
        self.settle()
        self.press("Return")

    def tab_to(self, widget):
        for _ in range(40):
            if widget.hasFocus():
                return
            QTest.keyClick(self._focus(), Qt.Key.Key_Tab)
        raise AssertionError(f"Tab never reaches {widget.accessibleName()}")

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        assert widget.isVisible()
        QTest.mouseClick(
            widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center()
        )
        self.settle()

    def _is_busy(self):
        if isinstance(self.window, MainWindow):
            return self.workspace and self.workspace.session.busy
        return self.window.busy

    def _focus(self):
        # Without a window manager, nothing hands the focus to a dialog or back.
        if not QApplication.activePopupWidget():
            top = self.dialog or self.window
            top.activateWindow()
            self.until(top.isActiveWindow)
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window
