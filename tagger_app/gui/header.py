"""The top bar: the ways of reviewing, the search, undo and redo, and the unsaved edits."""

from PySide6.QtWidgets import QComboBox, QFrame

from tagger_app.domain.wording import counted
from tagger_app.gui.context import Context
from tagger_app.gui.search_field import SearchField
from tagger_app.gui.widgets.basics import label, row, unmarked
from tagger_app.gui.widgets.segments import Segments
from tagger_app.library.live.browser import Order

_PAGES = {
    "photos": ("By photo", "One photo's suggestions at a time"),
    "by_tag": ("By tag", "One tag's likeliest photos, a page at a time"),
    "queue": ("Queue", "One question at a time, the surest first"),
    "vocabulary": ("Vocabulary", "All tags and their health"),
    "trust": ("Trust", "How often the suggestions are right on these photos"),
}


class Header(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, actions = context, context.actions
        self.pages = Segments(
            {name: (text, actions.with_key(tip, name)) for name, (text, tip) in _PAGES.items()},
            lambda name: actions[name].trigger(),
        )
        self.search = SearchField(context)
        self.order = QComboBox()
        self.order.addItems([f"By {order}" for order in Order])
        self.order.setAccessibleName("Order of the photos")
        self.order.setToolTip(actions.with_key("Order of the photos", "order"))
        self.order.activated.connect(self.choose_order)
        self.unsaved = label(role="muted")
        self.save = actions.button("save", "Save…", "primary")
        self._undo = actions.icon_button("undo", "undo")
        self._redo = actions.icon_button("redo", "redo")
        self.setProperty("role", "bar")
        steps = row(self._undo, self._redo, actions.icon_button("history", "history"), gap=2)
        left = actions.icon_button("open", "folder"), self.pages, 8, self.search, self.order
        layout = row(*left, 8, steps, 8, self.unsaved, self.save, margin=(10, 6))
        layout.setStretchFactor(self.search, 1)
        self.setLayout(layout)
        context.session.status_changed.connect(self._update)

    def choose_order(self, number: int) -> None:
        self.order.setCurrentIndex(number % len(Order))
        browser = self._context.browser
        browser.show(browser.view._replace(order=list(Order)[number % len(Order)], like=None))
        self.search.finished.emit()

    def _update(self) -> None:
        actions, (_, unsaved, undo, redo) = self._context.actions, self._context.session.status
        self.unsaved.setText(counted(unsaved, "unsaved edit") if unsaved else "No unsaved edits")
        self.save.setEnabled(unsaved > 0)
        for name, step, control in (("undo", undo, self._undo), ("redo", redo, self._redo)):
            text = f"{name.title()} {step.name}" if step else name.title()
            actions[name].setText(unmarked(text))
            control.describe(actions.with_key(text, name))
            control.setEnabled(step is not None)
