"""`tagger tags`."""

from tagger_app.cli.options import Files, Format, OutputFormat
from tagger_app.cli.output import print_records
from tagger_app.cli.selection import Query, selected
from tagger_app.cli.target import Target


def tags(
    target: Target,
    files: Files = None,
    query: Query = None,
    style: Format = OutputFormat.TABLE,
) -> None:
    """List each photo's tags and rejections, saved or not."""
    with target.scanned() as (library, _):
        photos = selected(library, files, query)
        decided = library.catalog.pairs.of(photo.id for photo in photos)
    print_records(
        style,
        ("file", "tags", "rejected"),
        (
            {"file": path, "tags": decided[photo].present, "rejected": decided[photo].rejected}
            for photo, path, _ in photos
        ),
    )
