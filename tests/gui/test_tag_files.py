from tagger_app.domain.storage import Destination, ExportShape
from tests.collection import draw_photo, write_table


def choose(user, text):
    button = next(b for b in user.dialog.choices.buttons.values() if text in b.text())
    button.click()


def test_destination_is_remembered(user, tmp_path):
    photo = draw_photo(tmp_path / "a.jpg")
    user.open(tmp_path)
    user.press("T")
    user.type("boat")
    user.press("Return", "Ctrl+S")
    assert user.dialog.table.rows[0][2] == "a.jpg.xmp"
    user.dialog.destination.buttons[Destination.EMBEDDED].click()
    user.settle()
    assert user.dialog.table.rows[0][2] == "a.jpg"
    user.press("Return")
    assert b"boat" in photo.read_bytes()
    user.restart()
    user.open(tmp_path)
    user.press("Ctrl+S")
    assert user.dialog.destination.value == Destination.EMBEDDED


def test_import_then_change_the_place(user, photos):
    user.open(photos)
    assert user.workspace.footer.source.text() == "tags.csv"
    user.click(user.workspace.footer.source)
    choose(user, "folder")
    assert "coast/00.jpg:  coast" in user.dialog.preview.toPlainText()
    user.click(user.dialog.import_button)
    assert user.chips == ["sea", "beach", "coast"]
    user.click(user.workspace.footer.source)
    choose(user, "keywords")
    user.press("Return")
    assert user.chips == ["coast"]


def test_rival_tables_are_asked_about(user, photos):
    (photos / "tags.csv").rename(photos / "labels.csv")
    write_table(photos, {"coast/00.jpg": ["other", "words"], "coast/01.jpg": ["other"]})
    user.open(photos)
    assert user.chips == []
    user.click(user.workspace.notice.remedy)
    choose(user, "tags.csv")
    assert "other" in user.dialog.preview.toPlainText()
    user.press("Return")
    assert user.chips == ["other", "words"]


def test_export_the_log(user, photos, tmp_path):
    user.open(photos)
    accepted = user.offered[0]
    user.press("1", "Ctrl+E")
    user.dialog.shape.buttons[ExportShape.LOG].click()
    user.press("Return")
    assert (
        f"coast/00.jpg,{accepted},present,unknown,0." in (tmp_path / "photos-log.csv").read_text()
    )
