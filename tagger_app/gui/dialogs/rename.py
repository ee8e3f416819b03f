"""Renames, merges or deletes a tag, after a preview."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from tagger_app.domain.errors import UsageError
from tagger_app.domain.wording import printable
from tagger_app.gui.widgets.basics import column, label
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.table import TextTable
from tagger_app.library import renaming
from tagger_app.library.editing import checked
from tagger_app.library.live.session import Session


class RenameDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, old: str, new: str | None) -> None:
        """A `new` of None deletes."""
        super().__init__(parent, "Delete a tag" if new is None else "Rename or merge a tag")
        self._session, self._old, self._deletes = session, old, new is None
        self.name = QLineEdit(new or "")
        self.name.setAccessibleName("New name")
        self.name.selectAll()
        self.name.textChanged.connect(self._ask_for_preview)
        self.table = TextTable("Changes", ("Tag", "Becomes", "Photos"))
        self.summary = label(role="muted")
        heading = f"Take “{old}” off every photo" if self._deletes else f"Rename “{old}” to"
        ending = self.ending("Delete" if self._deletes else "Rename", self._apply, self.summary)
        self.setLayout(
            column(
                label(printable(heading), "name", wrap=True),
                self.name,
                self.table,
                ending,
                margin=16,
                gap=10,
            )
        )
        self.name.setHidden(self._deletes)
        self.resize(600, 320)
        self._ask_for_preview()

    @property
    def _new(self) -> str | None:
        return None if self._deletes else self.name.text()

    def _ask_for_preview(self) -> None:
        try:
            checked([] if self._new is None else [self._new])
        except UsageError as error:
            self.summary.setText(str(error))
            self.table.show_rows([])
            self.confirm.setEnabled(False)
            return
        self.confirm.setEnabled(True)
        preview = partial(renaming.preview, self._session.library, self._old, self._new)
        self._session.look_up("rename", preview, partial(self._show_preview, self._new))

    def _show_preview(self, new: str | None, plan: renaming.Renaming) -> None:
        if self.is_closed or new != self._new:
            return
        self.table.show_rows(
            [
                (old, (becomes or "nothing") + " (merged)" * merges, f"{photos:,}")
                for old, becomes, photos, merges in plan.changes
            ]
        )
        self.summary.setText(plan.summary if plan.changes else "")
        if not self._deletes:
            self.confirm.setText("Merge" if any(each.merges for each in plan.changes) else "Rename")

    def _apply(self) -> None:
        self._session.edit(partial(renaming.rename, old=self._old, new=self._new))
        self.accept()
