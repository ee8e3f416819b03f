"""Random runs of saves and outside edits, against a plain set of tags."""

import random

import pytest

from tagger_app.domain.storage import Destination
from tests.tagfiles.keywords.photos import jpeg, raw, subject

WORDS = ["a", "b", "c", "d", "e"]
MAKERS = {
    "a.jpg": lambda words: jpeg(subject(*words)),
    "a.dng": lambda words: raw(subject(*words)),
    "a.jpg.xmp": lambda words: subject(*words),
    "a.xmp": lambda words: subject(*words),
}


def check_history(folder, chance):
    def some():
        return set(chance.sample(WORDS, chance.randint(0, 2)))

    # What each file holds is known only until we save to it.
    held = {name: some() for name in MAKERS if name == "a.jpg" or chance.random() < 0.5}
    for name, words in held.items():
        folder.put(name, MAKERS[name](sorted(words)), modified=chance.choice([1000, 4e9]))
    tags = set(folder.tags("a.jpg"))
    for step in range(6):
        if held and chance.random() < 0.4:
            name = chance.choice(sorted(held))
            removed, added = held[name] & some(), {f"outside {step}"}
            held[name] = held[name] - removed | added
            folder.put(name, MAKERS[name](sorted(held[name])))
            found = folder.tags("a.jpg")
        else:
            removed, added = tags & some(), {f"ours {step}"} | some() - tags
            to = chance.choice(list(Destination))
            outcome = folder.save("a.jpg", sorted(added), sorted(removed), to)
            held = {name: words for name, words in held.items() if name not in outcome.written}
            found = outcome.stored.tags
        tags = tags - removed | added
        assert set(found) == tags


@pytest.mark.parametrize("seed", range(30))
def test_the_files_follow_the_model(folder, seed):
    check_history(folder, random.Random(seed))
