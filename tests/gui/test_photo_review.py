import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from tagger_app.gui.digit_keys import digit_of
from tests.collection import read_table, snapshot


def test_opens_on_the_first_photo_and_changes_no_file(user, photos):
    before = snapshot(photos)
    user.open(photos)
    assert user.chips == ["sea", "beach"]
    assert set(user.offered[:2]) == {"sky", "boat"}
    assert user.workspace.photo_page.preview.loaded
    assert user.workspace.header.unsaved.text() == "No unsaved edits"
    user.window.close()
    assert snapshot(photos) == before


def test_accept_reject_and_save_by_keys(user, photos):
    user.open(photos)
    first, second, *_ = shown = user.offered
    user.press("1", "Shift+2")
    assert user.offered[: len(shown)] == shown
    assert [row.verdict.text() for row in user.inspector.suggestions.rows[:2]] == [
        "added",
        "rejected",
    ]
    assert user.chips == ["sea", "beach", first]
    assert user.workspace.header.unsaved.text() == "1 unsaved edit"

    user.press("Ctrl+S")
    assert user.dialog.windowTitle() == "Save tags"
    assert user.dialog.table.rows == [("coast/00.jpg", f"+{first}", "tags.csv", "")]
    assert read_table(photos)["coast/00.jpg"] == ["sea", "beach"]
    user.press("Return")
    assert read_table(photos)["coast/00.jpg"] == ["sea", "beach", first]
    assert user.workspace.header.unsaved.text() == "No unsaved edits"

    user.press("Right", "Left")
    assert not {first, second} & set(user.offered)


def test_escape_saves_nothing(user, photos):
    before = snapshot(photos)
    user.open(photos)
    user.press("1", "Ctrl+S", "Esc")
    assert user.dialog is None
    assert snapshot(photos) == before


def test_undo_survives_a_restart_and_goes_to_its_photo(user, photos):
    user.open(photos)
    user.press("Right", "1")
    added = user.chips
    assert added
    user.restart()
    user.open(photos)
    user.press("Ctrl+Z")
    assert user.workspace.browser.selection.current.path == "coast/01.jpg"
    assert user.chips == []
    user.press("Ctrl+Shift+Z")
    assert user.chips == added


def test_typing_a_tag(user, photos):
    user.open(photos)
    user.press("T")
    user.type("007 cam")
    user.press("Return", "T")
    user.type("cam")
    user.press("Tab", "Return", "T")
    user.type("dee")
    user.press("Down", "Return", "T")
    user.type("se")  # a completion that was not picked is not taken
    user.press("Return", "T")
    user.type("mo")
    user.press("Esc")
    assert user.chips == ["sea", "beach", "007 cam", "camel", "deer", "se"]
    user.press("Right")
    assert user.workspace.browser.selection.row == 1


def test_mouse_alone(user, photos):
    user.open(photos)
    first = user.offered[0]
    user.click(user.inspector.suggestions.rows[0].accept)
    user.click(user.inspector.chips.chips[0].button)
    assert user.chips == ["beach", first]
    grid = user.workspace.photo_page.grid
    user.click(grid.viewport(), grid.cell_rect(2).center())
    assert user.workspace.browser.selection.current.path == "coast/02.jpg"


def test_a_tag_for_a_selection_is_one_step(user, photos):
    user.open(photos)
    user.press("Shift+Right", "Shift+Right", "T")
    user.type("trip")
    user.press("Return")
    assert user.workspace.header.unsaved.text() == "3 unsaved edits"
    assert user.workspace.footer.news.text() == "Add “trip” on 3 photos"
    user.press("Ctrl+Z")
    assert user.workspace.header.unsaved.text() == "No unsaved edits"


@pytest.mark.skipif(sys.platform != "linux", reason="the key codes are X11's")
@pytest.mark.parametrize(
    ("sign", "code", "digit"),
    [("@", 11, 2), ('"', 11, 2), ('"', 12, 3), ("É", 11, 2), ("7", 79, 7), ("!", 61, None)],
    ids=["US", "German", "French 3", "French 2", "number pad", "French ! key"],
)
def test_digits_go_by_place(sign, code, digit):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(sign), Qt.KeyboardModifier.NoModifier, code, 0, 0)
    assert digit_of(event) == digit
