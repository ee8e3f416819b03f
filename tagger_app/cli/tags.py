"""`tagger tags`."""

from tagger_app.cli.options import Files, Format, OutputFormat
from tagger_app.cli.output import print_records
from tagger_app.cli.target import Target


def tags(
    target: Target,
    files: Files = None,
    style: Format = OutputFormat.TABLE,
) -> None:
    """List each photo's tags and rejections, saved or not."""
    with target.scanned() as (library, _):
        photos = library.photos_named(files) if files else library.catalog.photos.online()
        decided = library.catalog.pairs.of(photo.id for photo in photos)
    print_records(
        style,
        ("file", "tags", "rejected"),
        (
            {"file": path, "tags": decided[photo].present, "rejected": decided[photo].rejected}
            for photo, path, _ in photos
        ),
    )
