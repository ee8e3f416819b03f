from tests.collection import draw_photo
from tests.imaging.pretrained.built import install


def test_a_model_is_added_to_an_indexed_folder_and_remembered(tagger, tmp_path, tmp_path_factory):
    install("dinov2", tmp_path_factory)
    draw_photo(tmp_path / "first.jpg")
    (tmp_path / "broken.jpg").write_bytes(b"no picture")
    assert "1 newly analysed" in tagger("index", tmp_path).out
    result = tagger("index", tmp_path, "--features", "dinov2")
    assert "1 newly analysed" in result.out
    assert result.err.count("broken.jpg") == 1
    missing = tagger("index", tmp_path, "--model-folder", tmp_path / "nowhere", status=1)
    assert "facebook/dinov2-small" in missing.err


def test_a_model_folder_needs_a_model(tagger, tmp_path):
    assert "--features" in tagger("index", tmp_path, "--model-folder", tmp_path, status=2).err
