"""Beside a question: the photo's name and tags, and why the question is asked."""

from PySide6.QtCore import Qt

from tagger_app.domain.records import Doubt, Photo
from tagger_app.domain.wording import printable
from tagger_app.gui.context import Context
from tagger_app.gui.why import WhyPanel
from tagger_app.gui.widgets.basics import Line, ScrollingPanel, column, label


class Evidence(ScrollingPanel):
    def __init__(self, context: Context) -> None:
        self._pairs = context.session.library.catalog.pairs
        self._name = Line("name", Qt.TextElideMode.ElideMiddle)
        self.tags = label(role="muted", wrap=True)
        self.why = WhyPanel(context)
        self.similar = context.actions.button("similar", "Find similar photos", "link")
        about = column(self._name, self.tags, self.similar, gap=2)
        about.setContentsMargins(12, 10, 12, 0)
        layout = column(about, self.why, gap=0)
        layout.setStretchFactor(self.why, 1)
        super().__init__(layout)

    def show_photo(self, photo: Photo | None, tag: str, doubt: Doubt) -> None:
        self._name.show_text(photo.path if photo else "")
        present = self._pairs.of([photo.id])[photo.id].present if photo else []
        self.tags.setText(printable(", ".join(present) or "No tags") if photo else "")
        self.similar.setVisible(photo is not None)
        self.why.explain(photo, tag, doubt)
