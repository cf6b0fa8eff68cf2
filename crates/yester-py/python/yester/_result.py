"""The answer of a search."""

from __future__ import annotations

import html
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _files
from ._animation import EXTENSIONS, Animation, Usual
from ._core import MAX_STEPS, animation_defaults, storyboard
from ._files import PathLike
from ._forward import history
from ._pattern import Pattern, wrapped
from ._types import Status, Window

_USUAL_AFTER: int = Usual(animation_defaults(True)["after"])


@dataclass(frozen=True, kw_only=True)
class Progress:
    """The best start that a search has so far. A field that does not apply is `None`."""

    steps: int | None = None
    population: int | None = None
    wrong_cells: int | None = None
    """In a search for the nearest start."""
    likeness: float | None = None
    """In a search for a photograph."""


@dataclass(frozen=True, kw_only=True)
class FormulaSize:
    """How large a SAT formula is, as its DIMACS header says."""

    variables: int
    clauses: int


@dataclass(frozen=True, kw_only=True)
class Slide:
    """One picture that gliders print."""

    generation: int
    """When it is finished."""
    target: Pattern
    """Its blocks."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Result:
    """How a search ended. Its start has been replayed. A notebook plays its animation."""

    status: Status
    """`found`; `approximate`; `impossible`, which is proved; or `gave-up`, which proves nothing."""
    steps: int
    """Generations from the start to the target. With no start, those that were asked for, or 1."""
    start: Any
    """The start, as the kind of thing that the target was: an array, lists or a `Pattern`. On the
    open plane it is always a `Pattern`. If there is none, it is `None`."""
    start_pattern: Pattern | None
    """The same, always as a `Pattern`."""
    target: Pattern | None
    """For a QR code or a photograph, this is what the start becomes."""
    seconds: float
    remark: str | None = None
    """What was proved and under which limits, or why the search gave up."""
    wrong_at: list[tuple[int, int]] = field(default_factory=list)
    """The cells `(x, y)` that an approximate start gets wrong."""
    is_smallest: bool = False
    """Whether it is proved that no start has fewer cells."""
    is_deepest: bool = False
    """Whether it is proved that no start is further back."""
    likeness: float | None = None
    """For a photograph, the correlation of the picture with it, up to 1."""
    module_size: int | None = None
    """For a QR code, the side of a module in cells."""
    blame: Pattern | None = None
    """With `blame=True`, a small part of the target that is impossible by itself. The rest of it is
    undecided."""
    formula_size: FormulaSize | None = None
    """That of the formula that was refuted; or with `encoding` or `dimacs`, of the search's."""
    rgb_starts: tuple[Pattern, Pattern, Pattern] | None = None
    """For a photograph in colour, the starts of red, green and blue. `start` is the first."""
    is_silhouette: bool = False
    """Whether the likeness is to text or a logo, and not to a photograph."""
    evenness: float | None = None
    """With noise around the start: the cells in its emptiest 20x20, over those in its fullest."""
    canvas: tuple[int, int] | None = None
    """The size in pixels that the board was made for. Its animation has that size."""
    shows_target: bool = False
    """Whether an exact start is too shallow to hide its target. `back_shimmer` would hide it."""
    slides: tuple[Slide, ...] = ()
    """For gliders, each picture in order. The last is the `target`."""
    first_collision: int | None = None
    """For gliders, the generation in which the first two meet."""
    pitch: int | None = None
    """For gliders, the cells from one dot to the next."""
    is_largest: bool = False
    """For `find`, whether it is proved that no answer has more cells."""
    apgcode: str | None = None
    """For `find` with a period, the answer's name on Catagolue."""
    later: tuple[Pattern, ...] = ()
    """For `find`, the generations after the start, if waived cells do not follow from it."""

    @property
    def wrong_cells(self) -> int:
        """How many cells an approximate start gets wrong."""
        return len(self.wrong_at)

    def animation(self, *, after: int = _USUAL_AFTER, **options: Any) -> Animation:
        """From the start to the target, and `after` more. The options are those of `Animation`.

        A film of gliders begins as they come into view, and by default ends on their picture. That of
        a still life is its collapse.
        """
        camera = options.get("camera")
        film = storyboard(
            [it._core for it in self.rgb_starts or [self._start()]],
            **{**vars(self), "slides": [(it.generation, it.target._core) for it in self.slides]},
            camera=camera if isinstance(camera, str) else None,
            cell_size=options.get("cell_size"),
        )
        usual = {name: it for name, it in film["usual"].items() if it is not None}
        usual_after = usual.pop("after")
        del usual["pause"]
        if options.get("speed") is not None:
            usual.pop("duration", None)
        if any({**usual, **options}.get(name) is not None for name in ("speed", "duration")):
            del usual["fps"]
        start, *others = map(wrapped, film["starts"])
        animation = Animation(
            start,
            film["steps"] + (usual_after if isinstance(after, Usual) else after),
            hold=film["steps"] if film["has_target"] else None,
            slides=tuple(film["slides"]),
            green_and_blue=(others[0], others[1]) if others else None,
            **usual,
        )
        return replace(animation, **options)

    def history(self, *, after: int = 0, window: Window | None = None) -> NDArray[np.uint8]:
        """The generations from the start to the target, and `after` more, as `yester.history` gives
        them. For a photograph in colour, a fourth axis has red, green and blue."""
        starts = self.rgb_starts or [self._start()]
        boards = [history(start, self.steps + after, window=window) for start in starts]
        return boards[0] if self.rgb_starts is None else np.stack(boards, axis=-1)

    def save(self, path: PathLike, **options: Any) -> None:
        """Writes the `animation` to a `.gif`, `.apng`, `.mp4`, `.webm` or `.mov` file, or the start
        to any other. The options are those of `animation`, or of `Pattern.save`."""
        if _files.extension(path) in EXTENSIONS:
            self.animation(**options).save(path)
        elif self.rgb_starts is not None:
            raise ValueError("a start in colour is three patterns; save each of rgb_starts")
        else:
            self._start().save(path, **options)

    def _start(self) -> Pattern:
        if self.start_pattern is None:
            raise ValueError(f"there is no start to show: {self}")
        return self.start_pattern

    def __str__(self) -> str:
        parts = [self.remark] if self.remark else []
        if self.start_pattern is not None:
            wrong = f", wrong cells {self.wrong_cells}" if self.wrong_at else ""
            likeness = "" if self.likeness is None else f", likeness {self.likeness:.3f}"
            kind = f"a start {self.steps} back" if self.steps else "a still life"
            if self.target is None:
                kind = self.apgcode or "a pattern"
            start = f"{kind}, population {self.start_pattern.population}"
            parts.insert(0, start + wrong + likeness)
        return f"{self.status}: {'; '.join(parts)}"

    def __repr__(self) -> str:
        return f"<Result {self}>"

    def _repr_html_(self) -> str:
        picture = "" if self.start_pattern is None else self.animation()._repr_html_()
        return f"<div>{picture}<p>{html.escape(str(self))}</p></div>"


