"""A data set cleaner's day, by mouse wherever there is nothing to type."""

import csv

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tagger_app.domain.records import Doubt
from tagger_app.domain.storage import ExportShape
from tests.collection import THEMES, draw_photo, read_table

MISLABELLED = "woods/13.jpg"


def make_data_set(root):
    """Returns the true tags. `boat` is forgotten most often, and one forest has a camel."""
    truth, lines = {}, ["file,split,tags"]
    for theme, (colour, tags) in THEMES.items():
        for n in range(40):
            name = f"{theme}/{n:02}.jpg"
            draw_photo(root / name, colour, seed=name)
            truth[name] = set(tags)
            forgotten = {tags[n % 8]} if n % 8 < 4 else {"boat"} if n % 8 < 6 else set()
            given = [tag for tag in tags if tag not in forgotten] + ["camel"] * (
                name == MISLABELLED
            )
            lines.append(f"{name},{'test' if n % 5 == 0 else 'train'},{';'.join(given)}")
    (root / "tags.csv").write_text("\n".join(lines) + "\n")
    return truth


def test_cleaners_day(user, tmp_path):
    root = tmp_path / "set"
    truth = make_data_set(root)
    before = read_table(root)
    user.open(root)
    workspace = user.workspace
    pages, tag_page, queue_page = (
        workspace.header.pages.buttons,
        workspace.tag_page,
        workspace.queue_page,
    )

    user.enter("Ctrl+L", "split:test")
    assert "24 locked" in workspace.footer.summary.text()

    user.click(pages["vocabulary"])
    assert workspace.vocabulary_page.tree.topLevelItem(0).text(0) == "boat"
    user.click(workspace.vocabulary_page.reviews[Doubt.MISSING])
    for row, photo in enumerate(tag_page.review.selection.photos):
        if photo.id in tag_page.review.seen and (photo.id in tag_page.review.ticked) != (
            "boat" in truth[photo.path]
        ):
            user.click(tag_page.grid.viewport(), tag_page.grid.cell_rect(row).center())
    user.click(tag_page.commit)

    user.click(pages["queue"])
    user.click(queue_page.doubts.buttons[Doubt.WRONG])
    question = queue_page.queue.question
    assert (question.photo.path, question.tag) == (MISLABELLED, "camel")
    QTest.mouseDClick(queue_page.preview, Qt.MouseButton.LeftButton)
    assert queue_page.preview.zoom > 1
    user.click(queue_page.buttons["no"])

    user.click(queue_page.doubts.buttons[Doubt.MISSING])
    for _ in range(5):
        photo, tag, _ = queue_page.queue.question
        user.click(queue_page.buttons["yes" if tag in truth[photo.path] else "no"])
    unsaved = workspace.session.status.unsaved
    user.click(queue_page.bulk)
    assert "Expected precision" in user.dialog.summary.text()
    promised = int(user.dialog.confirm.text().removeprefix("Accept "))
    user.click(user.dialog.confirm)
    assert workspace.session.status.unsaved == unsaved + promised > unsaved
    assert workspace.session.status.undo.changes == promised

    user.click(workspace.header.save)
    user.click(user.dialog.confirm)
    user.press("Ctrl+E")
    user.dialog.shape.buttons[ExportShape.LOG].click()
    user.click(user.dialog.confirm)

    after = read_table(root)
    for name, tags in after.items():
        if int(name[-6:-4]) % 5 == 0:
            assert tags == before[name]
        else:
            assert set(tags) <= truth[name]
            assert "boat" in tags or not name.startswith("coast")
    with (tmp_path / "set-log.csv").open(encoding="utf-8") as file:
        added = {
            (row["file"], row["tag"])
            for row in csv.DictReader(file)
            if row["decision"] == "present"
        }
    assert added == {(name, tag) for name in after for tag in set(after[name]) - set(before[name])}
