"""Searching backwards from pictures: QR codes, photographs, and starts that hide their target."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from numpy.typing import ArrayLike

from . import _core
from ._files import PathLike
from ._pattern import Pattern
from ._result import Progress, Result, from_report, progress_callback
from ._rule import Rule, optional_rule
from ._subjects import Silhouette, photograph, silhouette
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
    report = _core.back_photo(
        photograph(image, rgb),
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
    shape: Silhouette,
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
    report = _core.back_shimmer(
        silhouette(shape, font, fit, rule),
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
