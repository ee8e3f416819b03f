"""Colour and texture features that need no model."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tagger_app.imaging import colour_features, texture_features

SIDE = 112  # every picture is squeezed into this square, so that its regions line up
FAMILY_SIZES: tuple[int, ...] = colour_features.FAMILY_SIZES + texture_features.FAMILY_SIZES


def describe(image: Image.Image) -> NDArray[np.float32]:
    """The families of an RGB image, joined. All values lie between -1 and 1."""
    pixels = np.array(image.resize((SIDE, SIDE), Image.Resampling.BILINEAR))
    planes = colour_features.opponent_planes(pixels)
    families = (*colour_features.families(pixels, planes), *texture_features.families(planes))
    return np.concatenate([family.ravel() for family in families], dtype=np.float32)
