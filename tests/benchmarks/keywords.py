"""Times reading a folder's keywords, beside one batch of exiftool on the same files.

python -m tests.benchmarks.keywords FOLDER
"""

import subprocess
import sys
import timeit
from pathlib import Path

from tagger_app.domain.storage import Source
from tagger_app.library.walk import walk
from tagger_app.tagfiles.keywords.store import KeywordStore

# Asked for only these, and with -fast, exiftool is at its quickest.
FIELDS = ["Subject", "HierarchicalSubject", "TagsList", "CatalogSets", "Keywords", "XPKeywords"]


def main(root):
    listing, _ = walk(root)
    names = [name for photo in listing.photos for name in (photo.path, *photo.companions)]
    names += [name for name in listing.files if name.lower().endswith(".xmp")]

    def tagger():
        fresh, _ = walk(root)
        return list(KeywordStore(fresh, Source()).read(fresh.photos, {}))

    def exiftool():
        command = ["exiftool", "-json", "-fast", *(f"-{field}" for field in FIELDS), "-@", "-"]
        files = "\n".join(f"./{name}" for name in names)
        subprocess.run(command, cwd=root, input=files, text=True, capture_output=True)

    tagged = sum(bool(outcome.stored and outcome.stored.tags) for outcome in tagger())
    print(f"{len(listing.photos)} photos, {tagged} with keywords, in {len(names)} files")
    ours, theirs = (min(timeit.repeat(run, number=1, repeat=3)) for run in (tagger, exiftool))
    for name, seconds in (("Tagger", ours), ("exiftool", theirs)):
        print(f"{name:9}{seconds:8.3f} s {seconds / len(listing.photos) * 1e6:8.0f} µs a photo")
    print(f"{theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
