"""Patterns: cells with their rule and edges, as a file holds them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _files
from ._errors import ParseError, warn
from ._files import PathLike
from ._rule import Rule, optional_rule
from ._types import Edges, Shape

_MAX_FILE = 1 << 30
_MAX_ARRAY = 1 << 33
# A pattern in a larger rectangle is pickled as a quadtree.
_MAX_PICKLED_AS_RLE = 1 << 26


class Pattern:
    """Cells in a rectangle, with their rule and edges. It never changes.

    It is made from an array or a list of rows, with dead edges by default. Cells that are masked
    in an array, or `None` in a list, are undecided: a target may have them.

    Places are `(x, y)`, with y downward. Two patterns are equal if they have the same rule, edges
    and cells, in the same places. `|`, `&`, `-` and `^` combine them.

    >>> glider = Pattern.parse("bo$2bo$3o!")
    >>> glider.shifted(10, 0).position
    (10, 0)
    """

    __slots__ = ("_core",)
    _core: _core.Pattern

    def __init__(
        self,
        cells: ArrayLike | Pattern,
        rule: str | Rule | None = None,
        edges: Edges | None = None,
    ) -> None:
        core = cells._core if isinstance(cells, Pattern) else _from_array(cells)
        self._core = core.with_changes(rule=optional_rule(rule), edges=edges)

    @classmethod
    def from_cells(cls, cells: Iterable[tuple[int, int]]) -> Pattern:
        """A Life pattern on the open plane, with live cells at these places."""
        return wrapped(_core.Pattern.from_cells(cells=[tuple(cell) for cell in cells]))

    @classmethod
    def classic(cls, name: str) -> Pattern:
        """A well-known Life pattern, such as `glider`, `gun` or `acorn`.

        The error for an unknown name lists those that exist.

        >>> Pattern.classic("gun").population
        36
        """
        return cls.parse(_core.Pattern.classic_rle(name))

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        font: PathLike = "classic",
        font_size: int | None = None,
        align: Literal["left", "centre", "right"] = "centre",
        scale: int = 1,
        spacing: int = 0,
    ) -> Pattern:
        """A message in cells, on the open plane.

        `font` is `classic`, `tiny`, `tall`, `bold`, `unifont`, or a TTF or OTF file, which is drawn
        at `font_size` cells to the em.
        """
        options: dict[str, object] = {"font": font}
        if is_font_file(font):
            options = {"font_file": read_file(font), "font_size": font_size}
        elif font_size is not None:
            raise ValueError("font_size is for a font file; scale enlarges a built-in font")
        core = _core.text_pattern(text=text, align=align, scale=scale, spacing=spacing, **options)
        return wrapped(core)

    @classmethod
    def parse(
        cls,
        data: str | bytes,
        *,
        rule: str | Rule | None = None,
        threshold: float | None = None,
        invert: bool = False,
        scale: float | None = None,
    ) -> Pattern:
        """The pattern in the contents of a file, whose format is told from them.

        `rule` overrides the file's. In an image, a pixel is alive if it is darker than `threshold`,
        from 0 to 1, or lighter with `invert`; `scale` is cells to a pixel.
        """
        core, remarks = _core.Pattern.read(
            data.encode() if isinstance(data, str) else bytes(memoryview(data)),
            rule=optional_rule(rule),
            threshold=threshold,
            invert=invert,
            scale=scale,
        )
        warn(remarks)
        return wrapped(core)

    @classmethod
    def read(
        cls,
        path: PathLike,
        *,
        rule: str | Rule | None = None,
        threshold: float | None = None,
        invert: bool = False,
        scale: float | None = None,
    ) -> Pattern:
        """The pattern in a file, or else the `classic` of that name. The rest is as for `parse`."""
        data = _file_or_classic(path)
        try:
            return cls.parse(data, rule=rule, threshold=threshold, invert=invert, scale=scale)
        except ParseError as error:
            raise ParseError(f"{os.fspath(path)}: {error}", error.line, error.column) from None
        except ValueError as error:
            raise ValueError(f"{os.fspath(path)}: {error}") from None

    @property
    def width(self) -> int:
        """The columns in its rectangle."""
        return self._core.frame()[2]

    @property
    def height(self) -> int:
        """The rows in its rectangle."""
        return self._core.frame()[3]

    @property
    def position(self) -> tuple[int, int]:
        """The rectangle's top-left cell."""
        return self._core.frame()[:2]

    @property
    def population(self) -> int:
        """The number of cells that differ from the background: as a rule, the live ones."""
        return self._core.population()

    @property
    def background(self) -> bool:
        """Whether the open plane around it is alive, as birth on 0 can make it."""
        return self._core.background()

    @property
    def is_decided(self) -> bool:
        """Whether every cell is alive or dead."""
        return self._core.is_decided()

    @property
    def rule(self) -> Rule:
        """Life, unless another was given."""
        return Rule(self._core.rule().text())

    @property
    def edges(self) -> Edges:
        """What lies beyond its rectangle."""
        return cast(Edges, self._core.edges())

    @property
    def name(self) -> str | None:
        """Its name, if it has one."""
        return self._core.name()

    @property
    def comments(self) -> list[str]:
        """Its comments, one for each line."""
        return self._core.comments()

    def get(self, x: int, y: int) -> bool | None:
        """Whether a cell is alive, or `None` if it is undecided."""
        return self._core.get(x, y)

    def cells(self) -> list[tuple[int, int]]:
        """The cells that differ from the background, row by row."""
        return self._core.cells()

    def to_array(self) -> NDArray[np.uint8]:
        """Its rectangle, indexed `[y, x]`. Fails if a cell is undecided."""
        width, height = self.width, self.height
        if width * height > _MAX_ARRAY:
            raise ValueError(f"{width}x{height} cells are too many: the limit for an array is 2^33")
        if not self.is_decided:
            raise ValueError("the pattern has undecided cells, which an array cannot hold")
        cells = np.zeros((height, width), dtype=np.uint8)
        if cells.size:
            self._core.copy_to(cells)
        return cells

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern holds bits, so an array of it is always a copy")
        return np.asarray(self.to_array(), dtype=dtype)

    def to_rle(self) -> str:
        """The pattern as RLE."""
        return self._core.write("rle")[0].decode()

    def to_bytes(
        self,
        extension: str,
        *,
        cell_size: int | None = None,
        colours: str | None = None,
        shape: Shape | None = None,
        canvas: tuple[int, int] | None = None,
        glow: float | bool = False,
        softness: float = 0,
    ) -> bytes:
        """The contents of a file with this extension.

        That is `rle`, `mc`, `cells`, `lif`, `json`, `csv`, `tsv`, `npy` or `pbm`, each also with
        `.gz`; or `png` or `svg`, to which the other options apply as in an `Animation`.
        """
        if extension in ("png", "svg"):
            style = {"cell_size": cell_size, "colours": colours, "shape": shape, "canvas": canvas}
            light = {"glow": glow_cells(glow), "softness": softness}
            return _core.draw(self._core, extension == "svg", **style, **light)
        data, remarks = self._core.write(extension)
        warn(remarks)
        return data

    def save(
        self,
        path: PathLike,
        *,
        cell_size: int | None = None,
        colours: str | None = None,
        shape: Shape | None = None,
        canvas: tuple[int, int] | None = None,
        glow: float | bool = False,
        softness: float = 0,
    ) -> None:
        """Writes a file, whole or not at all. The extension picks the format, as in `to_bytes`."""
        kind = _files.extension(path)
        data = self.to_bytes(
            kind,
            cell_size=cell_size,
            colours=colours,
            shape=shape,
            canvas=canvas,
            glow=glow,
            softness=softness,
        )
        _files.save({Path(path): data})

    def with_rule(self, rule: str | Rule) -> Pattern:
        """The same cells under another rule."""
        return Pattern(self, rule=rule)

    def with_edges(self, edges: Edges) -> Pattern:
        """The same rectangle with other edges."""
        return Pattern(self, edges=edges)

    def with_name(self, name: str) -> Pattern:
        """The same pattern with this name."""
        return wrapped(self._core.with_changes(name=name))

    def with_comment(self, comment: str) -> Pattern:
        """The same pattern with one more comment."""
        return wrapped(self._core.with_changes(comment=comment))

    def centred(self, width: int, height: int, edges: Edges | None = None) -> Pattern:
        """The pattern in the middle of a board: by default with its own edges, or dead for open."""
        edges = edges or ("dead" if self.edges == "open" else self.edges)
        return wrapped(self._core.with_changes(size=(width, height), edges=edges))

    def cropped(self, x: int, y: int, width: int, height: int) -> Pattern:
        """The part in a rectangle."""
        return wrapped(self._core.with_changes(rectangle=(x, y, width, height)))

    def shifted(self, dx: int, dy: int) -> Pattern:
        """The pattern moved right and down."""
        return wrapped(self._core.with_changes(shift=(dx, dy)))

    def rotated(self, quarter_turns: int = 1) -> Pattern:
        """The pattern turned clockwise. The rest is as for `reflected`."""
        return wrapped(self._core.with_changes(quarter_turns=quarter_turns))

    def reflected(
        self, mirror: Literal["left-right", "up-down", "diagonal", "antidiagonal"]
    ) -> Pattern:
        """The pattern's mirror image. Its rectangle keeps its top-left corner.

        The rule is mirrored too. That fails for some images of an asterisk or a tripod.
        """
        return wrapped(self._core.with_changes(mirror=mirror))

    def _combined(self, operator: str, other: object) -> Pattern:
        if not isinstance(other, Pattern):
            return cast(Pattern, NotImplemented)
        return wrapped(self._core.combined(operator, other._core))

    def __or__(self, other: Pattern) -> Pattern:
        return self._combined("|", other)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined("&", other)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined("-", other)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._combined("^", other)

    def _summary(self) -> tuple[object, ...]:
        board = None if self.edges == "open" else self._core.frame()
        return self.rule, self.edges, board, self.background, self.population

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._summary() == other._summary() and self._core.has_cells_of(other._core)

    def __hash__(self) -> int:
        return hash(self._summary())

    def __repr__(self) -> str:
        return (
            f"<Pattern {self.width}x{self.height} at {self.position}, "
            f"population {self.population}, {self.rule}, {self.edges} edges>"
        )

    def _repr_png_(self) -> bytes:
        return self.to_bytes("png")

    def __getstate__(self) -> dict[str, Any]:
        is_huge = self.width * self.height > _MAX_PICKLED_AS_RLE and self.is_decided
        data, _ = self._core.write("mc" if is_huge and self.edges == "open" else "rle")
        return {"file": data, "rectangle": self._core.frame()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        core, _ = _core.Pattern.read(state["file"])
        is_whole = core.frame() == state["rectangle"]
        self._core = core if is_whole else core.with_changes(rectangle=state["rectangle"])


def optional_pattern(cells: ArrayLike | Pattern | None) -> _core.Pattern | None:
    return None if cells is None else Pattern(cells)._core


def wrapped(core: _core.Pattern) -> Pattern:
    pattern = Pattern.__new__(Pattern)
    pattern._core = core
    return pattern


def is_font_file(font: PathLike) -> bool:
    return not isinstance(font, str) or bool(Path(font).suffix) or Path(font).name != font


def glow_cells(glow: float | bool) -> float:
    return _core.USUAL_GLOW if glow is True else glow


def read_file(path: PathLike) -> bytes:
    with open(os.fspath(path), "rb") as file:
        size, data = os.fstat(file.fileno()).st_size, bytearray()
        while size <= _MAX_FILE and (chunk := file.read(1 << 20)):
            data += chunk
            size = len(data)
    if size > _MAX_FILE:
        raise ValueError(f"{os.fspath(path)}: too large: the limit for a file is 1 GB")
    return bytes(data)


def _file_or_classic(path: PathLike) -> bytes | str:
    try:
        return read_file(path)
    except OSError as error:
        name = os.fsdecode(path)
        is_bare = Path(name).stem == name
        if not is_bare or not (isinstance(error, FileNotFoundError) or os.path.isdir(name)):
            raise
        try:
            return _core.Pattern.classic_rle(name)
        except ValueError as unknown:
            raise OSError(error.errno, f"{error.strerror}; {unknown}", name) from None


def _from_array(cells: object) -> _core.Pattern:
    array = _arrays.as_array(cells, dimensions=(2,))
    is_free = np.ma.getmaskarray(array)
    if array.dtype == object:
        is_free = is_free | np.equal(array, np.array(None))
    with _arrays.as_bytes(np.where(is_free, 0, array) if is_free.any() else array) as known:
        core = _core.Pattern.from_array(known)
    if not is_free.any():
        return core
    marks = np.frombuffer(b"bo?", dtype=np.uint8)[np.where(is_free, 2, known)]
    header = b"x = %d, y = %d\n" % array.shape[::-1]
    core, _ = _core.Pattern.read(header + b"$".join(row.tobytes() for row in marks) + b"!")
    return core.with_changes(edges="dead")
