"""An evolution as a moving picture."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core, _files
from ._files import PathLike
from ._pattern import Pattern, glow_cells
from ._types import Ending, Shape, Window

_IMAGES = ("gif", "apng")
EXTENSIONS = (*_IMAGES, "mp4", "webm", "mov")


class Usual(int):
    """A default that is left to the library, since other options change it."""


_FPS, _PAUSE = (Usual(_core.animation_defaults(False)[name]) for name in ("fps", "pause"))


@dataclass(frozen=True)
class Animation:
    """A pattern and so many generations after it, as a film. A notebook plays it.

    Iterating gives each frame as an array of bytes in the shape `(H, W, 3)`, or `(H, W, 4)` if the
    background is transparent.

    >>> Animation(Pattern.parse("bo$2bo$3o!"), 8).to_bytes("gif")[:6]
    b'GIF89a'
    >>> film = Animation(Pattern.classic("gun"), 30, canvas=(320, 180), duration=2, glow=True)
    >>> [frame.shape for frame in film] == [(180, 320, 3)] * 60
    True
    """

    start: Pattern
    generations: int
    _: KW_ONLY
    every: int = 1
    """Generations to a frame."""
    fps: float = _FPS
    """With `speed` or `duration` this is only the frame rate. It is then 30 by default, or 25 in a
    GIF or APNG."""
    hold: int | None = None
    """A generation that is shown in a colour of its own, for `pause` seconds longer."""
    pause: float = _PAUSE
    """With `duration`, 30% of that by default."""
    trails: int = 0
    """Cells that die fade out over so many frames."""
    cell_size: int | None = None
    """In pixels. By default the picture fills its canvas, or is about 800 wide."""
    colours: str | None = None
    """`night`, `ember`, `phosphor`, `silver`, `paper`, `ink`, `mono`, or colours as in
    `#fff,#000,#fc0`. With `white,transparent` or `ember,transparent` there is no background."""
    shape: Shape | None = None
    border: int | None = None
    """Empty cells around the picture."""
    canvas: tuple[int, int] | None = None
    """The picture's exact width and height, in pixels."""
    duration: float | None = None
    """The whole film's length in seconds, pauses included."""
    speed: float | None = None
    """Generations a second. A slow film cross-fades, and a fast one skips."""
    ending: Ending = "dissolve"
    """After `hold`: go on and loop, `stay` there, or `rewind` to the start."""
    camera: Literal["all", "target", "follow"] | Window = "all"
    """What is in view. A fixed region is `(x, y, width, height)`."""
    glow: float | bool = False
    """A soft light that reaches so many cells; `True` is 2."""
    softness: float = 0
    """Blurs cells into tones, by so many cells."""
    green_and_blue: tuple[Pattern, Pattern] | None = None
    """For a film in colour, the starts beside `start`, which is red. See `rgb`."""
    slides: Sequence[int] = ()
    """Generations before `hold`, or before the last, that are held in the same way."""
    blocks: int | None = None
    """Gives the colour of `hold` to each block that stands alone, and draws it so many cells wide."""

    @classmethod
    def rgb(cls, starts: Sequence[Pattern], generations: int, **options: Any) -> Animation:
        """A film in colour, from three starts: for red, green and blue."""
        red, green, blue = starts
        return cls(red, generations, green_and_blue=(green, blue), **options)

    def __iter__(self) -> Iterator[NDArray[np.uint8]]:
        return _core.Frames(Pattern(self.start)._core, **self._options())

    def to_bytes(self, extension: str) -> bytes:
        """The contents of a `gif`, `apng`, `mp4`, `webm` or `mov` file. A video needs ffmpeg."""
        if extension in _IMAGES:
            return _core.animate(Pattern(self.start)._core, extension == "apng", **self._options())
        return _files.written_by(partial(self._write_video, extension))

    def save(self, path: PathLike) -> None:
        """Writes a file, whole or not at all. The extension picks the format, as in `to_bytes`."""
        extension = _files.extension(path)
        if extension in _IMAGES:
            _files.save({Path(path): self.to_bytes(extension)})
        else:
            _files.save_by_name(Path(path), partial(self._write_video, extension))

    def _write_video(self, extension: str, path: Path) -> None:
        _core.write_video(Pattern(self.start)._core, extension, path, **self._options())

    def _options(self) -> dict[str, object]:
        options = {**self.__getstate__(), "glow": glow_cells(self.glow)}
        del options["start"]
        if not isinstance(self.camera, str):
            x, y, width, height = self.camera
            options["camera"] = f"{x},{y},{width}x{height}"
        if self.green_and_blue is not None:
            options["green_and_blue"] = [Pattern(it)._core for it in self.green_and_blue]
        return options

    def __getstate__(self) -> dict[str, Any]:
        # What is left out is read from the class, so a pickle names nothing private.
        return {name: it for name, it in vars(self).items() if not isinstance(it, Usual)}

    def _repr_html_(self) -> str:
        return _files.image_tag(self.to_bytes("gif"), "gif")
