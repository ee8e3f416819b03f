"""The preview of a save: what will be written, and where."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tagger_app.domain.storage import Destination, PlannedWrite
from tagger_app.domain.wording import counted
from tagger_app.gui.context import Context
from tagger_app.gui.widgets.basics import column, label
from tagger_app.gui.widgets.choices import Choices
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.messages import tell
from tagger_app.gui.widgets.table import TextTable
from tagger_app.library.saving import Saved
from tagger_app.library.sources import remembered_source

_DESTINATIONS = {
    Destination.SOURCE: (
        "Where each photo has its keywords now",
        "A photo without any follows the rest of the library, or gets a sidecar.",
    ),
    Destination.EMBEDDED: (
        "Inside the photos",
        "Lightroom and Windows see a JPEG's keywords only there. The picture itself is untouched.",
    ),
    Destination.SIDECAR: (
        "In sidecar files",
        "No photo changes by a byte. darktable, digiKam and Immich read these .xmp files.",
    ),
}


class SaveDialog(Dialog):
    def __init__(self, parent: QWidget, context: Context) -> None:
        super().__init__(parent, "Save tags")
        self._session = session = context.session
        self._saved = partial(_show_saved, parent, context)
        self._plan: list[PlannedWrite] | None = None
        self._confirmed = False
        self.summary = label(role="name", wrap=True)
        self.table = TextTable("Edits to save", ("Photo", "Change", "Written to", "Note"))
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # the end tells a sidecar
        self.destination = Choices(_DESTINATIONS, session.library.destination)
        self.destination.changed.connect(self._ask_for_plan)
        promise = label("Only the tags change. All else in each file stays as it is.", "muted")
        ending = self.ending("Save", self._confirm, promise)
        self.setLayout(
            column(self.summary, self.table, self.destination, ending, margin=16, gap=12)
        )
        self.destination.setVisible(remembered_source(session.library).kind == "keywords")
        self.resize(820, 520)
        self.confirm.setFocus()
        self.listen(session.failed, lambda _: self.reject())
        self._ask_for_plan()

    def _ask_for_plan(self) -> None:
        self._plan, self._confirmed, destination = None, False, self.destination.value
        self.summary.setText("Checking the files…")
        self._session.plan_save(destination, lambda plan: self._show_plan(destination, plan))

    def _show_plan(self, destination: Destination, plan: list[PlannedWrite]) -> None:
        if self.is_closed or destination != self.destination.value:
            return
        self._plan = plan
        self.table.show_rows(
            [
                (edit.photo.path, "  ".join(edit.changes), ", ".join(files) or "not saved", note)
                for edit, files, note in plan
            ]
        )
        self.table.setColumnHidden(3, not any(write.note for write in plan))
        self.summary.setText(_summary(plan))
        self.confirm.setEnabled(any(write.files for write in plan))
        if self._confirmed:
            self._confirm()

    def _confirm(self) -> None:
        """Enter may come before the list does. It counts once the list is there."""
        self._confirmed = True
        if self._plan is not None and self.confirm.isEnabled():
            self._session.folder.save(self.destination.value, self._saved)
            self.accept()


def _show_saved(parent: QWidget, context: Context, saved: Saved) -> None:
    context.announce.emit(saved.summary)
    if saved.errors:
        tell(parent, "Not everything was saved", saved.summary, [*saved.errors, *saved.notes])
    elif saved.notes:
        tell(parent, "Saved, with remarks", saved.summary, list(saved.notes))


def _summary(plan: list[PlannedWrite]) -> str:
    files = {file for write in plan for file in write.files}
    refused = sum(not write.files for write in plan)
    parts = []
    if files:
        photos = counted(len(plan) - refused, "photo")
        parts.append(f"The tags of {photos} will be written to {counted(len(files), 'file')}.")
    if refused:
        parts.append(f"{counted(refused, 'photo')} can't be saved; Tagger keeps those edits.")
    return " ".join(parts) or "There is nothing to save."
