from dataclasses import replace

import numpy as np
import pytest

from tagger_app.completion.parameters import DEFAULTS
from tagger_app.domain.progress import unreported
from tagger_app.domain.storage import Source
from tagger_app.evaluation.demo import exhibit
from tagger_app.evaluation.demo.demonstration import Answer, Demonstration, Settings
from tagger_app.evaluation.demo.drawing import draw
from tagger_app.evaluation.demo.scenes import invent
from tests.collection import snapshot

SCENES = [invent(f"test {number}") for number in range(150)]


def test_every_tag_shows_in_the_picture():
    """Taking a thing out of a scene changes its picture, so no tag is only a word."""
    implied_by_the_place = {"sea", "houses", "dunes", "trees"}
    for thing in {thing for scene in SCENES for thing in scene.things} - implied_by_the_place:
        scene = next(scene for scene in SCENES if thing in scene.things)
        without = scene._replace(things=scene.things - {thing})
        assert draw(scene).tobytes() != draw(without).tobytes(), thing


def test_a_seed_always_gives_the_same_picture():
    assert draw(invent("one")).tobytes() == draw(invent("one")).tobytes()


@pytest.fixture
def shown(photos, tagger_home):
    before = snapshot(photos)
    made = exhibit.from_folder(photos, Source(), 0, unreported)
    assert snapshot(photos) == before
    assert not list(tagger_home.iterdir())
    return made


def test_frames_reached_step_by_step_equal_fresh_ones(shown):
    running = Demonstration(shown, seed=1)
    first = running.frame(Settings())
    answer = Answer(int(first.ranking.photos[0]), int(first.ranking.tags[0]), True)
    for settings in (
        Settings(answers=(answer,)),
        Settings(parameters=replace(DEFAULTS, delta=1), answers=(answer,)),
        Settings(parameters=replace(DEFAULTS, xi=0.5)),
        Settings(share=0.7),
    ):
        frame, fresh = running.frame(settings), Demonstration(shown, seed=1).frame(settings)
        np.testing.assert_allclose(frame.combined, fresh.combined, atol=1e-3)
        assert frame.moved.any() == bool(settings.answers)


def test_running_precision_counts_the_hidden_tags(shown):
    frame = Demonstration(shown, seed=1).frame(Settings())
    taken = 20
    right = sum(
        shown.truth[pair]
        for pair in zip(frame.ranking.photos[:taken], frame.ranking.tags[:taken], strict=True)
    )
    hidden = shown.truth.sum() - (frame.states > 0).sum()
    assert frame.ranking.precision_and_recall(taken) == (right / taken, right / hidden)
