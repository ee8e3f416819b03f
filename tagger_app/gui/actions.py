"""Everything that a menu or a key can do, in one table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from tagger_app.gui.widgets.basics import IconButton

Handlers = Mapping[str, Callable[[], object]]


class Command(NamedTuple):
    name: str
    menu: str
    text: str
    keys: str = ""  # alternatives are joined by "; "
    starts_group: bool = False


COMMANDS = (
    Command("open", "&File", "Open Folder…", "Ctrl+O"),
    Command("rescan", "&File", "Look for Changes", "F5"),
    Command("save", "&File", "Save Tags…", "Ctrl+S", starts_group=True),
    Command("source", "&File", "Where Tags Are Kept…"),
    Command("export", "&File", "Export…", "Ctrl+E"),
    Command("close", "&File", "Close Folder", "Ctrl+W", starts_group=True),
    Command("quit", "&File", "Quit", "Ctrl+Q"),
    Command("undo", "&Edit", "Undo", "Ctrl+Z"),
    Command("redo", "&Edit", "Redo", "Ctrl+Shift+Z; Ctrl+Y"),
    Command("select_all", "&Edit", "Select All", "Ctrl+A", starts_group=True),
    Command("type_tag", "&Edit", "Add a Tag", "T", starts_group=True),
    Command("resort", "&Edit", "Sort Suggestions Anew", "R"),
    Command("zoom", "&View", "Zoom to Full Size", "Z"),
    Command("preview", "&View", "Show or Hide the Preview", "G"),
    Command("larger", "&View", "Larger Thumbnails", "Ctrl++; Ctrl+=", starts_group=True),
    Command("smaller", "&View", "Smaller Thumbnails", "Ctrl+-"),
)


class Actions:
    """The window's menus. A command is enabled while someone handles it."""

    def __init__(self, window: QMainWindow) -> None:
        self._actions: dict[str, QAction] = {}
        self._handlers: Handlers = {}
        menus: dict[str, QMenu] = {}
        for name, menu, text, keys, starts_group in COMMANDS:
            if menu not in menus:
                menus[menu] = window.menuBar().addMenu(menu)
            if starts_group:
                menus[menu].addSeparator()
            action = self._actions[name] = menus[menu].addAction(text)
            action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
            action.triggered.connect(lambda _=False, name=name: self._handlers[name]())

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def handle(self, handlers: Handlers) -> None:
        self._handlers = handlers
        for name, action in self._actions.items():
            action.setEnabled(name in handlers)

    def key(self, name: str) -> str:
        return self[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def with_key(self, text: str, name: str) -> str:
        return f"{text} ({key})" if (key := self.key(name)) else text

    def icon_button(self, name: str, icon: str, purpose: str) -> IconButton:
        return IconButton(icon, self.with_key(purpose, name), self[name].trigger, "text")
