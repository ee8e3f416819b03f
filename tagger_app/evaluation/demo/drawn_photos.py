"""Drawn scenes as picture files. A file's name is the seed of its scene."""

from pathlib import Path

from tagger_app.evaluation.demo.scenes import invent
from tagger_app.imaging.extraction import Extracted, Wanted

SCENES = 400


def scene_tags(seed: int) -> dict[str, list[str]]:
    """The tags of each file."""
    names = (f"scene-{seed}-{number:03}" for number in range(SCENES))
    return {f"{name}.jpg": invent(name).tags for name in names}


class DrawAndExtract:
    """Work for the extraction pool: draw the file, then treat it like any photo."""

    def warm_up(self) -> None:
        Wanted().warm_up()

    def extract(self, path: Path) -> Extracted:
        from tagger_app.evaluation.demo.drawing import draw

        draw(invent(path.stem)).save(path, quality=92, subsampling=0, comment="Drawn by Tagger")
        return Wanted().extract(path)
