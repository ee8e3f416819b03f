"""Shows where the tags are kept, and lets the user change that or import from elsewhere."""

from dataclasses import replace
from functools import partial
from typing import cast

from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from tagger_app.domain.errors import AmbiguousError
from tagger_app.domain.records import Step
from tagger_app.domain.storage import Source
from tagger_app.gui.widgets.basics import STRETCH, button, column, label, row
from tagger_app.gui.widgets.choices import Choices
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.messages import tell
from tagger_app.library.importing import Place, import_tags, places
from tagger_app.library.library import Library
from tagger_app.library.live.session import Session
from tagger_app.library.sources import remembered_source

_ENCODINGS = ("utf-8", "cp1252", "utf-16", "cp1250", "cp1251", "shift_jis", "gb18030", "mac_roman")


class _PlacesDialog(Dialog):
    """A choice among places, with a preview of the tags that each would give."""

    def __init__(self, parent: QWidget, session: Session, title: str, explanation: str) -> None:
        super().__init__(parent, title)
        self.choices: Choices[Place] | None = None
        self.preview = QPlainTextEdit("Looking…", readOnly=True)
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setAccessibleName("The tags found there")
        self.preview.setTabChangesFocus(True)
        self._session = session
        self._layout = column(label(explanation, wrap=True), self.preview, margin=16, gap=12)
        self.setLayout(self._layout)
        self.resize(640, 480)

    def _offer(self, found: list[Place], chosen: Place) -> None:
        self.choices = choices = Choices(
            {place: (place.description, "") for place in found}, chosen
        )
        self._layout.insertWidget(1, choices)
        choices.changed.connect(lambda: self.preview.setPlainText(choices.value.preview))
        choices.changed.emit()
        choices.buttons[chosen].setFocus()

    def _source(self, place: Place) -> Source:
        return place.source

    def _keep(self) -> None:
        if self.choices:
            self._session.folder.rescan(self._source(self.choices.value))
            self.accept()


class SourceDialog(_PlacesDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        explanation = (
            "Tagger reads and saves tags in one kind of place. Choosing another shows the tags "
            "found there and changes no file. Importing adds them to the present ones."
        )
        super().__init__(parent, session, "Where tags are kept", explanation)
        self.encoding = QComboBox()
        self.encoding.setAccessibleName("Text encoding")
        self._encoding_before = remembered_source(session.library).encoding or _ENCODINGS[0]
        self.encoding.addItems(list(dict.fromkeys([self._encoding_before, *_ENCODINGS])))
        self.import_button = button("Import from Here", self._import)
        self._layout.addLayout(row(label("Text encoding"), self.encoding, STRETCH))
        self._layout.addLayout(self.ending("Keep Tags Here", self._keep, self.import_button))
        session.with_files(places, self._show_places)

    def _show_places(self, found: list[Place]) -> None:
        if not self.is_closed:
            now = remembered_source(self._session.library)
            same = (place for place in found if place.source == Source(now.kind, now.file))
            self._offer(found, next(same, found[0]))

    def _source(self, place: Place) -> Source:
        encoding = self.encoding.currentText()
        as_usual = encoding == self._encoding_before == _ENCODINGS[0]
        return replace(place.source, encoding=None if as_usual else encoding)

    def _import(self) -> None:
        if self.choices:
            source, mailbox = self._source(self.choices.value), self._session.mailbox
            warn = partial(tell, cast(QWidget, self.parent()), "Imported", "Not all was read:")

            def take_over(library: Library) -> Step | None:
                step, warnings = import_tags(library, source)
                if warnings:
                    mailbox.post(warn, warnings)
                return step

            self._session.edit(take_over)
            self.accept()


class AmbiguityDialog(_PlacesDialog):
    """For a label file that can be read in more than one way."""

    def __init__(self, parent: QWidget, session: Session, problem: AmbiguousError) -> None:
        explanation = f"{problem.file} leaves a question open. Which reading is right?"
        super().__init__(parent, session, "How are the tags to be read?", explanation)
        readings = [
            Place(
                replace(session.folder.wanted, **{problem.option: value}),
                f"{problem.option.title()}: {', '.join(value.splitlines())}",
                preview,
            )
            for value, preview in problem.previews.items()
        ]
        self._layout.addLayout(self.ending("Read It So", self._keep))
        self._offer(readings, readings[0])
