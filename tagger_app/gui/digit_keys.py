"""Tells which of the keys 1 to 9 was pressed, on any keyboard layout.

The sign that a key gives is no guide: Shift+2 is `@` in the US and `"` in Germany, and in France
the digits themselves need Shift. So the key's place on the keyboard counts.
"""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_X11_CODES = range(10, 19)  # Wayland's too
_WINDOWS_CODES = range(2, 11)
_MACOS_CODES = (18, 19, 20, 21, 23, 22, 26, 28, 25)
_US_SIGNS = [ord(sign) for sign in "!@#$%^&*("]
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def digit_of(event: QKeyEvent) -> int | None:
    """1 to 9, with or without Shift; None for any other key."""
    if event.modifiers() & _COMMANDS:
        return None
    if sys.platform == "darwin":
        code, top_row = event.nativeVirtualKey(), _MACOS_CODES
    else:
        code = event.nativeScanCode()
        top_row = _WINDOWS_CODES if sys.platform == "win32" else _X11_CODES
    if code in top_row:
        return top_row.index(code) + 1
    if Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9:  # the number pad
        return event.key() - Qt.Key.Key_0
    # On-screen keyboards send no key code.
    if not code and event.key() in _US_SIGNS:
        return _US_SIGNS.index(event.key()) + 1
    return None
