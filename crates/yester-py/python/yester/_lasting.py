"""Pictures that stay: those that gliders print, and still lifes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from time import monotonic
from typing import TypeAlias

from numpy.typing import ArrayLike

from . import _core
from ._files import PathLike
from ._pattern import Pattern, wrapped
from ._result import Progress, Result, from_report, progress_callback
from ._subjects import Silhouette, photograph, silhouette
from ._types import Stop

_Picture: TypeAlias = "str | ArrayLike | Pattern"


def back_gliders(
    picture: _Picture | None = None,
    steps: int | None = None,
    *,
    photo: PathLike | bytes | ArrayLike | None = None,
    qr: str | None = None,
    then: str | Iterable[_Picture] = (),
    pitch: int = 5,
    font: PathLike = "classic",
    size: tuple[int, int] | None = None,
    invert: bool = False,
    tone_curve: float | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    stop: Stop | None = None,
) -> Result:
    """Makes a start that is nothing but gliders, which crash into a picture of blocks that stays.

    Give one of `picture`, `photo` and `qr`. The rule is Life.

    >>> result = back_gliders("HI", 1_000_000, then="YOU")
    >>> result.steps, len(result.slides)
    (1000000, 2)

    Args:
        picture: A `str` is a message, which is set in `font`. Anything else is cells, as for `back`.
        steps: Generations to the last picture. By default they are 200 more than it needs.
        photo: An image, which is dithered. It and its `size`, `invert` and `tone_curve` are as for
            `back_photo`, but by default it has about 10,000 places.
        qr: The text of a QR code. The result's film draws it so that it scans.
        then: Further pictures, or one message. More gliders wipe each, and print the next.
        pitch: Cells from one dot to the next, from 4 to 64.
    """
    began = monotonic()
    _require_one(picture=picture, photo=photo, qr=qr)

    def cells(it: _Picture) -> _core.Pattern:
        return (Pattern.from_text(it, font=font) if isinstance(it, str) else Pattern(it))._core

    if photo is not None:
        dots = _core.dithered(photograph(photo), size=size, invert=invert, tone_curve=tone_curve)
        picture = wrapped(dots)
    report = _core.back_gliders(
        _core.qr_pattern(qr or "") if picture is None else cells(picture),
        [cells(it) for it in ([then] if isinstance(then, (str, Pattern)) else then)],
        is_qr=qr is not None,
        steps=steps,
        pitch=pitch,
        seed=seed,
        threads=threads,
        stop=stop,
    )
    return from_report(report, None, monotonic() - began)


def back_still_life(
    shape: Silhouette | None = None,
    *,
    photo: PathLike | bytes | ArrayLike | None = None,
    font: PathLike = "classic",
    time: float | None = None,
    size: tuple[int, int] | None = None,
    canvas: tuple[int, int] | None = None,
    fit: bool = True,
    invert: bool = False,
    tone_curve: float | None = None,
    passes: int | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
) -> Result:
    """Makes a picture one still life of Life, whose density follows its tones.

    Give a `shape`, as for `back_shimmer`, or a `photo`, as for `back_photo`; the other options are
    theirs. The result's `start` is the still life, and its `animation` shows one cell bring it down.

    >>> still = back_still_life("HI", size=(90, 50), passes=4).start
    >>> step(still, 100) == still
    True
    """
    began = monotonic()
    _require_one(shape=shape, photo=photo)
    if shape is not None:
        search = partial(_core.back_shimmer, silhouette(shape, font, fit), fit=fit)
    elif photo is not None:
        search = partial(_core.back_photo, photograph(photo), invert=invert, tone_curve=tone_curve)
    report = search(
        is_still=True,
        time=time,
        size=size,
        canvas=canvas,
        passes=passes,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
        work=work,
        checkpoint=checkpoint,
    )
    return from_report(report, None, monotonic() - began)


def _require_one(**sources: object) -> None:
    if sum(it is not None for it in sources.values()) != 1:
        raise TypeError(f"give exactly one of these: {', '.join(sources)}")
