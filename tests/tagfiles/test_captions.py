import pytest

from tests.tagfiles.folders import edit, make, outcomes_of, save, tags_of, text_of


@pytest.mark.parametrize(
    ("before", "added", "removed", "after"),
    [
        ("solo, smile\n", ["blue eyes"], [], "solo, smile, blue eyes\n"),
        ("solo,smile", ["hat"], ["solo"], "smile,hat"),
        ("\ufeffsolo, hat\r\nsolo, at sea\r\n", [], ["solo"], "\ufeffhat\r\nsolo, at sea\r\n"),
        ("sks ||| solo, hat ;;; sky\n", ["sea"], ["solo"], "sks ||| hat ;;; sky, sea\n"),
        ("sks ||| solo\n", ["hat"], ["solo"], "sks ||| hat\n"),
        ("sks |||\n", ["hat"], [], "sks ||| hat\n"),
        ("solo, hat, solo,\n", ["sea"], ["solo"], "hat, sea,\n"),
        ("solo", [], ["solo"], "\n"),
        ("", ["solo"], [], "solo\n"),
    ],
)
def test_only_the_tags_of_a_caption_change(tmp_path, before, added, removed, after):
    make(tmp_path, {"a.txt": before})
    assert not save(tmp_path, edit("a.jpg", added=added, removed=removed))["a.jpg"].error
    assert text_of(tmp_path / "a.txt") == after


@pytest.mark.parametrize(
    "text",
    [
        "A woman walks her dog on the beach.\n",
        "a photo of a cat, indoors, at night",
        "two dogs are playing in the snow",
        "0 0.5 0.5 0.25 0.25\n1 0.1 0.2 0.1 0.1\n",
        "File Name   : a.jpg\nMake        : Canon\nISO         : 100\n",
    ],
)
def test_other_text_is_not_taken_for_tags_nor_appended_to(tmp_path, text):
    make(tmp_path, {"a.txt": text, "b.txt": "solo, the legend of the blue sea, hat", "c.txt": "x"})
    assert tags_of(tmp_path).keys() == {"b.jpg", "c.jpg"}
    assert "a.txt" in outcomes_of(tmp_path)[None].note
    assert "not tags" in save(tmp_path, edit("a.jpg", added=["cat"]))["a.jpg"].error
    assert text_of(tmp_path / "a.txt") == text


def test_photos_that_share_a_caption_share_its_tags(tmp_path):
    make(tmp_path, {"a.txt": "cat\n"}, ["a.jpg", "a.png", "a.tif"])
    outcomes = save(tmp_path, edit("a.jpg", added=["dog"]), edit("a.png", added=["sky"]))
    assert [outcome.stored.tags for outcome in outcomes.values()] == [("cat", "dog", "sky")] * 3


def test_a_new_caption_takes_the_usual_suffix(tmp_path):
    save(make(tmp_path, {"a.caption": "cat\n"}), edit("b.jpg", added=["dog"]))
    assert text_of(tmp_path / "b.caption") == "dog\n"


def test_a_caption_in_another_encoding_is_an_error_for_its_photo_alone(tmp_path):
    make(tmp_path, {"a.txt": b"caf\xe9", "b.txt": "sky"})
    outcomes = outcomes_of(tmp_path)
    assert (outcomes["a.jpg"].stored, outcomes["b.jpg"].stored.tags) == (None, ("sky",))
    assert "--encoding" in outcomes["a.jpg"].error
    assert tags_of(tmp_path, encoding="cp1252")["a.jpg"] == ["café"]


def test_hydrus_has_a_tag_a_line(tmp_path):
    make(tmp_path, {"a.jpg.txt": "series:x\r\ncat\r\ndog"})
    save(tmp_path, edit("a.jpg", added=["Paris, France"], removed=["cat"]))
    assert text_of(tmp_path / "a.jpg.txt") == "series:x\r\ndog\r\nParis, France"
