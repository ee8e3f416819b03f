"""The published models, down to the byte. Light to import."""

from typing import NamedTuple

WEIGHTS = "model.safetensors"
TOKENIZER = "tokenizer.json"
# The files that are built from those.
IMAGE_TOWER = "image.onnx"
TEXT_TOWER = "text.onnx"


class PublishedFile(NamedTuple):
    name: str
    size: int
    sha256: str


class Model(NamedTuple):
    name: str
    repository: str  # on the Hugging Face Hub
    revision: str
    files: tuple[PublishedFile, ...]
    built_files: tuple[str, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


DINOV2 = Model(
    "dinov2",
    "facebook/dinov2-small",
    "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    (
        PublishedFile(
            WEIGHTS, 88_249_960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
        ),
    ),
    (IMAGE_TOWER,),
)
SIGLIP = Model(
    "siglip",
    "google/siglip-base-patch16-224",
    "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    (
        PublishedFile(
            WEIGHTS, 812_672_320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"
        ),
        PublishedFile(
            TOKENIZER, 2_399_357, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920"
        ),
    ),
    (IMAGE_TOWER, TEXT_TOWER, TOKENIZER),
)
MODELS = {model.name: model for model in (DINOV2, SIGLIP)}
