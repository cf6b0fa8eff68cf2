"""Photographs and silhouettes, in the forms that the library takes."""

from __future__ import annotations

import os
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import warn
from ._files import PathLike
from ._pattern import Pattern, is_font_file, read_file, wrapped
from ._rule import Rule

Silhouette: TypeAlias = "str | os.PathLike[str] | bytes | ArrayLike | Pattern"


def photograph(
    image: PathLike | bytes | ArrayLike, rgb: bool = False
) -> bytes | NDArray[np.uint8] | tuple[NDArray[np.uint8], ...]:
    if isinstance(image, (str, os.PathLike)):
        return read_file(image)
    return image if isinstance(image, bytes) else _planes(image, rgb)


def silhouette(
    shape: Silhouette, font: PathLike, fit: bool, rule: str | Rule | None = None
) -> _core.Pattern:
    """A `str` is a message, a `Path` or `bytes` a logo, and anything else cells."""
    if isinstance(shape, str):
        font_size = _core.SMOOTH_FONT_SIZE if fit and is_font_file(font) else None
        shape = Pattern.from_text(shape, font=font, font_size=font_size)
    elif isinstance(shape, (os.PathLike, bytes)):
        data = shape if isinstance(shape, bytes) else read_file(shape)
        core, remarks = _core.Pattern.read(data, logo=True)
        warn(remarks)
        shape = wrapped(core)
    return Pattern(shape, rule)._core


def _planes(image: Any, rgb: bool) -> NDArray[np.uint8] | tuple[NDArray[np.uint8], ...]:
    """The image over white: in grey, or as its red, green and blue."""
    # As an array, a Pillow image with a palette would be its indices.
    is_coded = getattr(image, "mode", None) in ("1", "P", "PA", "LA", "CMYK", "YCbCr", "HSV")
    pixels = np.asarray(image.convert("RGBA") if is_coded else image)
    if (
        pixels.dtype.kind not in "biuf"
        or pixels.shape[2:] not in ((), (3,), (4,))
        or pixels.ndim < 2
    ):
        raise ValueError(
            "an image is numbers in the shape (H, W), (H, W, 3) or (H, W, 4), "
            f"not {pixels.dtype} in {pixels.shape}"
        )
    white = 65535 if pixels.dtype == np.uint16 else 255 if pixels.dtype.kind in "iu" else 1
    if not ((pixels >= 0) & (pixels <= white)).all():
        raise ValueError(f"an image of {pixels.dtype} has values from 0 to {white}")
    light = np.atleast_3d(pixels.astype(np.float32) / white)
    opacity = light[..., 3:] if light.shape[2] == 4 else 1
    light = np.broadcast_to(light[..., :3] * opacity + 1 - opacity, (*light.shape[:2], 3))
    tones = np.moveaxis(light, 2, 0) if rgb else [light @ [0.299, 0.587, 0.114]]
    planes = tuple(np.ascontiguousarray(np.rint(255 * it), dtype=np.uint8) for it in tones)
    return planes if rgb else planes[0]
