"""Asks what to export, and to which new file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from tagger_app.domain.storage import ExportShape
from tagger_app.gui.widgets.basics import button, column, label, row
from tagger_app.gui.widgets.choices import Choices
from tagger_app.gui.widgets.dialog import Dialog
from tagger_app.library.exporting import export
from tagger_app.library.live.session import Session

# Each shape's name, explanation and usual end of a file name.
_SHAPES = {
    ExportShape.LIST: ("Table, a row a photo", "Its tags in one cell.", "tags.csv"),
    ExportShape.ONEHOT: ("Table, one-hot", "A column of 0 and 1 for each tag.", "one-hot.csv"),
    ExportShape.LONG: ("Table, a row a tag", "Rejections have Confidence 0.", "long.csv"),
    ExportShape.JSONL: ("JSON Lines", "Tags and rejections, for Hugging Face.", "tags.jsonl"),
    ExportShape.CAPTIONS: ("Captions", "A new folder with a text file a photo.", "captions"),
    ExportShape.REJECTED: ("Rejections only", "As verified negatives.", "rejected.csv"),
    ExportShape.LOG: (
        "Decision log",
        "Every change with its time, and each answer's score.",
        "log.csv",
    ),
}


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, done: Callable[[str], object]) -> None:
        super().__init__(parent, "Export")
        self._session, self._announce = session, done
        self.shape = Choices(
            {shape: texts[:2] for shape, texts in _SHAPES.items()}, ExportShape.LIST
        )
        self.path = QLineEdit()
        self.path.setAccessibleName("The new file")
        self._folder = session.library.root.parent
        self.shape.changed.connect(self._propose_name)
        self._propose_name()
        place = row(label("To"), self.path, button("Choose…", self._choose))
        self.setLayout(column(self.shape, 4, place, self.ending("Export", self._export), margin=16))
        self.setMinimumWidth(520)

    def _propose_name(self) -> None:
        if not self.path.isModified():
            name = f"{self._session.library.root.name}-{_SHAPES[self.shape.value][2]}"
            self.path.setText(str(self._folder / name))

    def _choose(self) -> None:
        never_replaces = QFileDialog.Option.DontConfirmOverwrite
        chosen, _ = QFileDialog.getSaveFileName(
            self, "Export to a new file", self.path.text(), options=never_replaces
        )
        if chosen:
            self.path.setText(chosen)
            self.path.setModified(True)

    def _export(self) -> None:
        path, shape = self._folder / Path(self.path.text()).expanduser(), self.shape.value
        announce = self._announce
        self._session.with_files(
            lambda library: export(library, path, shape),
            lambda written: announce(f"Exported {written} to {path.name}"),
        )
        self.accept()
