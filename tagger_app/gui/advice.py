"""What to tell the user about a folder that is empty, tiny, untagged, read-only or unreadable."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from tagger_app.domain.errors import AmbiguousError
from tagger_app.domain.wording import counted
from tagger_app.gui import preferences
from tagger_app.gui.context import Context
from tagger_app.gui.dialogs.source import AmbiguityDialog
from tagger_app.gui.widgets.messages import Message, tell
from tagger_app.library.feature_sets import CLASSIC, chosen

_FEW_PHOTOS = 20


def instead_of_photos(context: Context) -> Message:
    session, actions, folder = context.session, context.actions, context.session.folder
    if session.photos and not context.browser.view.is_everything:
        return Message(
            "No photo matches",
            "A word finds a whole tag; sea* finds every tag that starts with sea.",
            "Show All Photos",
            actions["everything"].trigger,
        )
    if folder.scanning.cancelled:
        return Message("Stopped", "No photos were listed yet.", "Resume", folder.rescan)
    if not (folder.last_scan or folder.problem) or (
        folder.last_scan and folder.last_scan.store.listing.photos
    ):
        return Message("Looking for photos…", str(session.library.root))
    if offline := session.library.catalog.photos.offline_count():
        return Message(
            f"{counted(offline, 'photo')} offline",
            "If their drive is unplugged, plug it in. All tags and decisions are kept.",
            "Look Again",
            folder.rescan,
        )
    return Message(
        "No photos here",
        "Neither this folder nor those inside it hold a JPEG, PNG, TIFF, WebP, GIF, BMP, HEIC, "
        "AVIF or RAW file. Copy some in, or open another folder.",
        "Open Another Folder…",
        actions["open"].trigger,
    )


def beside_photos(
    parent: QWidget, context: Context, complaint: str, table_above: Path | None
) -> Iterator[Message]:
    """The most pressing first. `complaint` is about the search."""
    session, actions, folder = context.session, context.actions, context.session.folder
    if complaint:
        yield Message("The search can't be read", complaint)
    if like := context.browser.view.like:
        back = partial(context.browser.show, context.browser.view._replace(like=None))
        yield Message("Similar photos", f"The most like {like.path} come first.", "Back", back)
    problem = folder.problem
    if isinstance(problem, AmbiguousError):
        yield Message(
            "The tags can be read in two ways",
            f"{problem.file} is not read until you choose.",
            "Choose…",
            lambda: AmbiguityDialog(parent, session, problem).open(),
        )
    elif problem:
        yield Message("The tags can't be read", str(problem), "Options…", actions["source"].trigger)
    if warnings := list(folder.warnings):
        yield Message(
            counted(len(warnings), "warning"),
            warnings[0],
            "Show All" * (len(warnings) > 1),
            lambda: tell(parent, "Warnings", "While reading the folder:", warnings),
        )
    if not (folder.last_scan and session.photos):
        return
    if table_above:
        yield Message(
            "The tags are in a folder above",
            f"{table_above} has tags for these photos. Open its folder to work with them.",
            "Open That Folder",
            partial(context.open_folder.emit, table_above.parent),
        )
    if session.library.is_read_only:
        yield Message(
            "Read-only folder",
            "Review as usual: Tagger keeps your answers. To save them, make the folder writable.",
        )
    if not (session.vocabulary or session.library.catalog.pairs.any_present()):
        yield Message(
            "No tags yet",
            f"Tagger suggests the tags that you use. Select a few photos, press "
            f"{actions.key('type_tag')} and name what they show.",
            "Add a Tag",
            actions["type_tag"].trigger,
        )
    elif len(session.photos) < _FEW_PHOTOS:
        yield Message(
            f"Only {counted(len(session.photos), 'photo')}",
            "That is little to learn from. Open the folder that holds your whole collection.",
            "Open Folder…",
            actions["open"].trigger,
        )
    elif chosen(session.library) == CLASSIC and not preferences.recall("models offered"):
        yield Message(
            "Fewer wrong suggestions",
            "Tagger compares colours and textures. With a download it can recognise objects too.",
            "Choose…",
            actions["features"].trigger,
            dismissed=lambda: preferences.remember("models offered", True),
        )
