"""The preview of a save: what will be written, and where."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tagger_app.domain.storage import Destination, PlannedWrite
from tagger_app.domain.wording import counted
from tagger_app.gui.widgets.basics import STRETCH, button, column, label, row
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.table import TextTable
from tagger_app.library.live.session import Session
from tagger_app.library.saving import Saved


class SaveDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, saved: Callable[[Saved], object]) -> None:
        super().__init__(parent, "Save tags")
        self._session, self._saved = session, saved
        self._destination = Destination.SOURCE
        self._plan: list[PlannedWrite] | None = None
        self._confirmed = False
        self.resize(820, 480)
        self.summary = label("Checking the files…", "name", wrap=True)
        self.table = TextTable("Edits to save", ("Photo", "Change", "Written to", "Note"))
        self.confirm = button("Save", self._confirm, "primary")
        self.confirm.setDefault(True)
        promise = label("Only the tags change. All else in each file stays as it is.", "muted")
        buttons = row(promise, STRETCH, button("Cancel", self.reject), self.confirm)
        self.setLayout(column(self.summary, self.table, buttons, margin=16, gap=12))
        self.confirm.setFocus()
        session.plan_save(self._destination, self._show_plan)

    def _show_plan(self, plan: list[PlannedWrite]) -> None:
        if self.is_closed:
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
            self._session.folder.save(self._destination, self._saved)
            self.accept()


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
