"""`tagger index`."""

from tagger_app.cli.analysis import analyse
from tagger_app.cli.options import Features, ModelFolder
from tagger_app.cli.target import Target
from tagger_app.domain.wording import counted, printable


def index(
    target: Target,
    features: Features = None,
    model_folder: ModelFolder = None,
) -> None:
    """Scan, read tags, and make thumbnails and features.

    Other commands do by themselves what they need of this. Only this one tries again the photos
    that could not be decoded.
    """
    with target.scanned() as (library, scan):
        extracted = analyse(library, features, model_folder, retry_failed=True)
        photos = counted(len(scan.store.listing.photos), "photo")
        tags = counted(len(library.catalog.vocabulary.counts()), "tag")
        place = printable(scan.store.description)
        print(f"{photos}, {extracted:,} newly analysed; {tags}, kept in {place}")
