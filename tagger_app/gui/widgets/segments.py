"""A row of buttons of which one is down."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame

from tagger_app.gui.widgets.basics import button, row, tooltip

T = TypeVar("T")


class Segments(QFrame, Generic[T]):
    def __init__(self, options: Mapping[T, tuple[str, str]], picked: Callable[[T], object]) -> None:
        """`options` has each value's text and tooltip."""
        super().__init__()
        self.buttons = {
            value: button(text, partial(picked, value), "segment")
            for value, (text, _) in options.items()
        }
        for value, each in self.buttons.items():
            each.setToolTip(tooltip(options[value][1]))
            each.setCheckable(True)
            each.setAutoExclusive(True)
        self.setProperty("role", "segments")
        self.setLayout(row(*self.buttons.values(), margin=2, gap=2))

    def show_value(self, value: T) -> None:
        self.buttons[value].setChecked(True)
