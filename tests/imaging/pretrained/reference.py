"""Vectors from the `transformers` library, which the tests need not install.

To record them again, with `torch`, `transformers` and `sentencepiece` installed:
python -m tests.imaging.pretrained.reference
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

RECORDED = Path(__file__).with_name("reference.npz")
TEXTS = ("A photo of a house.", "Crème brûlée, 2 spoons", "very " * 80 + "long")


def house():
    image = Image.linear_gradient("L").resize((400, 300)).point(lambda grey: 110 + grey // 2)
    image = Image.merge(
        "RGB", (image, image.point(lambda grey: grey // 2 + 125), image.point(lambda _: 250))
    )
    canvas = ImageDraw.Draw(image)
    canvas.rectangle((0, 230, 400, 300), "forestgreen")
    canvas.ellipse((320, 20, 380, 80), "gold")
    canvas.rectangle((90, 140, 250, 250), "wheat", "black")
    canvas.polygon([(70, 140), (170, 60), (270, 140)], "firebrick", "black")
    canvas.rectangle((155, 190, 185, 250), "saddlebrown")
    for left in (105, 205):
        canvas.rectangle((left, 160, left + 30, 190), "skyblue", "black", 2)
    return image


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def record():
    import torch
    from transformers import (
        AutoModel,
        BitImageProcessorPil,
        SiglipImageProcessorPil,
        SiglipTokenizer,
    )

    from tagger_app.imaging.pretrained.models import DINOV2, SIGLIP

    def load(kind, model):
        return kind.from_pretrained(model.repository, revision=model.revision)

    torch.set_grad_enabled(False)
    square = {"size": {"height": 224, "width": 224}, "do_center_crop": False}
    pixels = load(BitImageProcessorPil, DINOV2)(house(), return_tensors="pt", **square)
    [tokens] = load(AutoModel, DINOV2)(**pixels).last_hidden_state
    pixels = load(SiglipImageProcessorPil, SIGLIP)(house(), return_tensors="pt")
    words = load(SiglipTokenizer, SIGLIP)(
        list(TEXTS), padding="max_length", truncation=True, return_tensors="pt"
    )
    siglip = load(AutoModel, SIGLIP)(input_ids=words["input_ids"], **pixels)
    vectors = {
        "dinov2": torch.cat([tokens[0], tokens[1:].mean(0)]),
        "siglip": siglip.image_embeds[0],
        "texts": siglip.text_embeds,
    }
    np.savez(RECORDED, **{name: vector.half().numpy() for name, vector in vectors.items()})


if __name__ == "__main__":
    record()
