"""The window: its menus, and either the welcome page or one library's workspace."""

import gc
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QMimeData, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QWidget

from tagger_app.domain.errors import DamagedError, TaggerError
from tagger_app.domain.storage import Source
from tagger_app.domain.wording import printable
from tagger_app.gui import mishaps, preferences, theme
from tagger_app.gui.actions import Actions, Handlers
from tagger_app.gui.dialogs.keys import KeysDialog
from tagger_app.gui.welcome import WelcomePage
from tagger_app.gui.widgets.messages import tell
from tagger_app.gui.workspace import Workspace
from tagger_app.library.library import Library


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.commands = Actions(self)
        self.workspace: Workspace | None = None
        self.setAcceptDrops(True)
        self.resize(1280, 800)
        self.restoreGeometry(QByteArray.fromHex(preferences.recall("geometry", "").encode()))
        self.close_folder()

    def open_folder(self, folder: Path, source: Source | None = None) -> None:
        try:
            library = Library(folder)
        except TaggerError as error:
            tell(self, "The folder can't be opened", str(error))
            return
        self._shut_workspace()
        preferences.add_recent_folder(library.root)
        self.workspace = Workspace(library, source or Source(), self.commands)
        self.workspace.context.open_folder.connect(self.open_folder)
        self.workspace.session.failed.connect(self._show_failure)
        handlers = {"close": self.close_folder}
        self._show(self.workspace, f"{printable(library.root.name)} – Tagger", handlers)
        if library.restored:
            tell(self, "The catalogue was damaged", library.restored)

    def close_folder(self) -> None:
        """Unsaved edits are in the catalogue already, so there is nothing to ask."""
        self._shut_workspace()
        self._show(WelcomePage(self.commands, self.open_folder), "Tagger", {})

    def closeEvent(self, event: QCloseEvent) -> None:
        preferences.remember("geometry", bytes(self.saveGeometry().data()).hex())
        self.hide()
        self._shut_workspace()

    def changeEvent(self, event: QEvent) -> None:
        # Coming back from another program is when outside edits are likeliest.
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.workspace
        ):
            self.workspace.session.folder.watch(soon=True)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_folder(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if folder := _dropped_folder(event.mimeData()):
            self.open_folder(folder)

    def _show(self, page: QWidget, title: str, handlers: Handlers) -> None:
        always: Handlers = {
            "open": self._choose_folder,
            "quit": self.close,
            "keys": lambda: KeysDialog(self, self.commands).open(),
            "log": mishaps.open_log_folder,
            "theme": theme.switch,
        }
        self.commands.handle(window={**always, **handlers})
        self.setWindowTitle(title)
        self.setCentralWidget(page)
        page.setFocus()

    def _show_failure(self, error: Exception) -> None:
        if isinstance(error, DamagedError) and self.workspace:
            root = self.workspace.session.library.root
            self.close_folder()  # its files can be set aside only once they are closed
            self.open_folder(root)
        elif isinstance(error, TaggerError):
            tell(self, "Tagger", str(error))
        else:
            raise error

    def _choose_folder(self) -> None:
        start = next((folder.parent for folder in preferences.recent_folders()), Path.home())
        if chosen := QFileDialog.getExistingDirectory(self, "Open a folder of photos", str(start)):
            self.open_folder(Path(chosen))
        self.activateWindow()  # where no window manager gives the keys back

    def _shut_workspace(self) -> None:
        if self.workspace:
            self.workspace.hide()
            self.workspace.shut_down()
            self.workspace = None
            QTimer.singleShot(100, _free_closed_library)


def _free_closed_library() -> None:
    """Its model is large, and the usual collecting looks only at young objects."""
    gc.unfreeze()
    gc.collect()


def _dropped_folder(data: QMimeData) -> Path | None:
    """A dropped photo stands for its folder."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    return next((path if path.is_dir() else path.parent for path in paths), None)
