"""A read-only table of texts, quick at any length."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from tagger_app.domain.wording import printable
from tagger_app.gui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class _Texts(QAbstractTableModel):
    def __init__(self, parent: QObject, titles: Sequence[str]) -> None:
        super().__init__(parent)
        self.titles = titles
        self.rows: Sequence[Sequence[str]] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.DisplayRole:
            return printable(self.rows[index.row()][index.column()])
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(self.rows[index.row()][index.column()])
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.titles[section] if wanted else None


class TextTable(QTableView):
    def __init__(self, name: str, titles: Sequence[str]) -> None:
        super().__init__()
        self._texts = _Texts(self, titles)
        self.setModel(self._texts)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)

    @property
    def rows(self) -> Sequence[Sequence[str]]:
        return self._texts.rows

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self._texts.beginResetModel()
        self._texts.rows = rows
        self._texts.endResetModel()
