"""What the workspace expects of a page."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tagger_app.domain.records import Doubt, Photo, Step
from tagger_app.gui.actions import Handlers
from tagger_app.gui.context import Context
from tagger_app.gui.widgets.segments import Segments
from tagger_app.library.query_parser import quoted


class Page(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context

    def handlers(self) -> Handlers:
        """The commands that work while this page is in view."""
        raise NotImplementedError

    def refresh(self) -> None:
        """The page has come into view, or other photos have."""

    def follow(self, step: Step | None) -> None:
        """This step was undone or redone; None for several."""
        self.refresh()

    def pick_tag(self, tag: str) -> None:
        """The user clicked this tag in the sidebar."""
        browser = self._context.browser
        browser.show(browser.view._replace(query=quoted(tag), like=None))

    def _find_similar(self, photo: Photo | None) -> None:
        if photo:
            self._context.find_similar.emit(photo)

    def _doubt_switch(self, picked: Callable[[Doubt], object]) -> Segments[Doubt]:
        tips = {Doubt.MISSING: "Tags that photos lack", Doubt.WRONG: "Tags that may be mistakes"}
        with_key = self._context.actions.with_key
        return Segments(
            {doubt: (doubt.title(), with_key(tips[doubt], "doubt")) for doubt in Doubt}, picked
        )
