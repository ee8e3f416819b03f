"""What other programs do between two readings."""

import pytest

from tests.tagfiles.keywords.photos import jpeg, packet, raw, subject

FILES = {
    "a.jpg": lambda *words: jpeg(subject(*words)),
    "a.jpg.xmp": subject,
    "a.dng": lambda *words: raw(subject(*words)),
    "a.dng.xmp": subject,
    "a.xmp": subject,
}


@pytest.mark.parametrize("changed", FILES)
def test_a_change_in_any_file_is_taken_over_and_stands(folder, changed):
    for name, make in FILES.items():
        folder.put(name, make("stays", "goes"))
    folder.scan()
    folder.put(changed, FILES[changed]("stays", "comes"))
    assert folder.store().version(folder.store().listing.photos[0]) != folder.last["a.jpg"].version
    for _ in range(2):
        assert set(folder.tags("a.jpg")) == {"stays", "comes"}
    assert folder.last["a.jpg"].hidden == ()
    assert set(folder.save("a.jpg", add=["ours"]).stored.tags) == {"stays", "comes", "ours"}


def test_a_tag_removed_while_we_hold_an_edit_stays_removed(folder):
    folder.put("a.jpg", jpeg(subject("a", "b")))
    folder.scan()
    folder.put("a.jpg", jpeg(subject("a")))
    assert folder.save("a.jpg", add=["ours"]).stored.tags == ("a", "ours")


def test_a_sidecar_that_lost_its_keyword_field_has_lost_its_tags(folder):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", subject("a"))
    folder.scan()
    folder.put("a.xmp", packet())
    stored = folder.scan()["a.jpg"].stored
    assert (stored.tags, stored.orphaned) == ((), ())


@pytest.mark.parametrize("mishap", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_the_tags_of_a_lost_sidecar_are_orphaned(folder, mishap):
    folder.put("a.jpg", jpeg(subject("both")))
    folder.put("a.xmp", subject("both", "beside"))
    folder.scan()
    mishap(folder / "a.xmp")
    stored = folder.scan()["a.jpg"].stored
    assert (stored.tags, stored.orphaned) == (("both",), ("beside",))


def test_the_tags_of_a_photo_that_was_cut_off_are_orphaned(folder):
    folder.put("a.jpg", jpeg(subject("a")))
    folder.scan()
    folder.put("a.jpg", jpeg(subject("a"))[:60])
    assert folder.scan()["a.jpg"].stored.orphaned == ("a",)


def test_a_sidecar_that_vanishes_just_before_a_save_is_made_again(folder):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", subject("a"))
    folder.scan()
    (folder / "a.xmp").unlink()
    assert folder.save("a.jpg", add=["b"]).stored.tags == ("a", "b")


def test_a_reading_holds_under_a_new_name(folder):
    folder.put("a.jpg", jpeg(subject("hidden")))
    folder.put("a.xmp", subject("shown"))
    folder.scan()
    (folder / "a.jpg").rename(folder / "b.jpeg")
    (folder / "a.xmp").rename(folder / "b.jpeg.xmp")
    folder.last["b.jpeg"] = folder.last.pop("a.jpg")
    stored = folder.scan()["b.jpeg"].stored
    assert (stored.tags, stored.hidden, stored.orphaned) == (("shown",), ("hidden",), ())


def test_a_new_sidecar_overrules_the_inside(folder):
    folder.put("a.jpg", jpeg(subject("a", "b")))
    folder.scan()
    folder.put("a.jpg.xmp", subject("a", "c"))
    stored = folder.scan()["a.jpg"].stored
    assert (stored.tags, stored.hidden) == (("a", "c"), ("b",))


def test_touching_the_older_sidecar_changes_no_tag(folder):
    folder.put("a.jpg", jpeg())
    folder.put("a.xmp", subject("old"), modified=1000)
    folder.put("a.jpg.xmp", subject("new"), modified=2000)
    folder.scan()
    folder.put("a.xmp", subject("old"), modified=4_000_000_000)
    assert folder.tags("a.jpg") == ("new",)
    assert folder.save("a.jpg", add=["ours"]).stored.hidden == ("old",)


def test_a_save_notices_a_sidecar_that_is_not_in_the_listing(folder):
    folder.put("a.jpg", jpeg())
    folder.scan()
    store = folder.store()
    folder.put("a.XMP", subject("theirs"))
    outcome = folder.try_save("a.jpg", add=["ours"], store=store)
    assert outcome.written == ("a.XMP",)
    assert folder.fresh_tags("a.jpg") == outcome.stored.tags == ("theirs", "ours")
