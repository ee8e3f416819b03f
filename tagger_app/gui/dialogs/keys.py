"""The sheet of keys, where they are also changed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QKeySequenceEdit, QWidget

from tagger_app.gui.actions import COMMANDS, Actions
from tagger_app.gui.widgets.basics import STRETCH, button, column, label, row
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.gui.widgets.table import TextTable

_FIXED = (
    ("Accept a suggestion", "1 … 9"),
    ("Reject a suggestion", "Shift+1 … 9"),
    ("Move among the photos; with Shift, select", "Arrows, Home, End, PgUp, PgDown"),
)
_RESERVED = {*"123456789", "Left", "Right", "Up", "Down", "Home", "End", "PgUp", "PgDown", "Esc"}


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent, "Keys")
        self._actions = actions
        self.table = TextTable("Keys", ("Command", "Key"))
        self.editor = QKeySequenceEdit(maximumSequenceLength=1)
        self.editor.setAccessibleName("New key for the selected command")
        self.editor.editingFinished.connect(self._remap)
        self.remark = label("Select a command, click the field and press its new key.", "muted")
        close = button("Close", self.accept, "primary")
        close.setDefault(True)
        change = row(
            label("New key"), self.editor, button("Reset All", self._reset), STRETCH, close
        )
        self.setLayout(column(self.table, self.remark, change, margin=16, gap=10))
        self.resize(680, 600)
        self._show_keys()

    def _show_keys(self) -> None:
        place = self.table.currentIndex().row()
        native = QKeySequence.SequenceFormat.NativeText
        rows = [
            (
                command.text.rstrip("…"),
                ", ".join(key.toString(native) for key in self._actions[name].shortcuts()),
            )
            for name, command in COMMANDS.items()
        ]
        self.table.show_rows([*_FIXED, *rows])
        self.table.selectRow(max(place, 0))

    def _remap(self) -> None:
        key, place = self.editor.keySequence(), self.table.currentIndex().row() - len(_FIXED)
        if key.isEmpty():
            return
        self.editor.clear()
        self.table.setFocus(Qt.FocusReason.OtherFocusReason)
        if place < 0 or key.toString().removeprefix("Shift+") in _RESERVED:
            self.remark.setText("The digits and the keys that move are fixed.")
            return
        name = list(COMMANDS)[place]
        losers = [
            command.text
            for other, command in COMMANDS.items()
            if other != name and key in self._actions[other].shortcuts()
        ]
        self._actions.remap(name, key)
        self.remark.setText(f"“{losers[0]}” has lost this key." if losers else "Changed.")
        self._show_keys()

    def _reset(self) -> None:
        self._actions.reset_keys()
        self._show_keys()
