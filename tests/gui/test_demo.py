import pytest

from tagger_app.domain.storage import Source
from tagger_app.evaluation.demo import drawn_photos
from tagger_app.gui.demo.stage import RIVALS
from tagger_app.gui.demo.window import DemoWindow


@pytest.fixture
def present(user):
    def start(folder):
        user.replace_window(DemoWindow(folder, Source(), seed=0))
        user.settle()
        return user.window.performance

    return start


def test_the_whole_show_on_drawn_scenes(user, present, monkeypatch):
    monkeypatch.setattr(drawn_photos, "SCENES", 90)
    show = present(None)
    stage, first = show.stage, show.stage.frame
    assert "drawn" in stage.exhibit.title

    user.press("Space")
    user.until(lambda: stage.taken == first.ranking.hidden)
    user.press("T")
    assert "of the hidden found" in show.matrices[1].accessibleName()

    user.click(show.matrices[0])
    assert show.merge.isVisible()
    user.press("1")
    assert stage.frame.moved.any()
    assert (stage.frame.states > 0).sum() == (first.states > 0).sum() + 1

    for name, slider in show.controls.sliders.items():
        before = stage.frame.combined
        slider.setValue(slider.value() + 2)
        user.settle()
        assert (stage.frame.combined != before).any(), name

    user.press("PgDown")
    assert stage.rivals.keys() == RIVALS.keys()
    ours, commonest = (
        r.precision_and_recall(stage.taken)[0]
        for r in (stage.rivals["auto"], stage.rivals["popular"])
    )
    assert ours > commonest
    user.click(show.reset)
    assert stage.frame.combined == pytest.approx(first.combined, abs=1e-4)
    assert (stage.taken, stage.truth_revealed) == (0, False)


def test_a_folder_without_tags_says_what_is_needed(user, present, tmp_path):
    assert present(tmp_path) is None
    assert "two tags" in user.window.waiting.message.text
