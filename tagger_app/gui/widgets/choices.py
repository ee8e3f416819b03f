"""One choice among a few, each explained in a sentence."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from tagger_app.gui.widgets.basics import column, label, row, unmarked

T = TypeVar("T")


class Choices(QWidget, Generic[T]):
    changed = Signal()

    def __init__(self, options: Mapping[T, tuple[str, str]], chosen: T) -> None:
        """`options` has each value's name and explanation."""
        super().__init__()
        self.buttons: dict[T, QRadioButton] = {}
        layout = column(gap=6)
        self.setLayout(layout)
        for value, (name, explanation) in options.items():
            choice = self.buttons[value] = QRadioButton(unmarked(name))
            choice.setAccessibleDescription(explanation)
            lines = column(choice, gap=0)
            if explanation:
                lines.addLayout(row(20, label(explanation, "muted", wrap=True), gap=0))
            layout.addLayout(lines)
            choice.setChecked(value == chosen)
            choice.toggled.connect(lambda on: self.changed.emit() if on else None)

    @property
    def value(self) -> T:
        return next(value for value, choice in self.buttons.items() if choice.isChecked())
