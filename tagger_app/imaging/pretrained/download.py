"""Downloads a model into the Hugging Face cache.

The Hub's own function starts again from nothing after an interruption, so only its client is used,
which honours the user's settings for mirrors, proxies and working offline.
"""

from http import HTTPStatus
from pathlib import Path

import httpx2
from huggingface_hub import constants, get_session, hf_hub_url
from huggingface_hub.errors import OfflineModeIsEnabled

from tagger_app.domain.errors import TaggerError, cause_of
from tagger_app.domain.file_lock import locked
from tagger_app.domain.progress import Report
from tagger_app.imaging.pretrained.checksum import in_megabytes, matches
from tagger_app.imaging.pretrained.models import Model, PublishedFile


def download(model: Model, snapshot: Path, report: Report) -> None:
    """Add the files that the folder lacks. Each gets its name only when its checksum is right."""
    snapshot.mkdir(parents=True, exist_ok=True)
    for file in model.files:
        partial = snapshot.parents[1] / "blobs" / f"{file.sha256}.tagger.incomplete"
        with locked(partial.with_suffix(".lock"), "the model", report):
            if (snapshot / file.name).is_file():
                continue
            try:
                _fetch_rest(model, file, partial, report)
            except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
                raise _failure(model, cause_of(error)) from error
            if not matches(partial, file, report):
                partial.unlink()
                raise _failure(model, f"what arrived is not the published {file.name}")
            partial.replace(snapshot / file.name)


def _fetch_rest(model: Model, file: PublishedFile, partial: Path, report: Report) -> None:
    with partial.open("ab") as content:
        if content.tell() >= file.size:
            return
        activity = f"Downloading {model.name}"
        report(in_megabytes(activity, content.tell(), file.size))
        with get_session().stream(
            "GET",
            hf_hub_url(model.repository, file.name, revision=model.revision),
            headers={"Range": f"bytes={content.tell()}-", "Accept-Encoding": "identity"},
            follow_redirects=True,
            timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT,
        ) as response:
            if not response.is_success:
                raise _failure(model, f"{response.status_code} {response.reason_phrase}")
            if response.status_code != HTTPStatus.PARTIAL_CONTENT:  # the whole file follows
                content.seek(0)
                content.truncate()
            for piece in response.iter_bytes():
                content.write(piece)
                report(in_megabytes(activity, content.tell(), file.size))


def _failure(model: Model, cause: str) -> TaggerError:
    return TaggerError(
        f"Cannot download {model.repository} from {constants.ENDPOINT}: {cause.rstrip('.')}.\n"
        "The next try goes on where this one stopped. Without a connection, use classic features,"
        " or name a folder that holds the model (--model-folder)."
    )
