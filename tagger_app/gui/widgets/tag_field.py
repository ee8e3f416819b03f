"""A field for typing a tag, completed from the library's vocabulary."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from tagger_app.domain.tags import normalise

_MOST_COMPLETIONS = 10


def completions(typed: str, vocabulary: Iterable[str]) -> list[str]:
    """Tags that start with the text, then those that contain it; each in the given order."""
    wanted = normalise(typed).casefold()
    found = [tag for tag in vocabulary if wanted in tag.casefold()] if wanted else []
    return sorted(found, key=lambda tag: not tag.casefold().startswith(wanted))[:_MOST_COMPLETIONS]


class TagField(QLineEdit):
    """Enter gives the text as typed or the completion picked; Tab takes the first completion."""

    entered = Signal(str)
    finished = Signal()  # the keys should go back to the photos

    def __init__(self, hint: str, vocabulary: Callable[[], Mapping[str, int]]) -> None:
        super().__init__()
        self.setPlaceholderText(hint)
        self.setAccessibleName(hint)
        self._vocabulary = vocabulary
        self._model = QStringListModel(self)
        self.choices = QCompleter(self._model, self)
        self.choices.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.choices.setMaxVisibleItems(_MOST_COMPLETIONS)
        self.choices.setWidget(self)
        self.choices.highlighted.connect(self.setText)
        self.choices.activated.connect(self._enter)
        self.textEdited.connect(self._complete)

    def event(self, event: QEvent) -> bool:
        is_key = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if is_key and self._handle(event):  # type: ignore[arg-type]
            event.accept()
            return True
        return super().event(event)

    def _handle(self, key: QKeyEvent) -> bool:
        offered = self._model.stringList()
        if key.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter(self.text(), stay=bool(key.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key.key() == Qt.Key.Key_Escape:
            self._enter("")
        elif key.key() == Qt.Key.Key_Tab and offered:
            self.setText(offered[0])
            self._complete("")
        else:
            return False
        return True

    def _enter(self, text: str, stay: bool = False) -> None:
        self._complete("")
        self.clear()
        if normalise(text):
            self.entered.emit(text)
        if not stay:
            self.finished.emit()

    def _complete(self, typed: str) -> None:
        found = completions(typed, self._vocabulary())
        self._model.setStringList(found)
        if popup := self.choices.popup():
            if found:
                self.choices.blockSignals(True)  # it would pick the first one by itself
                self.choices.complete()
                popup.selectionModel().clear()
                self.choices.blockSignals(False)
            else:
                popup.hide()
