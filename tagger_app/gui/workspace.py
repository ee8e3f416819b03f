"""Everything that the window shows of one open library."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from tagger_app.catalog.journal import Journal
from tagger_app.domain.records import Doubt, Photo, Step
from tagger_app.domain.storage import Source
from tagger_app.gui import advice
from tagger_app.gui.actions import Actions, Handlers
from tagger_app.gui.context import Context
from tagger_app.gui.dialogs.bulk import BulkDialog
from tagger_app.gui.dialogs.export import ExportDialog
from tagger_app.gui.dialogs.features import FeaturesDialog
from tagger_app.gui.dialogs.history import HistoryDialog
from tagger_app.gui.dialogs.lock import LockDialog
from tagger_app.gui.dialogs.save import SaveDialog
from tagger_app.gui.dialogs.source import SourceDialog
from tagger_app.gui.footer import Footer
from tagger_app.gui.header import Header
from tagger_app.gui.pages.by_tag import TagPage
from tagger_app.gui.pages.evaluation import TrustPage
from tagger_app.gui.pages.page import Page
from tagger_app.gui.pages.photos import PhotoPage
from tagger_app.gui.pages.queue import QueuePage
from tagger_app.gui.pages.vocabulary import VocabularyPage
from tagger_app.gui.panes import panes
from tagger_app.gui.postman import Postman
from tagger_app.gui.sidebar import Sidebar
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.gui.widgets.basics import column
from tagger_app.gui.widgets.messages import MessagePage, Notice
from tagger_app.library.enclosing import table_above
from tagger_app.library.library import Library
from tagger_app.library.live.browser import Browser, View
from tagger_app.library.live.health import Health
from tagger_app.library.live.session import Session


class Workspace(QWidget):
    def __init__(self, library: Library, source: Source, actions: Actions) -> None:
        super().__init__()
        self.session = session = Session(library, Postman(self).mailbox)
        session.start(source)
        self.browser = browser = Browser(session)
        self.context = Context(
            session, browser, Health(session, browser), Thumbnails(session), actions
        )
        self._complaint = ""  # about the search
        self._table_above: Path | None = None
        self._build()
        self._connect()
        actions.handle(workspace=self._handlers())
        self.go_to("photos")
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(session.watch)
        self._watch.start()

    def go_to(self, name: str) -> None:
        self.page = self._pages[name]
        self.header.pages.show_value(name)
        self.context.actions.handle(page=self.page.handlers())
        self._advise()
        self.page.refresh()
        self._count_tags()
        self.page.setFocus()

    def shut_down(self) -> None:
        self._watch.stop()
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.context.actions.handle(workspace={}, page={})
        self.trust_page.evaluator.cancel()
        self.session.close()

    def _build(self) -> None:
        context = self.context
        self.header, self.sidebar, self.footer = Header(context), Sidebar(context), Footer(context)
        self.notice, self.empty_page = Notice(), MessagePage()
        self.photo_page, self.tag_page = PhotoPage(context), TagPage(context)
        self.queue_page, self.vocabulary_page = QueuePage(context), VocabularyPage(context)
        self.trust_page = TrustPage(context)
        self._pages: dict[str, Page] = {
            "photos": self.photo_page,
            "by_tag": self.tag_page,
            "queue": self.queue_page,
            "vocabulary": self.vocabulary_page,
            "trust": self.trust_page,
        }
        self._stack = QStackedWidget()
        for page in (self.empty_page, *self._pages.values()):
            self._stack.addWidget(page)
        body = panes("workspace", (self.sidebar, 205), (self._stack, 1075))
        layout = column(self.header, self.notice, body, self.footer, gap=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        session, context, search = self.session, self.context, self.header.search
        session.stepped.connect(lambda step: context.announce.emit(step.name if step else ""))
        context.review_tag.connect(self._review_tag)
        context.find_similar.connect(self._find_similar)
        self.browser.narrowed.connect(lambda: self.page.refresh())
        self.sidebar.tags.picked.connect(self._pick_tag)
        self.tag_page.doubt_changed.connect(self._count_tags)
        self.tag_page.review.changed.connect(self._point_at_tag)
        session.folder.scanned.connect(self._look_above)
        search.complaint.connect(self._complain)
        for done in (search.finished, self.sidebar.folder_picked):
            done.connect(lambda: self.page.setFocus())
        folder = session.folder
        for event in (
            self.browser.changed,
            session.vocabulary_changed,
            folder.scanned,
            folder.scanning.changed,
        ):
            event.connect(self._advise)

    def _handlers(self) -> Handlers:
        session, context, header = self.session, self.context, self.header
        return {
            **{name: partial(self.go_to, name) for name in self._pages},
            "rescan": session.folder.rescan,
            "save": lambda: SaveDialog(self, context).open(),
            "source": lambda: SourceDialog(self, session).open(),
            "export": lambda: ExportDialog(self, session, context.announce.emit).open(),
            "undo": lambda: self._step("Undone", Journal.undo),
            "redo": lambda: self._step("Redone", Journal.redo),
            "history": lambda: HistoryDialog(self, session, lambda: self.page.follow(None)).open(),
            "bulk": lambda: self._changing(BulkDialog(self, context)),
            "lock": lambda: self._changing(LockDialog(self, context)),
            "features": lambda: FeaturesDialog(self, session).open(),
            "search": header.search.take_keys,
            "order": lambda: header.choose_order(header.order.currentIndex() + 1),
            "everything": lambda: self.browser.show(View(order=self.browser.view.order)),
            "folders": self.sidebar.folders.setFocus,
            "tags": self.sidebar.tags.setFocus,
        }

    def _advise(self) -> None:
        """Show the page, or why there is nothing on it; and whatever else needs saying."""
        on_tags = self.page in (self.vocabulary_page, self.trust_page)
        has_content = self.session.photos if on_tags else self.browser.selection.photos
        if not has_content:
            self.empty_page.show_message(advice.instead_of_photos(self.context))
        self.sidebar.setVisible(bool(self.session.photos) and not on_tags)
        messages = advice.beside_photos(self, self.context, self._complaint, self._table_above)
        self.notice.offer(list(messages))
        shown = self.page if has_content else self.empty_page
        if self._stack.currentWidget() is not shown:
            typing = self.header.search.isModified() and self.header.search.hasFocus()
            self._stack.setCurrentWidget(shown)
            (self.header.search if typing else shown).setFocus()

    def _complain(self, complaint: str) -> None:
        self._complaint = complaint
        self._advise()

    def _count_tags(self) -> None:
        self._point_at_tag()
        self.sidebar.count(self.tag_page.review.doubt if self.page is self.tag_page else None)

    def _point_at_tag(self) -> None:
        self.sidebar.tags.point_at(self.tag_page.review.tag if self.page is self.tag_page else "")

    def _look_above(self) -> None:
        """Once: a folder without tags may be a part of a data set."""

        def keep(table: Path | None) -> None:
            self._table_above = table
            self._advise()

        session = self.session
        if scan := session.folder.last_scan:
            session.folder.scanned.disconnect(self._look_above)
            if not session.library.catalog.readings.any_tags():
                session.with_files(lambda _: table_above(scan.store.listing), keep)

    def _pick_tag(self, tag: str) -> None:
        self.page.pick_tag(tag)
        self.page.setFocus()

    def _review_tag(self, tag: str, doubt: Doubt) -> None:
        self.tag_page.review.open(tag, doubt)
        self.go_to("by_tag")

    def _find_similar(self, photo: Photo) -> None:
        self.browser.show(self.browser.view._replace(like=photo))
        self.go_to("photos")

    def _changing(self, dialog: BulkDialog | LockDialog) -> None:
        dialog.accepted.connect(lambda: self.session.after_edits(self.page.refresh))
        dialog.open()

    def _step(self, verb: str, move: Callable[[Journal], Step | None]) -> None:
        def show(step: Step | None) -> None:
            if step:
                self.context.announce.emit(f"{verb}: {step.name}")
                self.page.follow(step)

        self.session.edit(lambda library: move(library.catalog.journal), show)
