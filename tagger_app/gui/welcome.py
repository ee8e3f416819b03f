"""The page shown while no folder is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QWidget

from tagger_app.gui.actions import Actions
from tagger_app.gui.icons import application_icon
from tagger_app.gui.preferences import recent_folders
from tagger_app.gui.widgets.basics import STRETCH, Line, button, column, frame, label, row


class WelcomePage(QWidget):
    def __init__(self, actions: Actions, open_folder: Callable[[Path], object]) -> None:
        super().__init__()
        logo = label()
        logo.setPixmap(application_icon().pixmap(QSize(72, 72), self.devicePixelRatioF()))
        name = column(
            STRETCH,
            label("Tagger", "title"),
            label("Finds the tags that your photos are missing.", "muted"),
            STRETCH,
            gap=2,
        )
        self.open = button("Open Folder…", actions["open"].trigger, "primary")
        self.open.setAutoDefault(True)
        content = column(
            frame(row(logo, 6, name, STRETCH)),
            18,
            row(self.open, label("or drop a folder here", "muted"), STRETCH, gap=12),
            label("Nothing in it changes until you save.", "muted"),
            18,
        )
        self.recent = []
        if folders := recent_folders():
            content.addWidget(label("RECENT", "heading"))
        for folder in folders:
            self.recent.append(button(folder.name[:40], partial(open_folder, folder), "link"))
            place = Line("muted", Qt.TextElideMode.ElideMiddle)
            place.show_text(str(folder.parent))
            content.addLayout(row(self.recent[-1], place, STRETCH, gap=12))
        card = frame(content)
        card.setFixedWidth(460)
        self.setLayout(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))
        self.setFocusProxy(self.open)
