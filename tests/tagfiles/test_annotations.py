import json

import pytest

from tagger_app.domain.errors import FileError
from tagger_app.domain.storage import Destination
from tests.tagfiles.folders import edit, make, outcomes_of, save, snapshot, store_of, tags_of

COCO = json.dumps(
    {
        "images": [{"id": 7, "file_name": "a.jpg"}, {"id": 8, "file_name": "gone.jpg"}],
        "categories": [{"id": 1, "name": "no"}, {"id": 3, "name": "cat"}],
        "annotations": [{"image_id": 7, "category_id": category} for category in (3, 1, 3)],
    }
)
VOC = """<annotation><owner><name>x</name></owner>
<object><name>cat</name><part><name>head</name></part></object><object><name>no</name></object>
</annotation>"""
BOXES = "1 0.5 0.5 0.2 0.2\n0 0.1 0.1 1e-2 0.1\n"
FLICKR = json.dumps({"id": "4321", "count_views": "1", "tags": [{"tag": "cat"}, {"tag": "no"}]})
LAYOUTS = [
    ("coco", "val2017/a.jpg", {"annotations/instances_val2017.json": COCO}),
    ("voc", "JPEGImages/a.jpg", {"Annotations/a.xml": VOC}),
    ("yolo", "a.jpg", {"a.txt": BOXES, "classes.txt": "no\ncat\n"}),
    ("yolo", "images/val/a.jpg", {"labels/val/a.txt": BOXES, "data.yaml": "names: [no, cat]"}),
    ("yolo", "x/images/a.jpg", {"x/labels/a.txt": BOXES, "x.yml": "names:\n  1: cat\n  0: no\n"}),
    ("flickr", "data/my-2-cats_4321_o.jpg", {"account/photo_4321.json": FLICKR}),
]


@pytest.mark.parametrize(("kind", "photo", "files"), LAYOUTS)
def test_classes_are_tags_and_edits_are_refused(tmp_path, kind, photo, files):
    before = snapshot(make(tmp_path, files, [photo, "other.jpg"]))
    assert store_of(tmp_path).source.kind == kind
    assert tags_of(tmp_path) == {photo: ["cat", "no"]}
    (plan,) = store_of(tmp_path).plan([edit(photo, added=["sea"])], Destination.SOURCE)
    assert plan.files == ()
    assert "tagger export" in save(tmp_path, plan.edit)[photo].error
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    "files", [{"a.xml": VOC[:-5]}, {"a.txt": BOXES + "x"}, {"a.txt": BOXES, "classes.txt": "no"}]
)
def test_a_broken_annotation_is_named(tmp_path, files):
    outcome = outcomes_of(make(tmp_path, files))["a.jpg"]
    assert outcome.stored is None
    assert outcome.error.startswith(next(iter(files)))


def test_a_cut_off_coco_file_is_not_passed_over(tmp_path):
    with pytest.raises(FileError, match="not valid JSON"):
        store_of(make(tmp_path, {"coco.json": COCO[:-9]}))


def test_folder_names_are_tags_on_request(tmp_path):
    make(tmp_path, {}, ["pets/cat/a.jpg", "b.jpg"])
    assert tags_of(tmp_path) == {}
    assert tags_of(tmp_path, kind="folders") == {"pets/cat/a.jpg": ["pets", "cat"]}
