from dataclasses import asdict

import pytest

from tagger_app.domain.errors import AmbiguousError, UsageError
from tagger_app.domain.storage import Source
from tagger_app.tagfiles import registry
from tests.tagfiles.folders import edit, listing_of, make, save, store_of, tags_of

TABLE = "file,tags\na.jpg,cat\n"
UNRELATED = {
    "budget.csv": "id,category,amount\n1,rent,500\n2,food,90\n",
    "exif.csv": "SourceFile,FileName,Keywords\n./a.jpg,a.jpg,cat\n",
    "sizes.csv": "file,width,height,flash\na.jpg,8,8,1\nb.jpg,8,8,0\n",
    "metadata.csv": 'file_name,text\na.jpg,"A cat on a mat, asleep."\n',
    "scores.jsonl": '{"file": "a.jpg", "score": 0.5}\n',
    "elsewhere.csv": "file,tags\nz.jpg,cat\n",
    "sample_submission.csv": TABLE,
    "labels.csv": "id,name\n1,cat\n",
    "broken.csv": b'\xff\x00"',
    "empty.csv": "",
    "package.json": '{"images": ["a.jpg"]}',
    "README.txt": "cat, dog",
    "a.txt": "Notes\n\nPrint this one.\n",
    "b.xml": "<settings/>",
}


def test_unrelated_files_are_ignored(tmp_path):
    make(tmp_path, UNRELATED, ["a.jpg", "b.jpg", "1.jpg", "2.jpg"])
    assert store_of(tmp_path).source == Source("keywords")
    make(tmp_path, {"mine.CSV": TABLE}, [])
    assert store_of(tmp_path).source == Source("table", "mine.CSV")


@pytest.mark.parametrize(("with_keywords", "kind"), [("a", "captions"), ("abc", "keywords")])
def test_the_kind_that_covers_more_photos_wins(tmp_path, with_keywords, kind):
    make(tmp_path, {"a.txt": "cat", "b.txt": "dog"})
    save(tmp_path, *(edit(f"{stem}.jpg", added=["x"]) for stem in with_keywords), kind="keywords")
    assert store_of(tmp_path).source.kind == kind


def test_rival_tables_are_the_users_to_choose_from(tmp_path):
    make(tmp_path, {"new.csv": TABLE + "b.jpg,dog\n", "old.csv": TABLE, "a.jpg.txt": "x"})
    with pytest.raises(AmbiguousError, match="--labels") as raised:
        store_of(tmp_path)
    assert (raised.value.option, list(raised.value.previews)) == ("file", ["new.csv", "old.csv"])
    assert tags_of(tmp_path, file="old.csv") == {"a.jpg": ["cat"]}
    places = [source.file or source.kind for source in registry.available(listing_of(tmp_path))]
    assert places == ["new.csv", "old.csv", "hydrus", "captions", "keywords"]


def test_labels_names_a_kind_or_a_file(tmp_path):
    root = make(
        tmp_path / "images", {"own.csv": TABLE, "../out.csv": "file,tags\nimages/b.jpg,x\n"}
    )
    assert registry.source_named("captions", root) == Source("captions")
    for name in ("own.csv", str(root / "own.csv")):
        assert registry.source_named(name, root) == Source("table", "own.csv")
    outside = asdict(registry.source_named(str(tmp_path / "out.csv"), root))
    save(root, edit("c.jpg", added=["y"]), **outside)
    assert tags_of(root, **outside) == {"b.jpg": ["x"], "c.jpg": ["y"]}
    assert (tmp_path / "out.csv").read_text().endswith("images/c.jpg,y\n")
    with pytest.raises(UsageError, match=r"typo\.csv"):
        registry.source_named("typo.csv", root)
