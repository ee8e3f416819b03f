"""The folders and the tags, at the left."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit

from tagger_app.domain.records import Doubt
from tagger_app.domain.tags import parents
from tagger_app.gui.context import Context
from tagger_app.gui.panes import panes
from tagger_app.gui.widgets.basics import column, frame, label, row
from tagger_app.gui.widgets.tag_field import completions
from tagger_app.gui.widgets.tree import Tree

_ALL = "/"  # no folder has this path


def _folders_above(folder: str) -> list[str]:
    parts = folder.split("/")
    return [] if folder == _ALL else [_ALL, *("/".join(parts[:n]) for n in range(1, len(parts)))]


def _keep_only(tree: Tree, text: str) -> None:
    """The keys act on the current row, so that goes to the closest match."""
    tree.keep_only(text)
    if text and (found := completions(text, sorted(tree.by_key, key=len))):
        tree.point_at(found[0])


def tag_filter(tree: Tree) -> QLineEdit:
    field = QLineEdit(placeholderText="Filter tags", clearButtonEnabled=True)
    field.setAccessibleName("Filter tags")
    field.textChanged.connect(partial(_keep_only, tree))
    field.returnPressed.connect(tree.setFocus)
    return field


class Sidebar(QFrame):
    folder_picked = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._doubt: Doubt | None = None
        self.folders = Tree("Folders", ("Folder", "Photos"), _folders_above, 52)
        self.tags = Tree("Tags", ("Tag", "Photos"), parents, 52)
        self._meaning = label(role="heading")
        for tree in (self.folders, self.tags):
            tree.setHeaderHidden(True)
            tree.setProperty("role", "side")
        folders = column(row(label("FOLDERS", "heading"), margin=(12, 0)), self.folders, gap=4)
        tags = column(
            row(self._meaning, margin=(12, 0)),
            row(tag_filter(self.tags), margin=(10, 0)),
            self.tags,
            gap=6,
        )
        for part in (folders, tags):
            part.setContentsMargins(0, 10, 0, 0)
        self.setLayout(
            row(panes("sidebar", (frame(folders), 200), (frame(tags), 440), stacked=True))
        )
        self.setProperty("role", "panel")
        self.setMinimumWidth(170)

        self.folders.picked.connect(self._pick_folder)
        context.browser.folders_changed.connect(self._show_folders)
        context.session.photos_changed.connect(self._show_folders)
        context.browser.changed.connect(
            lambda: self.folders.point_at(context.browser.view.folder or _ALL)
        )
        context.health.changed.connect(self._show_tags)
        self.count(None)

    def count(self, doubt: Doubt | None) -> None:
        """Show for each tag its photos by name, or the likely mistakes with the worst first."""
        self._doubt = doubt
        self._meaning.setText(f"TAGS, LIKELY {doubt.upper()}" if doubt else "TAGS")
        self._show_tags()
        self.tags.order_by(int(doubt is not None))

    def _pick_folder(self, folder: str) -> None:
        browser = self._context.browser
        browser.show(browser.view._replace(folder=folder.strip("/"), like=None))
        self.folder_picked.emit()

    def _show_folders(self) -> None:
        counts = {_ALL: len(self._context.session.photos), **self._context.browser.folders}
        first_time = not self.folders.by_key
        # "All photos" comes first, so it is there even if the others take several turns.
        self.folders.show_rows({folder: (count,) for folder, count in counts.items()})
        if first_time:
            self.folders.by_key[_ALL].setText(0, "All photos")
            self.folders.by_key[_ALL].setExpanded(True)

    def _show_tags(self) -> None:
        tags = self._context.health.tags
        field = self._doubt or "photos"
        self.tags.show_rows({tag: (round(getattr(own, field)),) for tag, own in tags.items()})
