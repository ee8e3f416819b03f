"""Splitters that remember where the user left them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from tagger_app.gui import preferences


def panes(name: str, *parts: tuple[QWidget, int], stacked: bool = False) -> QSplitter:
    """Each part comes with its size at first. The largest takes what the window gains."""
    splitter = QSplitter(Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal)
    splitter.setHandleWidth(1)
    splitter.setChildrenCollapsible(False)
    sizes = [size for _, size in parts]
    for number, (widget, size) in enumerate(parts):
        splitter.addWidget(widget)
        splitter.setStretchFactor(number, int(stacked or size == max(sizes)))
    splitter.setSizes(preferences.recall(f"panes/{name}", sizes))

    def remember() -> None:
        if all(splitter.sizes()):
            preferences.remember(f"panes/{name}", splitter.sizes())

    splitter.splitterMoved.connect(remember)
    return splitter
