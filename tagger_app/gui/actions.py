"""Everything that a menu or a key can do, in one table."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QPushButton, QWidget

from tagger_app.gui import preferences
from tagger_app.gui.widgets.basics import IconButton, button, tooltip

Handlers = Mapping[str, Callable[[], object]]


class Command(NamedTuple):
    name: str
    text: str
    keys: str = ""  # alternatives are joined by "; "
    local: bool = False  # the key works only on the photos, since fields and buttons need it too


SEPARATOR = Command("", "")
MENUS = {
    "&File": (
        Command("open", "Open Folder…", "Ctrl+O"),
        Command("rescan", "Look for Changes", "F5"),
        SEPARATOR,
        Command("save", "Save Tags…", "Ctrl+S"),
        Command("source", "Where Tags Are Kept…"),
        Command("export", "Export…", "Ctrl+E"),
        SEPARATOR,
        Command("close", "Close Folder", "Ctrl+W"),
        Command("quit", "Quit", "Ctrl+Q"),
    ),
    "&Edit": (
        Command("undo", "Undo", "Ctrl+Z"),
        Command("redo", "Redo", "Ctrl+Shift+Z; Ctrl+Y"),
        Command("history", "History…", "Ctrl+H"),
        SEPARATOR,
        Command("search", "Search", "Ctrl+F"),
        Command("select_all", "Select or Tick All", "Ctrl+A"),
        Command("select_none", "Select or Tick None", "Ctrl+D"),
        SEPARATOR,
        Command("type_tag", "Type a Tag", "T"),
        Command("copy", "Copy Tags", "Ctrl+C"),
        Command("paste", "Paste Tags", "Ctrl+V"),
    ),
    "&Review": (
        Command("doubt", "Switch Between Missing and Wrong", "M"),
        Command("why", "Why This Suggestion?", "W"),
        Command("similar", "Find Similar Photos", "F"),
        Command("resort", "Sort Suggestions Anew", "R"),
        SEPARATOR,
        Command("tick", "Tick or Untick", "Space", local=True),
        Command("commit", "Answer the Page", "Return; Enter", local=True),
        Command("next_tag", "Next Tag", "J"),
        Command("previous_tag", "Previous Tag", "K"),
        SEPARATOR,
        Command("yes", "Yes", "Y"),
        Command("no", "No", "N"),
        Command("skip", "Skip", "S"),
        SEPARATOR,
        Command("bulk", "Accept in Bulk…", "Ctrl+B"),
    ),
    "&Library": (
        Command("rename", "Rename or Merge Tag…", "F2"),
        Command("delete", "Delete Tag…", "Del"),
        Command("mute", "Never Suggest This Tag", "Ctrl+Shift+N"),
        SEPARATOR,
        Command("lock", "Lock Photos…", "Ctrl+L"),
        Command("features", "How Photos Are Compared…"),
    ),
    "&View": (
        Command("photos", "By Photo", "Ctrl+1"),
        Command("by_tag", "By Tag", "Ctrl+2"),
        Command("queue", "Queue", "Ctrl+3"),
        Command("vocabulary", "Vocabulary", "Ctrl+4"),
        Command("trust", "Trust", "Ctrl+5"),
        SEPARATOR,
        Command("folders", "Go to the Folders", "F6"),
        Command("tags", "Go to the Tags", "F7"),
        Command("everything", "Show All Photos", "Ctrl+0"),
        Command("order", "Change the Order", "O"),
        SEPARATOR,
        Command("zoom", "Zoom In or Out", "Z"),
        Command("pan_left", "Pan Left", "Alt+Left"),
        Command("pan_right", "Pan Right", "Alt+Right"),
        Command("pan_up", "Pan Up", "Alt+Up"),
        Command("pan_down", "Pan Down", "Alt+Down"),
        SEPARATOR,
        Command("preview", "Show or Hide the Preview", "G"),
        Command("larger", "Larger Thumbnails", "Ctrl++; Ctrl+="),
        Command("smaller", "Smaller Thumbnails", "Ctrl+-"),
        Command("theme", "Switch Between Light and Dark"),
    ),
    "&Help": (Command("keys", "Keys…", "F1"), Command("log", "Open the Log Folder")),
}
COMMANDS = {command.name: command for menu in MENUS.values() for command in menu if command.name}
# Holding one of these keys down would answer questions that nobody has seen.
_ANSWERS = {"commit", "yes", "no"}


class Actions:
    """The window's menus. A command is enabled while someone handles it."""

    def __init__(self, window: QMainWindow) -> None:
        self._actions: dict[str, QAction] = {}
        self._handlers: dict[str, Handlers] = {}
        for title, commands in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for command in commands:
                self._add(menu, command)
        self._apply_keys()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def handle(self, **by_owner: Handlers) -> None:
        """Replace what these owners, such as the window or the page in view, handle."""
        self._handlers |= by_owner
        for name, action in self._actions.items():
            action.setEnabled(any(name in handlers for handlers in self._handlers.values()))

    def attach_local(self, photos: QWidget) -> None:
        photos.addActions([self[name] for name, command in COMMANDS.items() if command.local])

    def key(self, name: str) -> str:
        return self[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def remap(self, name: str, key: QKeySequence) -> None:
        """Give a command this key, which any other command loses."""
        own = {name: key.toString()}
        for other, action in self._actions.items():
            if other != name and key in action.shortcuts():
                kept = [each for each in action.shortcuts() if each != key]
                own[other] = QKeySequence.listToString(kept)
        preferences.remember("keys", preferences.recall("keys", {}) | own)
        self._apply_keys()

    def reset_keys(self) -> None:
        preferences.remember("keys", {})
        self._apply_keys()

    def with_key(self, text: str, name: str) -> str:
        return f"{text} ({key})" if (key := self.key(name)) else text

    def button(self, name: str, text: str, role: str = "") -> QPushButton:
        made = button(text, self[name].trigger, role)
        made.setToolTip(tooltip(self.with_key(COMMANDS[name].text.rstrip("…"), name)))
        return made

    def icon_button(self, name: str, icon: str) -> IconButton:
        purpose = self.with_key(COMMANDS[name].text.rstrip("…"), name)
        return IconButton(icon, purpose, self[name].trigger, "text")

    def _add(self, menu: QMenu, command: Command) -> None:
        if command is SEPARATOR:
            menu.addSeparator()
            return
        action = self._actions[command.name] = menu.addAction(command.text)
        action.setAutoRepeat(command.name not in _ANSWERS)
        if command.local:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: self._run(command.name))

    def _run(self, name: str) -> None:
        next(handlers[name] for handlers in self._handlers.values() if name in handlers)()

    def _apply_keys(self) -> None:
        own = preferences.recall("keys", {})
        for name, command in COMMANDS.items():
            keys = own.get(name, command.keys)
            self[name].setShortcuts(QKeySequence.listFromString(keys) if keys else [])
