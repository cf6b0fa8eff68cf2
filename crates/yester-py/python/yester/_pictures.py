"""Searching backwards from pictures: QR codes, photographs, and starts that hide their target."""

from __future__ import annotations

import os
from collections.abc import Callable
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._errors import warn
from ._files import PathLike
from ._pattern import Pattern, is_font_file, read_file, wrapped
from ._result import Progress, Result, from_report, progress_callback
from ._rule import Rule, optional_rule
from ._types import Edges, Stop


def back_qr(
    text: str,
    steps: int | None = None,
    *,
    time: float | None = None,
    rule: str | Rule | None = None,
    ordinary: bool = False,
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
) -> Result:
    """Finds a start on the open plane that evolves into a QR code of `text`.

    With `ordinary` the code looks like any other, and does not go as far back. The rest is as for
    `back`.
    """
    began = monotonic()
    report = _core.back_qr(
        text=text,
        steps=steps,
        time=time,
        work=work,
        checkpoint=checkpoint,
        rule=optional_rule(rule),
        ordinary=ordinary,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
    )
    return from_report(report, None, monotonic() - began)


def back_photo(
    image: PathLike | bytes | ArrayLike,
    steps: int = 8,
    *,
    time: float | None = None,
    rule: str | Rule | None = None,
    edges: Edges = "dead",
    size: tuple[int, int] | None = None,
    invert: bool = False,
    passes: int | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
    rgb: bool = False,
    canvas: tuple[int, int] | None = None,
    tone_curve: float | None = None,
) -> Result:
    """Finds a start that looks like noise, and evolves into a photograph.

    Args:
        image: A file, its contents, a Pillow image, or an array that is grey, RGB or RGBA. Integers
            go from 0 to 255, or to 65535 in `uint16`, and other numbers from 0 to 1.
        time: Seconds. The default is 10, or no limit with `passes`.
        size: The board's width and height. By default it has about 200,000 cells.
        invert: Make live cells gather where the image is dark, and not where it is bright. It
            keeps the picture a positive in colours that are dark on light.
        passes: End after so many over the board. The result then repeats exactly.
        progress: Called with a `Progress` that has the likeness so far.
        work: As for `back`, and so is `checkpoint`.
        rgb: Make it in colour, from three boards.
        canvas: The film's width and height in pixels. Without a `size`, the board fills that.
        tone_curve: How much contrast to add to features such as eyes. The default is 1.
    """
    began = monotonic()
    if isinstance(image, (str, os.PathLike)):
        image = read_file(image)
    report = _core.back_photo(
        image if isinstance(image, bytes) else _planes(image, rgb),
        rgb=rgb,
        canvas=canvas,
        tone_curve=tone_curve,
        steps=steps,
        time=time,
        work=work,
        checkpoint=checkpoint,
        rule=optional_rule(rule),
        edges=edges,
        size=size,
        invert=invert,
        passes=passes,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
    )
    return from_report(report, None, monotonic() - began)


def back_shimmer(
    shape: str | os.PathLike[str] | bytes | ArrayLike | Pattern,
    steps: int = 16,
    *,
    font: PathLike = "classic",
    time: float | None = None,
    rule: str | Rule | None = None,
    edges: Edges = "dead",
    size: tuple[int, int] | None = None,
    canvas: tuple[int, int] | None = None,
    fit: bool = True,
    passes: int | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
) -> Result:
    """Finds a start that is noise all over, and leaves live cells only inside text or a logo.

    It is approximate, and works for any font and for solid shapes.

    Args:
        shape: A `str` is a message, which is set in `font`. A `Path`, or the contents of a file, is
            a logo in any colours. Anything else is cells, as for `back`.
        fit: Scale the shape to suit the board. Otherwise each of its cells is one of the board's.
        size: As for `back_photo`, and so is the rest.
    """
    began = monotonic()
    if isinstance(shape, str):
        font_size = _core.SMOOTH_FONT_SIZE if fit and is_font_file(font) else None
        shape = Pattern.from_text(shape, font=font, font_size=font_size)
    elif isinstance(shape, (os.PathLike, bytes)):
        data = shape if isinstance(shape, bytes) else read_file(shape)
        core, remarks = _core.Pattern.read(data, logo=True)
        warn(remarks)
        shape = wrapped(core)
    report = _core.back_shimmer(
        Pattern(shape, rule)._core,
        steps=steps,
        time=time,
        edges=edges,
        size=size,
        canvas=canvas,
        fit=fit,
        passes=passes,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
        work=work,
        checkpoint=checkpoint,
    )
    return from_report(report, None, monotonic() - began)


def back_surround(
    board: ArrayLike | Pattern,
    steps: int | None = None,
    *,
    size: tuple[int, int] | None = None,
    canvas: tuple[int, int] | None = None,
    time: float | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
) -> Result:
    """Finds a start that is even noise all over a board, and dies away to leave exactly `board`.

    The target is put in the middle of a board of this `size`, or of one that fills a `canvas` of so
    many pixels. With neither it keeps its own board, or gets one in the shape of 16 to 9. The start
    is always a `Pattern`. The rest is as for `back`.

    >>> back_surround(Pattern.from_text("HI"), 3, size=(48, 32)).evenness > 0.6
    True
    """
    began = monotonic()
    report = _core.back_surround(
        Pattern(board, rule)._core,
        steps=steps,
        size=size,
        canvas=canvas,
        time=time,
        edges=edges,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
        work=work,
        checkpoint=checkpoint,
    )
    return from_report(report, None, monotonic() - began)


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
