"""The real models, built once for a whole run of the tests."""

from tagger_app.catalog.home import cache_folder
from tagger_app.domain.progress import unreported
from tagger_app.imaging.pretrained.installation import Installation
from tagger_app.imaging.pretrained.models import MODELS


def built(name, tmp_path_factory):
    """The model's folder. Its weights are downloaded if the Hugging Face cache lacks them."""
    model = Installation(MODELS[name], tmp_path_factory.getbasetemp() / "models")
    return model.build(unreported, may_download=True)


def install(name, tmp_path_factory):
    """Give this test's Tagger the model without building it again."""
    original = built(name, tmp_path_factory)
    folder = cache_folder() / "models" / original.name
    folder.mkdir(parents=True)
    for file in MODELS[name].built_files:
        (folder / file).hardlink_to(original / file)
    return folder
