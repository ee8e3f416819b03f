"""Kills Tagger at random moments of indexing, deciding and saving, and checks that nothing is lost.

python -m tests.end_to_end.kills ROUNDS [SEED]
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tagger_app.domain.storage import Destination
from tagger_app.library import editing, indexing, saving
from tagger_app.library.library import Library
from tagger_app.library.scan import scan
from tests.collection import draw_photo, write_table

NAMES = [f"{number}.{'png' if number % 3 == 0 else 'jpg'}" for number in range(9)]
VOCABULARY = [f"tag {letter}" for letter in "abcdefgh"]


def make_library(folder, kind):
    """Of the photos with keywords, some have them inside, some in a sidecar, and some in both."""
    for name in NAMES:
        draw_photo(folder / name)
    if kind == "table":
        write_table(folder, {name: ["first", "second"] for name in NAMES})
        return
    with Library(folder) as library:
        for names, tag, where in (
            (NAMES[:6], "first", "embedded"),
            (NAMES[3:], "second", "sidecar"),
        ):
            found = scan(library)
            editing.add(library, [found.ids[name] for name in names], [tag])
            saving.save(library, found, Destination(where))


def tags_of(folder):
    with Library(folder) as library:
        assert not library.restored
        ids = scan(library).ids
        return {
            name: set(library.catalog.pairs.of([ids[name]])[ids[name]].present) for name in NAMES
        }


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def work(folder, edits, with_index, tell):
    with Library(folder) as library:
        found = scan(library)
        if with_index:
            indexing.index(library)
        for gesture, names, tag in edits:
            getattr(editing, gesture)(library, [found.ids[name] for name in names], [tag])
            tell(b"e")
        saving.save(library, found, Destination.SOURCE)
        tell(b"s")


def run_and_kill(folder, edits, with_index, seconds):
    """Returns what the victim had confirmed, and whether it died of the kill."""
    reading, writing = os.pipe()
    if not (victim := os.fork()):
        try:
            work(folder, edits, with_index, lambda sign: os.write(writing, sign))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    if seconds is not None:
        time.sleep(seconds)
        os.kill(victim, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
    assert status in (0, -signal.SIGKILL), "it failed by itself"
    with os.fdopen(reading, "rb") as pipe:
        return pipe.read(), status != 0


def edited(tags, edits):
    tags = {name: set(own) for name, own in tags.items()}
    for gesture, names, tag in edits:
        for name in names:
            (tags[name].add if gesture == "add" else tags[name].discard)(tag)
    return tags


def one_round(folder, rng, with_index, seconds):
    if with_index:
        with Library(folder) as library, library.cache.database.writing() as connection:
            connection.execute("DELETE FROM features")
    edits = [
        (gesture, rng.sample(NAMES, 6), rng.choice(VOCABULARY)) for gesture in ("add", "remove")
    ]
    tags, old = tags_of(folder), contents(folder)
    confirmed, killed = run_and_kill(folder, edits, with_index, seconds)
    midway, count = contents(folder), confirmed.count(b"e")

    # The edit that was under way may have been made just before it could be confirmed.
    now = tags_of(folder)
    assert now in (edited(tags, edits[:count]), edited(tags, edits[: count + 1]))
    work(folder, [], with_index, lambda sign: None)
    new = contents(folder)
    assert new.keys() == old.keys(), "a temporary file stayed behind"
    assert all(midway[name] in (old[name], new[name]) for name in old), "a file was half written"
    with Library(folder) as library:
        assert library.unsaved_count() == 0
        assert not with_index or len(library.cache.described("classic")) == len(NAMES)
    for name, content in new.items():  # every place that has a photo's keywords has them all
        if b"dc:subject" in content:
            inside = {tag for tag in VOCABULARY if tag.encode() in content}
            assert inside == now[name.removesuffix(".xmp")] & set(VOCABULARY), name
    with tempfile.TemporaryDirectory() as elsewhere:
        home, os.environ["TAGGER_HOME"] = os.environ["TAGGER_HOME"], elsewhere
        assert tags_of(folder) == now
        os.environ["TAGGER_HOME"] = home
    if not killed:
        return "missed"
    if count < len(edits):
        return "indexing" if with_index and not count else "opening or deciding"
    return "closing" if b"s" in confirmed else "saving"


def main(kills, seed=0):
    rng, moments = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TAGGER_HOME"] = str(Path(scratch, "home"))
        usual = {}
        for kind in ("table", "keywords"):
            make_library(folder := Path(scratch, kind), kind)
            for with_index in (True, False):
                start = time.monotonic()
                run_and_kill(folder, [("add", NAMES, VOCABULARY[with_index])], with_index, None)
                usual[folder, with_index] = time.monotonic() - start
        while moments.total() - moments["missed"] < kills:
            case = Path(scratch, rng.choice(["table", "keywords"])), rng.random() < 0.04
            moments[one_round(case[0], rng, case[1], rng.uniform(0, usual[case]))] += 1
    del moments["missed"]
    print(f"{kills} kills, nothing lost: {dict(moments)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
