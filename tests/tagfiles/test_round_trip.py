"""What holds for every format that can be written."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tagger_app.domain.storage import Destination
from tagger_app.domain.tags import normalise
from tests.tagfiles.folders import edit, make, read, save, snapshot, store_of


class Format(NamedTuple):
    """A library in which the photo a has cat and dog, b has sky, and c has nothing."""

    files: dict
    cannot_hold: str = ""  # a plain tag without any of these characters is never refused
    suffix: str = ".jpg"
    to: Destination = Destination.SOURCE


FORMATS = {
    "captions": Format({"a.txt": "cat, dog\n", "b.txt": "sky"}, ","),
    "hydrus": Format({"a.jpg.txt": "cat\ndog\n", "b.jpg.txt": "sky"}),
    "semicolons": Format({"tags.csv": "file,tags\na.jpg,cat;dog\nb.jpg,sky\n"}, ";"),
    "commas": Format({"tags.tsv": "path\tlabels\r\na.jpg\tcat, dog\r\nb.jpg\tsky"}, ";,"),
    "bars": Format({"tags.csv": "file;tags\na.jpg;cat|dog\nb.jpg;sky\n"}, ";,|"),
    "brackets": Format({"tags.csv": "file,tags\na.jpg,\"['cat', 'dog']\"\nb.jpg,['sky']\n"}),
    "spaces": Format(
        {"train.csv": "image_name,tags\na,cat dog\nb,sky\nx,cat sky x_1\ny,dog sky\nz,x_1 sky\n"},
        ";,| ",
    ),
    "onehot": Format({"_classes.csv": "filename, cat, dog, sky\na.jpg, 1, 1, 0\nb.jpg, 0, 0, 1\n"}),
    "long": Format({"tags.csv": "file,tag\na.jpg,cat\na.jpg,dog\nb.jpg,sky\n"}),
    "open images": Format(
        {"labels.csv": "ImageID,LabelName,Confidence\na,cat,1\na,dog,1\nb,sky,1"}
    ),
    "metadata.csv": Format(
        {"metadata.csv": 'file_name,text\na.jpg,"cat, dog"\nb.jpg,sky\nx,"a,b"\ny,"b,c"\n'}, ","
    ),
    "jsonl arrays": Format(
        {
            "metadata.jsonl": '{"file_name": "a.jpg", "tags": ["cat", "dog"]}\n'
            '{"file_name": "b.jpg", "tags": ["sky"]}\n'
        }
    ),
    "jsonl text": Format(
        {
            "metadata.jsonl": '{"file_name":"a.jpg","tags":"cat;dog"}\n'
            '{"file_name":"b.jpg","tags":"sky"}'
        },
        ";",
    ),
    "sidecars": Format({}, to=Destination.SIDECAR),
    "inside JPEG": Format({}, to=Destination.EMBEDDED),
    "inside PNG": Format({}, suffix=".png", to=Destination.EMBEDDED),
    "inside TIFF": Format({}, suffix=".tif", to=Destination.EMBEDDED),
}
PLAIN = ["007", "NA", "for_mom", "f2.8", "poster (object)", "Paris, France", "Kaunas", "Kaūnas"]
PLAIN += ["<b>", "'; --", "=1+1", "'=1", "../x", 'a "b"', "AC/DC", "Places|Italy", "猫", "file"]

tag_text = (
    st.one_of(
        st.sampled_from(PLAIN),
        st.text(st.characters(exclude_categories=["Cs"]), max_size=8),
        st.text("ab ,;|\"'\n\r\t[]=\\\ufeff", max_size=6),
    )
    .map(normalise)
    .filter(bool)
)

every_format = pytest.mark.parametrize("form", FORMATS.values(), ids=FORMATS)


def library(root, form):
    photos = a, b, _ = [stem + form.suffix for stem in "abc"]
    make(root, form.files, photos)
    if not form.files:
        save(root, edit(a, added=["cat", "dog"]), edit(b, added=["sky"]), to=form.to)
    return photos


@every_format
def test_reading_and_planning_touch_nothing(tmp_path, form):
    a, b, c = library(tmp_path, form)
    before = snapshot(tmp_path)
    stored = read(tmp_path)
    (plan,) = store_of(tmp_path).plan([edit(c, stored[c], added=["sea"])], form.to)
    assert [stored[photo].tags for photo in (a, b, c)] == [("cat", "dog"), ("sky",), ()]
    assert snapshot(tmp_path) == before
    assert save(tmp_path, plan.edit, to=form.to)[c].written == plan.files != ()


@every_format
def test_an_edit_that_changes_nothing_writes_nothing(tmp_path, form):
    a, _, _ = library(tmp_path, form)
    before = snapshot(tmp_path)
    outcome = save(tmp_path, edit(a, read(tmp_path)[a], added=["cat"], removed=["sea"]))[a]
    assert (outcome.written, outcome.error) == ((), "")
    assert snapshot(tmp_path) == before


@every_format
def test_a_tag_stays_one_tag_as_typed(tmp_path, form):
    a, _, _ = library(tmp_path, form)
    held = [tag for tag in PLAIN if not set(tag) & set(form.cannot_hold)]
    outcome = save(tmp_path, edit(a, read(tmp_path)[a], added=PLAIN), to=form.to)[a]
    assert set(read(tmp_path)[a].tags) == {"cat", "dog", *held}
    assert [tag for tag in PLAIN if repr(tag) not in outcome.error] == held


@every_format
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.integers(0, 2), st.sets(tag_text, max_size=3), st.booleans()),
        min_size=1,
        max_size=3,
    )
)
def test_what_is_saved_reads_back_to_a_new_catalogue(tmp_path_factory, form, steps):
    root = tmp_path_factory.mktemp("library")
    photos = library(root, form)
    for index, tags, clear in steps:
        photo, before = photos[index], read(root)
        # With every tag gone, nothing would show which format this is.
        removed = set(before[photo].tags) - tags - {"sky"} if clear else set()
        change = edit(photo, before[photo], added=sorted(tags), removed=sorted(removed))
        store = store_of(root)
        (outcome,) = store.write([change], form.to)
        after = read(root)
        wanted = set(before[photo].tags) - removed | tags
        assert set(after[photo].tags) <= set(before[photo].tags) | tags
        assert bool(outcome.error) == (set(after[photo].tags) != wanted)
        if outcome.stored:
            assert outcome.stored.tags == after[photo].tags
            assert outcome.stored.version == store_of(root).version(change.photo)
        assert all(after[other].tags == before[other].tags for other in photos if other != photo)


@every_format
def test_an_outside_removal_stands_beside_our_edit(tmp_path, form):
    a, _, _ = library(tmp_path, form)
    last = read(tmp_path)[a]
    store = store_of(tmp_path)
    save(tmp_path, edit(a, last, removed=["dog"]), to=form.to)
    (outcome,) = store.write([edit(a, last, added=["sea"])], form.to)
    assert outcome.stored.tags == read(tmp_path)[a].tags == ("cat", "sea")


@every_format
def test_a_tag_deleted_everywhere_stays_deleted(tmp_path, form):
    a, b, _ = library(tmp_path, form)
    outcome = save(tmp_path, edit(b, read(tmp_path)[b], removed=["sky"]), to=form.to)[b]
    after = read(tmp_path, {b: outcome.stored})
    assert (after[a].tags, after[b].tags, after[b].orphaned) == (("cat", "dog"), (), ())


@every_format
def test_a_renamed_photo_loses_no_tags(tmp_path, form):
    a, _, _ = library(tmp_path, form)
    last, renamed = read(tmp_path)[a], f"renamed{form.suffix}"
    (tmp_path / a).rename(tmp_path / renamed)
    now = read(tmp_path, {renamed: last})[renamed]
    assert now.tags + now.orphaned == ("cat", "dog")
    assert now.version != last.version or not now.orphaned
    save(tmp_path, edit(renamed, now, added=now.orphaned), to=form.to)
    assert read(tmp_path)[renamed].tags == ("cat", "dog")


@pytest.mark.parametrize("name", [name for name, form in FORMATS.items() if form.files])
def test_a_read_only_file_is_left_alone(tmp_path, name):
    a, _, _ = library(tmp_path, FORMATS[name])
    file = next(iter(FORMATS[name].files))
    (tmp_path / file).chmod(0o444)
    before = snapshot(tmp_path)
    (plan,) = store_of(tmp_path).plan([edit(a, added=["sea"])], Destination.SOURCE)
    assert plan.files == ()
    assert plan.note == save(tmp_path, plan.edit)[a].error == f"{file}: the file is read-only"
    assert snapshot(tmp_path) == before
