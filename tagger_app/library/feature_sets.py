"""The ways to compare photos, and which of them a library uses. Light to import."""

from pathlib import Path
from typing import NamedTuple

from tagger_app.catalog.home import cache_folder
from tagger_app.domain.errors import UsageError
from tagger_app.domain.progress import Report, unreported
from tagger_app.imaging.pretrained.installation import Installation
from tagger_app.imaging.pretrained.models import DINOV2, MODELS, SIGLIP
from tagger_app.library.library import Library

CLASSIC = "classic"


class FeatureSet(NamedTuple):
    name: str
    title: str
    description: str
    download_bytes: int
    seconds_per_photo: float  # roughly, for a camera's JPEG on one core
    reads_names: bool


FEATURE_SETS = {
    feature_set.name: feature_set
    for feature_set in (
        FeatureSet(
            CLASSIC,
            "Colours and textures",
            "Compares photos by their colours and patterns, and needs no download.",
            download_bytes=0,
            seconds_per_photo=0.03,
            reads_names=False,
        ),
        FeatureSet(
            DINOV2.name,
            "Objects and scenes",
            "Recognises photos that show the same kind of thing (Meta's DINOv2).",
            download_bytes=DINOV2.size,
            seconds_per_photo=0.09,
            reads_names=False,
        ),
        FeatureSet(
            SIGLIP.name,
            "Objects, scenes and tag names",
            "Makes the fewest mistakes, and finds photos for a new tag by its English name"
            " (Google's SigLIP).",
            download_bytes=SIGLIP.size,
            seconds_per_photo=0.2,
            reads_names=True,
        ),
    )
}


def chosen(library: Library) -> str:
    name: str = library.catalog.settings.get("features", CLASSIC)
    return name


def in_use(library: Library) -> tuple[str, ...]:
    """Classic features, and then the chosen model's if there is one."""
    return tuple(dict.fromkeys((CLASSIC, chosen(library))))


def is_downloaded(library: Library, name: str) -> bool:
    """Whether `choose` can do without the network."""
    return name == CLASSIC or installation(library, name).is_at_hand()


def choose(
    library: Library, name: str, report: Report = unreported, model_folder: Path | None = None
) -> None:
    """Download and build the model if need be, and then remember the choice and the folder.

    Nothing else uses the network. Raises `TaggerError`, and then the earlier choice stands.
    """
    if name == CLASSIC and model_folder:
        raise UsageError("A model folder needs a model: add --features dinov2 or siglip")
    if name != CLASSIC:
        model = installation(library, name, model_folder)
        if model_folder:
            model.verify(report)
        model.build(report, may_download=True)
    with library.catalog.database.writing():
        library.catalog.settings.set("features", name)
        if model_folder:
            library.catalog.settings.set(f"{name} folder", str(model_folder.absolute()))


def installation(library: Library, name: str, model_folder: Path | None = None) -> Installation:
    """The model of this name, with its weights where this library was last told to find them."""
    remembered = library.catalog.settings.get(f"{name} folder")
    source = model_folder or (Path(remembered) if remembered else None)
    return Installation(MODELS[name], cache_folder() / "models", source)
