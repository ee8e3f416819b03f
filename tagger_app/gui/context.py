"""What all parts of one library's workspace share."""

from dataclasses import dataclass, field
from pathlib import Path

from tagger_app.domain.records import Doubt, Photo
from tagger_app.domain.wording import counted
from tagger_app.gui.actions import Actions
from tagger_app.gui.thumbnails import Thumbnails
from tagger_app.library.live.browser import Browser
from tagger_app.library.live.health import Health
from tagger_app.library.live.mailbox import Event
from tagger_app.library.live.session import Session


@dataclass(frozen=True)
class Context:
    session: Session
    browser: Browser
    health: Health
    thumbnails: Thumbnails
    actions: Actions
    # Requests to the workspace:
    announce: Event[[str]] = field(default_factory=Event)
    review_tag: Event[[str, Doubt]] = field(default_factory=Event)
    open_folder: Event[[Path]] = field(default_factory=Event)
    find_similar: Event[[Photo]] = field(default_factory=Event)

    @property
    def scope_in_words(self) -> str:
        if self.browser.scope is None:
            return "the whole library"
        return f"the {counted(len(self.browser.scope), 'photo')} in view"

    def outlook_in_words(self, doubt: Doubt) -> str:
        """Empty once every photo has been looked at."""
        unseen = self.session.adviser.outlook.unseen(doubt)
        return f"Still looking at {unseen:,} photos" if unseen > 1 else ""
