"""Stepping forwards."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core
from ._clock import Deadline
from ._pattern import Pattern, wrapped
from ._rule import Rule, core_rule
from ._types import Edges, Engine, Window

Board = TypeVar("Board")


def step(
    board: Board,
    generations: int = 1,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    *,
    in_place: bool = False,
    threads: int | None = None,
) -> Board:
    """Steps an array, a list of rows, an (N, H, W) batch or a `Pattern`, and gives the same kind.

    The rule is Life and the edges are dead, unless they are given or a pattern has its own. With
    `in_place` the array or the lists are overwritten and returned; after an error they are as they
    were. A value other than 0 or 1 is a `ValueError`.

    >>> step([[1, 1], [1, 0]])
    [[1, 1], [1, 1]]
    """
    if isinstance(board, Pattern):
        if in_place:
            raise TypeError("a Pattern never changes; a Universe steps in place")
        start = Pattern(board, rule, edges)._core
        return cast(Board, wrapped(_core.step(start, generations=generations, threads=threads)))
    if edges == "open":
        raise ValueError("an array cannot grow; for the open plane, step a Pattern made from it")
    array = _arrays.as_array(board, dimensions=(2, 3))
    if in_place:
        _arrays.require_writable(board, array.ndim, set())
    with _arrays.as_bytes(array) as cells:
        is_own = in_place and array is board and np.may_share_memory(cells, array)
        result = cells if is_own else np.empty_like(cells)
        _core.step_boards(
            cells if cells.ndim == 3 else cells[None],
            result if cells.ndim == 3 else result[None],
            generations=generations,
            rule=core_rule("B3/S23" if rule is None else rule),
            edges=edges,
            threads=threads,
        )
    if in_place and not is_own:
        _arrays.overwrite(board, result)
    return board if in_place else cast(Board, _arrays.like(board, result))


def history(
    board: ArrayLike | Pattern,
    generations: int,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    *,
    every: int = 1,
    window: Window | None = None,
) -> NDArray[np.uint8]:
    """A board and so many generations after it, as one array that is indexed `[t, y, x]`.

    With `every` it has only every so many, and the last. The `window` is `(x, y, width, height)`. By
    default it is the board or, on the open plane, what holds every cell of these generations.

    >>> history(Pattern.classic("glider"), 8).shape
    (9, 5, 5)
    """
    start = Pattern(board, rule, edges)._core
    return _core.history(
        start, generations=generations, every=every, window=window and tuple(window)
    )


class Universe:
    """Cells on the open plane, stepped in place by sparse tiles or HashLife.

    It keeps what its engine has learnt, so many short steps cost less than they do on a `Pattern`.

    >>> r_pentomino = Universe(Pattern.parse("b2o$2o$bo!"))
    >>> r_pentomino.step(2**40)
    >>> r_pentomino.population
    116
    """

    __slots__ = ("_core",)

    def __init__(self, cells: ArrayLike | Pattern, rule: str | Rule | None = None) -> None:
        self._core = _core.Universe(Pattern(cells, rule)._core, 0)

    def step(
        self,
        generations: int = 1,
        *,
        engine: Engine = "auto",
        memory: int | None = None,
        threads: int | None = None,
    ) -> None:
        """Steps it, in at most `memory` bytes: by default, half the machine's.

        After Ctrl-C or a `MemoryError` it is whole, and `generation` says how far it came.
        """
        self._core.step(generations=generations, engine=engine, memory=memory, threads=threads)

    @property
    def generation(self) -> int:
        """The generations that it has been stepped."""
        return self._core.counts()[0]

    @property
    def population(self) -> int:
        """The number of cells that differ from the background."""
        return self._core.counts()[1]

    def to_pattern(self) -> Pattern:
        """The cells as they are now."""
        return wrapped(self._core.state()[0])

    def __repr__(self) -> str:
        return "<Universe at generation {}, population {}>".format(*self._core.counts())

    def __getstate__(self) -> dict[str, Any]:
        cells, generation = self._core.state()
        return {"cells": wrapped(cells), "generation": generation}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._core = _core.Universe(state["cells"]._core, state["generation"])


@dataclass(frozen=True, kw_only=True)
class Behaviour:
    """What a pattern does in the long run. A field that does not apply is `None`."""

    kind: str
    """`still-life`, `oscillator`, `spaceship`, `empty`, `settles`, `grows` or `unknown`."""
    period: int | None = None
    settles_at: int | None = None
    """The first generation that holds only what it ends as."""
    final_kind: str | None = None
    """What it ends as: one of the first four kinds, or `scattered`."""
    final_population: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in a period."""
    velocity: str | None = None
    apgcode: str | None = None
    growth: int | None = None
    """The cells that it gains in a period. That is seen, not proved."""
    checked_to: int | None = None
    longest_period: int | None = None
    """If the kind is unknown, it has no period up to this by `checked_to`."""


def behaviour(
    pattern: ArrayLike | Pattern, generations: int | None = None, *, time: float | None = None
) -> Behaviour:
    """Watches a pattern for so many generations or seconds; with neither, for 1 second.

    >>> behaviour(Pattern.parse("bo$2bo$3o!"), 100).velocity
    'c/4 diagonal'
    """
    time = 1 if time is None and generations is None else time
    stop = None if time is None else Deadline(time)
    return Behaviour(**_core.behaviour(Pattern(pattern)._core, generations=generations, stop=stop))


@dataclass(frozen=True, kw_only=True)
class RuleRange:
    """The rules in Hensel's notation under which a pattern evolves in one way."""

    least: Rule
    """Each has all the births and survivals of this one."""
    greatest: Rule
    """None has any but those of this one."""
    generations: int | None
    """For how many that holds. `None` is for ever."""


def rule_range(
    pattern: ArrayLike | Pattern, generations: int | None = None, *, time: float | None = None
) -> RuleRange:
    """The rules under which a pattern does just what it does under its own, for so many generations.

    With none given that is for ever if it is seen to settle, within `time` or 10 seconds, and
    otherwise for 1024.

    >>> str(rule_range(Pattern.parse("3o!")).least)
    'B3i/S2i'
    """
    time = 10 if time is None and generations is None else time
    stop = None if time is None else Deadline(time)
    least, greatest, limit = _core.rule_range(
        Pattern(pattern)._core, generations=generations, stop=stop
    )
    return RuleRange(least=Rule(least), greatest=Rule(greatest), generations=limit)


def populations(
    pattern: ArrayLike | Pattern, generations: int, *, every: int = 1
) -> list[tuple[int, int]]:
    """Pairs of a generation and its population: the first, `every` so many, and the last."""
    return _core.populations(Pattern(pattern)._core, generations=generations, every=every)


def instruction_set() -> str:
    """The vector instructions that stepping uses on this CPU, for the record of a benchmark."""
    return _core.instruction_set()
