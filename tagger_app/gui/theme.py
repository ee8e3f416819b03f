"""Light and dark colours. Greys are neutral, so that they don't tint the photos."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from tagger_app.gui import preferences

RESOURCES = Path(__file__).with_name("resources")


@dataclass(frozen=True)
class Colours:
    canvas: str  # behind photos
    panel: str
    raised: str
    line: str
    handle: str
    text: str
    muted: str
    accent: str
    link: str
    wash: str  # the accent, faintly
    good: str
    bad: str
    unsaved: str
    violet: str  # a second series in a figure


LIGHT = Colours(
    canvas="#ededee", panel="#fafafa", raised="#e9e9ec", line="#d8d8dc", handle="#b9b9bf",
    text="#1d1d20", muted="#66666e", accent="#2569d8", link="#1f5fc8", wash="#dde8fb",
    good="#17804a", bad="#c4362f", unsaved="#c98200", violet="#9450d0",
)  # fmt: skip
DARK = Colours(
    canvas="#171718", panel="#232325", raised="#333336", line="#3a3a3e", handle="#55555b",
    text="#e6e6e8", muted="#9d9da5", accent="#3577e5", link="#74abff", wash="#22334f",
    good="#4cc68a", bad="#f0736c", unsaved="#e8ad45", violet="#b98af0",
)  # fmt: skip

_current = LIGHT


def colours() -> Colours:
    return _current


def follow_system(application: QApplication) -> None:
    application.setStyle("Fusion")
    QGuiApplication.styleHints().colorSchemeChanged.connect(_update)
    _update()


def switch() -> None:
    """To the other theme. Once that is the system's own again, the system is followed."""
    wanted = "light" if _current is DARK else "dark"
    preferences.remember("theme", None if wanted == _system_theme() else wanted)
    _update()


def _system_theme() -> str:
    return "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


def _update() -> None:
    dark = (preferences.recall("theme") or _system_theme()) == "dark"
    _apply(cast(QApplication, QApplication.instance()), DARK if dark else LIGHT)


def _apply(application: QApplication, theme: Colours) -> None:
    global _current
    _current = theme
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    palette = QPalette(QColor(theme.raised), QColor(theme.panel))
    for colour, roles in (
        (theme.text, texts),
        (theme.panel, (role.Window, role.Base)),
        (theme.accent, (role.Highlight, role.Accent)),
        (theme.muted, (role.PlaceholderText,)),
        ("white", (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.handle))
    application.setPalette(palette)
    style = (RESOURCES / "style.qss").read_text(encoding="utf-8")
    application.setStyleSheet(
        Template(style).substitute(asdict(theme), resources=RESOURCES.as_posix())
    )
