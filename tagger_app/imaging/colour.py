"""Brings every kind of pixel to 8-bit sRGB."""

import io
from functools import lru_cache

import numpy as np
from PIL import Image, ImageCms

_WITH_ALPHA = {"LA": "L", "RGBA": "RGB"}


def to_eight_bits(image: Image.Image) -> Image.Image:
    """The image in a mode whose pixels can be averaged: L, LA, RGB, RGBA, CMYK or LAB."""
    if image.mode.startswith(("I", "F")):
        return _deep_grey(image)
    if image.mode in {"1", "L", "LA"}:
        mode = "LA" if image.has_transparency_data else "L"
    elif image.mode in {"CMYK", "LAB"}:
        mode = image.mode
    else:
        mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert a result of `to_eight_bits`. What is transparent becomes white."""
    if image.mode in _WITH_ALPHA:
        colours = to_srgb(image.convert(_WITH_ALPHA[image.mode]), profile)
        page = Image.new("RGB", image.size, "white")
        page.paste(colours, mask=image.getchannel("A"))
        return page
    if transform := _transform(profile, image.mode):
        return transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _deep_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips at 255, which turns a 16-bit scan white."""
    values = np.nan_to_num(np.array(image, np.float32), copy=False, posinf=0, neginf=0)
    black = min(float(values.min()), 0)
    # 32 bits have no agreed white, except that floats usually end at 1.
    white = 65535 if image.mode.startswith("I;16") else max(float(values.max()), 1)
    values -= black
    values *= 255 / (white - black)
    return Image.fromarray(values.round(out=values).astype(np.uint8))


@lru_cache(maxsize=16)
def _transform(profile: bytes | None, mode: str) -> ImageCms.ImageCmsTransform | None:
    """None where there is nothing to convert, or the profile is broken or for other pixels."""
    if mode == "LAB":
        return _build(ImageCms.ImageCmsProfile(ImageCms.createProfile("LAB")), mode)
    if not profile:
        return None
    try:
        transform = _build(ImageCms.ImageCmsProfile(io.BytesIO(profile)), mode)
    except (OSError, TypeError, ImageCms.PyCMSError):
        return None
    return None if mode == "RGB" and _changes_nothing(transform) else transform


def _build(source: ImageCms.ImageCmsProfile, mode: str) -> ImageCms.ImageCmsTransform:
    # Without its one-pixel cache, a transform can be shared between threads.
    srgb = ImageCms.createProfile("sRGB")
    return ImageCms.buildTransform(source, srgb, mode, "RGB", flags=ImageCms.Flags.NOCACHE)


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    """Most profiles are sRGB under one of many names, and applying them only costs time."""
    cube = (np.indices((6, 6, 6)).reshape(3, 6, 36).T * 51).astype(np.uint8)
    converted = np.asarray(transform.apply(Image.fromarray(cube)), np.int16)
    return bool(np.abs(converted - cube).max() <= 2)
