"""Everything that the window shows of one open library."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from tagger_app.domain.errors import TaggerError
from tagger_app.domain.records import Step
from tagger_app.domain.storage import Source
from tagger_app.gui import advice
from tagger_app.gui.actions import Actions, Handlers
from tagger_app.gui.dialogs.export import ExportDialog
from tagger_app.gui.dialogs.save import SaveDialog
from tagger_app.gui.dialogs.source import SourceDialog
from tagger_app.gui.footer import Footer
from tagger_app.gui.header import Header
from tagger_app.gui.photo_page import PhotoPage
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.gui.widgets.basics import column
from tagger_app.gui.widgets.messages import MessagePage, Notice, tell
from tagger_app.library.library import Library
from tagger_app.library.live.selection import Selection
from tagger_app.library.live.session import Session
from tagger_app.library.saving import Saved

_SECONDS_A_TURN = 0.008  # for taking in results, so that keys and painting are never kept waiting


class Workspace(QWidget):
    _mail_came = Signal()

    def __init__(self, library: Library, source: Source, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._mail_came.connect(self._drain, Qt.ConnectionType.QueuedConnection)
        self.session = session = Session(library, self._mail_came.emit)
        session.folder.rescan(source)
        self.selection = Selection()
        self.header = Header(session, actions)
        self.notice = Notice()
        self.empty_page = MessagePage()
        self.photo_page = PhotoPage(session, self.selection, Thumbnails(session), actions)
        self.footer = Footer(session, actions)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty_page)
        self._pages.addWidget(self.photo_page)
        layout = column(self.header, self.notice, self._pages, self.footer, gap=0)
        layout.setStretchFactor(self._pages, 1)
        self.setLayout(layout)

        session.failed.connect(self._show_error)
        session.stepped.connect(lambda step: self.footer.announce(step.name if step else ""))
        session.photos_changed.connect(lambda: self.selection.set_photos(session.photos))
        for event in (
            session.photos_changed,
            session.vocabulary_changed,
            session.folder.scanned,
            session.folder.scanning.changed,
        ):
            event.connect(self._advise)
        self._advise()
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(session.watch)
        self._watch.start()

    def handlers(self) -> Handlers:
        return {
            **self.photo_page.handlers(),
            "rescan": self.session.folder.rescan,
            "save": lambda: SaveDialog(self, self.session, self._show_saved).open(),
            "source": lambda: SourceDialog(self, self.session).open(),
            "export": lambda: ExportDialog(self, self.session, self.footer.announce).open(),
            "undo": lambda: self.session.edit(
                lambda library: library.catalog.journal.undo(),
                lambda step: self._show_step("Undone", step),
            ),
            "redo": lambda: self.session.edit(
                lambda library: library.catalog.journal.redo(),
                lambda step: self._show_step("Redone", step),
            ),
        }

    def shut_down(self) -> None:
        self._watch.stop()
        self.session.close()

    def _drain(self) -> None:
        self.session.mailbox.drain(_SECONDS_A_TURN)

    def _advise(self) -> None:
        page = self.photo_page if self.session.photos else self.empty_page
        if not self.session.photos:
            self.empty_page.show_message(advice.instead_of_photos(self.session, self._actions))
        self.notice.offer(list(advice.beside_photos(self, self.session, self._actions)))
        if self._pages.currentWidget() is not page:
            self._pages.setCurrentWidget(page)
            page.setFocus()

    def _show_step(self, verb: str, step: Step | None) -> None:
        """Go to the photo concerned, so that the user sees what changed."""
        if step:
            self.footer.announce(f"{verb}: {step.name}")
            if (row := self.selection.row_of(step.photo)) not in (None, self.selection.row):
                self.selection.move_to(row or 0)

    def _show_saved(self, saved: Saved) -> None:
        self.footer.announce(saved.summary)
        if saved.errors:
            tell(self, "Not everything was saved", saved.summary, [*saved.errors, *saved.notes])
        elif saved.notes:
            tell(self, "Saved, with remarks", saved.summary, list(saved.notes))

    def _show_error(self, error: Exception) -> None:
        if not isinstance(error, TaggerError):
            raise error
        tell(self, "Tagger", str(error))
