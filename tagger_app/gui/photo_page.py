"""Reviewing by photo: the preview above the grid, the inspector beside them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from tagger_app.domain.records import Photo
from tagger_app.gui.actions import Actions, Handlers
from tagger_app.gui.cell import Caption
from tagger_app.gui.digit_keys import digit_of
from tagger_app.gui.grid import PhotoGrid
from tagger_app.gui.inspector import Inspector
from tagger_app.gui.preview import Preview
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.gui.widgets.basics import row
from tagger_app.library.live.photo_review import PhotoReview
from tagger_app.library.live.selection import Selection
from tagger_app.library.live.session import Session


class PhotoPage(QWidget):
    def __init__(
        self, session: Session, selection: Selection, thumbnails: Thumbnails, actions: Actions
    ) -> None:
        super().__init__()
        self._session, self._selection = session, selection
        self.review = PhotoReview(session, selection)
        self.grid = PhotoGrid("Photos", selection, thumbnails, self._captions)
        self.preview = Preview(session, thumbnails)
        self.inspector = Inspector(session, selection, self.review, actions)

        photos = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        photos.addWidget(self.preview)
        photos.addWidget(self.grid)
        photos.setSizes([5700, 4300])
        sides = QSplitter(handleWidth=1, childrenCollapsible=False)
        sides.addWidget(photos)
        sides.addWidget(self.inspector)
        sides.setStretchFactor(0, 1)
        sides.setSizes([900, 320])
        self.setLayout(row(sides))
        self.setFocusProxy(self.grid)

        self.inspector.field.finished.connect(self.grid.setFocus)
        self.grid.opened.connect(self.preview.show)
        selection.changed.connect(lambda: self.preview.show_photo(selection.current))
        session.tags_changed.connect(self.grid.viewport().update)

    def handlers(self) -> Handlers:
        return {
            "select_all": self._selection.select_all,
            "type_tag": self.inspector.field.setFocus,
            "resort": self.review.resort,
            "zoom": self.preview.toggle_zoom,
            "preview": lambda: self.preview.setVisible(self.preview.isHidden()),
            "larger": lambda: self.grid.resize_cells(1),
            "smaller": lambda: self.grid.resize_cells(-1),
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := digit_of(event)) is None:
            event.ignore()
        elif not event.isAutoRepeat():
            rejected = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.review.answer(digit - 1, accepted=not rejected)

    def _captions(self, photos: Sequence[Photo]) -> list[Caption]:
        found = self._session.library.catalog.pairs.of(photo.id for photo in photos)
        return [
            Caption(", ".join(tags.present) or "no tags", not tags.present, bool(tags.unsaved))
            for tags in found.values()
        ]
