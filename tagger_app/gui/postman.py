"""Runs the workers' results on the GUI thread."""

from PySide6.QtCore import QObject, Qt, Signal

from tagger_app.library.live.mailbox import Mailbox

_SECONDS_A_TURN = 0.008  # so that keys and painting are never kept waiting


class Postman(QObject):
    _mail_came = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.mailbox = Mailbox(self._mail_came.emit)
        self._mail_came.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self) -> None:
        self.mailbox.drain(_SECONDS_A_TURN)
