"""Finds the files of a published model, in the user's folder or the Hugging Face cache."""

from pathlib import Path

from tagger_app.domain.errors import FileError, TaggerError, cause_of
from tagger_app.domain.progress import Report
from tagger_app.imaging.pretrained.checksum import matches
from tagger_app.imaging.pretrained.models import Model


def hub_folder(model: Model) -> Path:
    """Where the Hugging Face libraries keep these files, so that one download serves them all."""
    from huggingface_hub.constants import HF_HUB_CACHE

    repository = "--".join(("models", *model.repository.split("/")))
    return Path(HF_HUB_CACHE, repository, "snapshots", model.revision)


def find(model: Model, named: Path | None) -> Path | None:
    """The folder that has all the model's files: the named one, or else the Hub's cache."""
    for folder in filter(None, (named, hub_folder(model))):
        if all((folder / file.name).is_file() for file in model.files):
            return folder
    return None


def obtain(model: Model, named: Path | None, may_download: bool, report: Report) -> Path:
    """A folder with exactly the published files. Raises `TaggerError`."""
    folder = find(model, named)
    if not folder and may_download:
        from tagger_app.imaging.pretrained.download import download

        folder = hub_folder(model)
        download(model, folder, report)
    if not folder:
        raise TaggerError(
            f"The {model.name} model is no longer in {named or 'the Hugging Face cache'}. Choose"
            f" it again to download it (--features {model.name}), or choose classic features."
        )
    verify(model, folder, report)
    return folder


def verify(model: Model, folder: Path, report: Report) -> None:
    """Raises `FileError` for other weights, whose vectors would not compare with cached ones."""
    for file in model.files:
        path = folder / file.name
        try:
            genuine = matches(path, file, report)
        except OSError as error:
            cause = f"{cause_of(error)}. It should be this file of {model.repository}"
            raise FileError(str(path), cause) from error
        if not genuine:
            cause = (
                f"damaged, or not the file that {model.repository} publishes. Delete or replace it"
            )
            raise FileError(str(path), cause)
