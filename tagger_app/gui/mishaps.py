"""An unexpected error shows a dialog and goes to the log, and the window carries on."""

import sys
from types import TracebackType

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMessageBox, QWidget

from tagger_app.domain.errors import TaggerError
from tagger_app.gui.widgets.messages import tell
from tagger_app.library import error_log


def catch_for(window: QWidget) -> None:
    """Workers hand their errors to the GUI thread, so this hook gets those too."""

    def hook(kind: type, error: BaseException, trace: TracebackType | None) -> None:
        text = str(error) if isinstance(error, TaggerError) else error_log.record(error)
        # An error in painting comes again with every frame.
        if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
            tell(window, "Tagger", text)

    sys.excepthook = hook


def open_log_folder() -> None:
    folder = error_log.log_file().parent
    folder.mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