def is_final(result: Result) -> bool:
    """Whether a search for the deepest start could do no better."""
    is_deepest = result.is_deepest or result.steps == MAX_STEPS
    return result.status == "impossible" or (result.status == "found" and is_deepest)


def from_report(report: dict[str, Any], target: Pattern | None, seconds: float) -> Result:
    """`report` is what a search in the library gave. Its proof is left out."""
    start, end = (it and wrapped(it) for it in (report["start"], report["target"]))
    fields = {name: it for name, it in report.items() if name not in ("start", "target", "proof")}
    if report["rgb_starts"] is not None:
        fields["rgb_starts"] = tuple(wrapped(it) for it in report["rgb_starts"])
    fields["later"] = tuple(wrapped(it) for it in report["later"])
    fields["slides"] = tuple(
        Slide(generation=at, target=wrapped(it)) for at, it in report["slides"]
    )
    return Result(start=start, start_pattern=start, target=end or target, seconds=seconds, **fields)


def start_like(board: object, start: Pattern) -> Any:
    """A start as the kind of thing that `board` is, if it has that shape."""
    if start.edges == "open" or isinstance(board, Pattern):
        return start
    return _arrays.like(board, start.to_array())


def shaped_like(board: object, result: Result) -> Result:
    start = result.start_pattern
    return result if start is None else replace(result, start=start_like(board, start))


def progress_callback(
    progress: Callable[[Progress], object] | None,
) -> Callable[..., object] | None:
    return None if progress is None else lambda fields: progress(Progress(**fields))
