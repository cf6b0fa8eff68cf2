"""Searching for still lifes, oscillators and spaceships."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from time import monotonic
from typing import Any

from numpy.typing import ArrayLike

from . import _core
from ._backward import Census
from ._clock import Deadline
from ._files import PathLike
from ._pattern import Pattern, optional_pattern, wrapped
from ._proofs import ProofOptions
from ._result import Progress, Result, from_report, progress_callback
from ._rule import Rule, optional_rule
from ._types import Encoding, Stop


def find(
    size: tuple[int, int] | None = None,
    *,
    grids: str | os.PathLike[str] | None = None,
    period: int | None = None,
    shift: tuple[int, int] = (0, 0),
    symmetry: str | None = None,
    glide: str | None = None,
    rule: str | Rule | None = None,
    max_rule: str | Rule | None = None,
    smallest: bool = False,
    largest: bool = False,
    max_population: int | None = None,
    min_population: int | None = None,
    population_in: Iterable[int] = (0,),
    pin: ArrayLike | Pattern | None = None,
    keep: ArrayLike | Pattern | None = None,
    asymmetry: str | Iterable[str] = (),
    differ: Iterable[tuple[int, int]] = (),
    max_change: int | None = None,
    max_growth: int | None = None,
    max_decay: int | None = None,
    time: float | None = None,
    work: int | None = None,
    seed: int | str = 0,
    threads: int | None = None,
    memory: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Stop | None = None,
    checkpoint: PathLike | None = None,
    encoding: Encoding | None = None,
    dimacs: PathLike | None = None,
    proof: PathLike | None = None,
) -> Result:
    """Finds a still life, an oscillator or a spaceship, or proves that there is none.

    The result's `start` is its first generation. The options from `time` on are as for `back`, but
    there is no time limit unless one is given.

    Args:
        size: The width and height of a box that holds every generation of a period.
        grids: In place of that, the text of a search for Logic Life Search, or a `Path` to one.
        period: It repeats after exactly so many generations. In a box the default is 1.
        shift: In a period it moves so far right and down.
        symmetry: One that every generation has, about the middle of the box.
        glide: A mirror or turn, such as `left-right`, that half a period brings about.
        max_rule: Let the search choose any rule in Hensel's notation, from `rule` up to this.
        smallest: Seek the fewest cells, and a proof that none has fewer.
        largest: The same for the most.
        population_in: The generations over which a population is summed.
        pin: Cells of the first generation. Its undecided cells are free.
        keep: The same for every generation.
        asymmetry: Symmetries that the first generation must not have.
        differ: Pairs of generations that must differ.
        max_change: In each generation, the most cells that differ from the first. `max_growth`
            counts only those that have come alive, and `max_decay` those that have died.

    >>> find((4, 4), period=4, shift=(1, 1)).apgcode
    'xq4_153'
    """
    began, extras = monotonic(), ProofOptions(False, dimacs, proof)
    question = _for_core(
        size=size,
        grids=grids,
        period=period,
        shift=shift,
        symmetry=symmetry,
        glide=glide,
        rule=rule,
        max_rule=max_rule,
        smallest=smallest,
        largest=largest,
        max_population=max_population,
        min_population=min_population,
        population_in=population_in,
        pin=pin,
        keep=keep,
        asymmetry=asymmetry,
        differ=differ,
        max_change=max_change,
        max_growth=max_growth,
        max_decay=max_decay,
        encoding=encoding,
    )
    report = _core.find(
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
    result = from_report(report, None, monotonic() - began)
    return extras.apply(
        result,
        _core.Formula.of_find(**question),
        report["proof"],
        has_encoding=encoding is not None,
        stop=stop if time is None else Deadline(max(time - result.seconds, 0), stop),
        memory=memory,
    )


def count_patterns(
    size: tuple[int, int] | None = None, *, limit: int = 0, **options: Any
) -> Census:
    """Counts what `find` could give. Other places, phases and turned copies count apart.

    With `limit` it lists their first generations too, and ends when it has that many. The options
    are those of `find`, but for `dimacs` and `proof`.

    >>> count_patterns((4, 4)).count
    82
    """
    known = set(find.__kwdefaults__ or ()) - {"dimacs", "proof"}
    if unknown := sorted(options.keys() - known):
        raise TypeError(f"count_patterns() got an unexpected keyword argument {unknown[0]!r}")
    options["progress"] = progress_callback(options.get("progress"))
    count, is_complete, found = _core.count_patterns(**_for_core(size=size, **options), limit=limit)
    return Census(count=count, is_complete=is_complete, starts=[wrapped(it) for it in found])


def _for_core(**options: Any) -> dict[str, Any]:
    """The options, with the library's types in place of ours."""
    conversions: dict[str, Callable[[Any], object]] = {
        "size": tuple,
        "shift": tuple,
        "grids": lambda it: it.encode() if isinstance(it, str) else Path(it).read_bytes(),
        "rule": optional_rule,
        "max_rule": optional_rule,
        "pin": optional_pattern,
        "keep": optional_pattern,
        "population_in": list,
        "asymmetry": lambda it: [it] if isinstance(it, str) else list(it),
        "differ": lambda pairs: [tuple(pair) for pair in pairs],
    }
    given = {name: it for name, it in options.items() if it is not None}
    return {
        name: conversions[name](it) if name in conversions else it for name, it in given.items()
    }
