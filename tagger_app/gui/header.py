"""The top bar: the folder, undo and redo, and the count of unsaved edits."""

from PySide6.QtWidgets import QFrame

from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Actions
from tagger_app.gui.widgets.basics import STRETCH, Line, button, label, row, tooltip, unmarked
from tagger_app.library.live.session import Session


class Header(QFrame):
    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        name = Line("name")
        name.show_text(session.library.root.name or str(session.library.root))
        name.setToolTip(tooltip(str(session.library.root)))
        self.unsaved = label(role="muted")
        self.save = button("Save…", actions["save"].trigger, "primary")
        self.save.setToolTip(actions.with_key("Write the edits to the tag files", "save"))
        self._undo = actions.icon_button("undo", "undo", "Undo")
        self._redo = actions.icon_button("redo", "redo", "Redo")
        self.setProperty("role", "bar")
        folder = row(actions.icon_button("open", "folder", "Open another folder"), name, gap=4)
        steps = row(self._undo, self._redo, gap=2)
        self.setLayout(row(folder, STRETCH, steps, 8, self.unsaved, self.save, margin=(10, 6)))
        session.status_changed.connect(self._update)

    def _update(self) -> None:
        _, unsaved, undo, redo = self._session.status
        self.unsaved.setText(counted(unsaved, "unsaved edit") if unsaved else "No unsaved edits")
        self.save.setEnabled(unsaved > 0)
        for name, step, control in (("undo", undo, self._undo), ("redo", redo, self._redo)):
            text = f"{name.title()} {step.name}" if step else name.title()
            self._actions[name].setText(unmarked(text))
            control.describe(self._actions.with_key(text, name))
            control.setEnabled(step is not None)
