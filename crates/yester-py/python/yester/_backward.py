"""Searching backwards, on one machine."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._clock import Deadline
from ._files import PathLike
from ._pattern import Pattern, optional_pattern, wrapped
from ._proofs import ProofOptions
from ._result import Progress, Result, from_report, progress_callback, shaped_like, start_like
from ._rule import Rule
from ._types import Edges, Encoding, Outside, Stop


def back(
    board: ArrayLike | Pattern,
    steps: int | None = None,
    *,
    time: float | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    approximate: bool = False,
    smallest: bool = False,
    max_population: int | None = None,
    symmetry: str | None = None,
    pin: ArrayLike | Pattern | None = None,
    margin: int | None = None,
    outside: Outside = "dead",
    seed: int | str = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    memory: int | None = None,
    encoding: Encoding | None = None,
    blame: bool = False,
    dimacs: PathLike | None = None,
    proof: PathLike | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
    keep: ArrayLike | Pattern | None = None,
) -> Result:
    """Finds a start that evolves into `board`, or proves that there is none.

    An array or a list of rows has dead edges and the rule Life, unless others are given.

    Args:
        steps: Generations to go back. Without it, as many as `time` allows.
        time: Seconds. The default is 10, or no limit for an exact search with `steps`.
        approximate: If no exact start is found in time, give the nearest.
        smallest: Seek the start with the fewest cells. It needs a board or a `margin`.
        max_population: The most live cells in the start.
        symmetry: One that the start must have, such as `left-right` or `half-turn`.
        pin: Cells that the start must have. Its undecided cells are free.
        keep: The same for cells that hold in every generation.
        margin: On the open plane, every generation stays this near the target's rectangle.
        outside: On the open plane, what the last generation holds around that rectangle.
        threads: The most to use. On one, a search that ends by itself repeats exactly.
        progress: Called with a `Progress` for each better start.
        stop: An event that ends the search as if its time were up.
        memory: The most bytes to use. The default is 2 GB, or what the machine has free.
        encoding: Solve all generations as one formula, in this encoding, and try nothing else.
        blame: If it is impossible, find a small part of the target that is impossible by itself.
            `time` or `stop` ends that with the smallest part so far.
        dimacs: A file for the formula. If it is impossible, that is the one that was refuted.
        proof: If it is impossible, a file for a DRAT proof that refutes the `dimacs` formula.
        work: A budget in units of about a microsecond of one core. Unlike `time` it is counted, so
            on one thread the result repeats exactly. With it, `time` has no default.
        checkpoint: A file in which the search is saved as it goes, and however it ends. If the file
            exists, the search goes on from it, for `time` more.

    >>> back([[1, 1], [1, 1]], steps=1, smallest=True).start_pattern.population
    3
    """
    target, began = Pattern(board, rule, edges), monotonic()
    extras = ProofOptions(blame, dimacs, proof)
    question = {
        "steps": steps,
        "approximate": approximate,
        "smallest": smallest,
        "max_population": max_population,
        "symmetry": symmetry,
        "pin": optional_pattern(pin),
        "keep": optional_pattern(keep),
        "margin": margin,
        "outside": outside,
        "encoding": encoding,
    }
    report = _core.back(
        target._core,
        **question,
        time=time,
        work=work,
        checkpoint=checkpoint,
        seed=seed,
        threads=threads,
        progress=progress_callback(progress),
        stop=stop,
        memory=memory,
    )
    result = from_report(report, target, monotonic() - began)
    result = extras.apply(
        result,
        _core.Formula(target._core, **question),
        report["proof"],
        has_encoding=encoding is not None,
        stop=stop if time is None else Deadline(max(time - result.seconds, 0), stop),
        memory=memory,
    )
    return shaped_like(board, result)


@dataclass(frozen=True, kw_only=True, eq=False)
class Census:
    """The starts of a target, or what `find` could give. Turned and mirrored copies count apart."""

    count: int
    """Unless it is complete, this is only a lower bound, and 0 says nothing."""
    is_complete: bool
    """Whether it is proved that there are no more."""
    starts: list[Any]
    """Those that were kept, each as a `Result` gives its start."""


def count_starts(
    board: ArrayLike | Pattern,
    steps: int = 1,
    *,
    time: float | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    keep: int = 0,
    max_population: int | None = None,
    symmetry: str | None = None,
    pin: ArrayLike | Pattern | None = None,
    margin: int | None = None,
    outside: Outside = "dead",
    threads: int | None = None,
    encoding: Encoding | None = None,
    work: int | None = None,
    checkpoint: PathLike | None = None,
    keep_cells: ArrayLike | Pattern | None = None,
) -> Census:
    """Counts the starts on a board, or within a `margin`.

    With `keep` it lists them too, and ends when it has that many. `keep_cells` is the `keep` of
    `back`, and the rest is as for that.

    >>> count_starts([[1, 1], [1, 1]]).count
    5
    """
    target = Pattern(board, rule, edges)
    count, is_complete, found = _core.census(
        target._core,
        steps=steps,
        time=time,
        work=work,
        checkpoint=checkpoint,
        limit=keep,
        keep=optional_pattern(keep_cells),
        max_population=max_population,
        symmetry=symmetry,
        pin=optional_pattern(pin),
        margin=margin,
        outside=outside,
        threads=threads,
        encoding=encoding,
    )
    starts = [start_like(board, wrapped(start)) for start in found]
    return Census(count=count, is_complete=is_complete, starts=starts)
