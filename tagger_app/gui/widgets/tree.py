"""A tree of paths, such as folders or hierarchical tags, with numbers beside them."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from tagger_app.domain.wording import printable
from tagger_app.gui.widgets.basics import tooltip
from tagger_app.gui.widgets.turns import Turns

_KEY = Qt.ItemDataRole.UserRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Tree(QTreeWidget):
    """New numbers never move a row: only `order_by`, or a new row, sorts."""

    picked = Signal(str)  # by a click or Enter
    filled = Signal()  # all rows of `show_rows` are in their places

    def __init__(
        self, name: str, titles: Sequence[str], ancestors: Callable[[str], list[str]], width: int
    ) -> None:
        """`ancestors` gives a path's parents, the top one first. `width` is that of a number."""
        super().__init__()
        self.by_key: dict[str, QTreeWidgetItem] = {}
        self._values: dict[str, Sequence[object]] = {}
        self._ancestors = ancestors
        self.ordered_by = 0
        self._filter = ""
        self._turns = Turns(self)
        self._unsorted = False
        self.setAccessibleName(name)
        self._folded = len(titles)  # a hidden last column
        self.setHeaderLabels([*titles, ""])
        self.hideColumn(self._folded)
        self.setUniformRowHeights(True)
        self.setIndentation(14)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionsClickable(True)
        header.setMinimumSectionSize(20)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.sectionClicked.connect(self.order_by)
        for number in range(1, len(titles)):
            header.resizeSection(number, width)
            self.headerItem().setTextAlignment(number, _RIGHT)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.picked.emit(item.data(0, _KEY)))

    @property
    def current_key(self) -> str | None:
        item = self.currentItem()
        return item.data(0, _KEY) if item else None

    def point_at(self, key: str) -> None:
        if item := self.by_key.get(key):
            self.setCurrentItem(item)
        else:
            self.clearSelection()

    def order_by(self, column: int) -> None:
        """Names go up and numbers go down."""
        self.ordered_by = column
        self._unsorted |= self._turns.isActive()  # numbers are still coming
        self._sort()
        self.scrollToTop()
        for item in self.selectedItems():
            self.scrollToItem(item)

    def show_rows(self, rows: Mapping[str, Sequence[object]]) -> None:
        """A parent that `rows` lacks is shown without numbers."""
        self._turns.run(self._follow(rows))

    def _follow(self, rows: Mapping[str, Sequence[object]]) -> Iterator[None]:
        blank = [None] * (self._folded - 1)
        wanted = {parent: blank for key in rows for parent in self._ancestors(key)} | dict(rows)
        for key in sorted(self.by_key.keys() - wanted.keys(), key=len, reverse=True):
            item = self.by_key.pop(key)
            (item.parent() or self.invisibleRootItem()).removeChild(item)
            self._values.pop(key, None)
        for key, values in wanted.items():
            if self._values.get(key) != values:
                self._unsorted |= key not in self._values
                self._values[key], item = values, self._add(key)
                for column, value in enumerate(values, 1):
                    item.setData(column, Qt.ItemDataRole.DisplayRole, value)
                yield
        if self._unsorted:
            self._unsorted = False
            self._sort()
            self.keep_only(self._filter)
        self.filled.emit()

    def keep_only(self, text: str) -> None:
        """Hide the rows that neither have this text nor lead to one that has."""
        if not (text or self._filter):
            return
        self._filter = text
        found = [key for key in self.by_key if text.casefold() in key.casefold()]
        parents = {parent for key in found for parent in self._ancestors(key)}
        shown = parents.union(found)
        for key, item in self.by_key.items():
            item.setHidden(key not in shown)
        for parent in parents if text else ():
            self.by_key[parent].setExpanded(True)

    def _sort(self) -> None:
        # Qt's own order of names depends on the locale, and in some puts all capitals first.
        self.sortItems(self._folded, Qt.SortOrder.AscendingOrder)
        if self.ordered_by:
            self.sortItems(self.ordered_by, Qt.SortOrder.DescendingOrder)

    def _add(self, key: str) -> QTreeWidgetItem:
        if key not in self.by_key:
            above = self._ancestors(key)
            name = key[len(above[-1]) + 1 :] if above and key.startswith(above[-1]) else key
            parent = self._add(above[-1]) if above else self.invisibleRootItem()
            item = self.by_key[key] = QTreeWidgetItem(parent, [printable(name)])
            item.setData(0, _KEY, key)
            item.setToolTip(0, tooltip(key))
            item.setText(self._folded, printable(name.casefold()))
            for column in range(1, self._folded):
                item.setTextAlignment(column, _RIGHT)
        return self.by_key[key]
