"""What random soups leave behind, on one machine or many."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from time import monotonic
from typing import Any

from . import _core
from ._pattern import Pattern, wrapped
from ._pool import Pool
from ._rule import Rule, optional_rule
from ._types import Stop

# The soups that tell whether a rule explodes. No others are run before them.
_FIRST_SOUPS = 16
# The fewest and the most soups in a task, and the tasks that are aimed at between those.
_TASK_SOUPS = (1000, 20_000)
_TASKS = 64


@dataclass(frozen=True, kw_only=True)
class AshObject:
    """A still life, an oscillator or a spaceship that soups have left."""

    apgcode: str
    count: int
    soup: Pattern
    """The first that left one."""
    number: int
    """That soup's."""


@dataclass(frozen=True, kw_only=True)
class UnsettledSoup:
    """A soup that was given up, at this generation and population."""

    soup: Pattern
    number: int
    generation: int
    population: int


@dataclass(frozen=True, kw_only=True)
class SoupCensus:
    """What some soups leave behind."""

    soups: int
    """How many were run."""
    objects: list[AshObject]
    """Commonest first."""
    unsettled: list[UnsettledSoup]
    """Nothing in these is counted."""
    is_exploding: bool
    """Whether it ended early, because 8 of the first 16 soups did not settle."""
    seconds: float


@dataclass(frozen=True)
class _Part:
    numbers: range
    rule: Rule
    options: dict[str, Any]

    def run(self, stop: Stop | None) -> dict[str, Any]:
        options = {**self.options, "rule": optional_rule(self.rule), "first": self.numbers.start}
        return _core.soup_census(**options, soups=len(self.numbers), threads=1, stop=stop)


def census(
    soups: int,
    *,
    size: tuple[int, int] = (16, 16),
    density: float = 0.5,
    symmetry: str | None = None,
    rule: str | Rule = "B3/S23",
    seed: int | str = 0,
    first: int = 0,
    generations: int | None = None,
    even_if_exploding: bool = False,
    executor: Executor | None = None,
    retries: int = 3,
    window: int = 1000,
    progress: Callable[[int], object] | None = None,
) -> SoupCensus:
    """Runs random soups on the open plane until they settle, and counts the objects by apgcode.

    The result depends on the seed, and not on where the soups are run.

    Args:
        symmetry: One that each soup has, about its middle.
        first: The number of the first soup, to go on from an earlier census.
        generations: A soup that has not settled after so many is listed. The default is 100,000.
        even_if_exploding: Go on even if 8 of the first 16 soups do not settle.
        executor: Where the soups run. It, `retries` and `window` are as for `back_batch`.
        progress: Called with the number of soups that are done.

    >>> sorted(it.apgcode for it in census(200).objects[:2])
    ['xp2_7', 'xs4_33']
    """
    for name, value, least in (("soups", soups, 1), ("first", first, 0), ("window", window, 1)):
        if operator.index(value) < least:
            raise ValueError(f"{name} is at least {least}, not {value}")
    began, rule = monotonic(), Rule(rule)
    options = {
        "size": tuple(size),
        "density": density,
        "symmetry": symmetry,
        "seed": seed,
        "generations": generations,
        "even_if_exploding": even_if_exploding,
    }

    def soup(number: int) -> Pattern:
        return wrapped(_core.soup(number, **options, rule=optional_rule(rule)))

    soup(first)
    counts: Counter[str] = Counter()
    firsts: dict[str, int] = {}
    done, unsettled, is_exploding = 0, [], False
    with closing(Pool(executor, retries)) as pool:
        for stage in _stages(range(first, first + soups)):
            parts = () if is_exploding else (_Part(it, rule, options) for it in stage)
            for _, part in pool.run(parts, window):
                for apgcode, count, number in part["objects"]:
                    counts[apgcode] += count
                    firsts[apgcode] = min(number, firsts.get(apgcode, number))
                done, is_exploding = done + part["soups"], part["is_exploding"]
                unsettled += part["unsettled"]
                if progress is not None:
                    progress(done)
    return SoupCensus(
        soups=done,
        objects=[
            AshObject(apgcode=it, count=counts[it], soup=soup(firsts[it]), number=firsts[it])
            for it in sorted(counts, key=lambda it: (-counts[it], it))
        ],
        unsettled=[
            UnsettledSoup(soup=soup(number), number=number, generation=at, population=population)
            for number, at, population in sorted(unsettled)
        ],
        is_exploding=is_exploding,
        seconds=monotonic() - began,
    )


def _stages(numbers: range) -> Iterator[Iterator[range]]:
    """The tasks' soups: the first few, and then the rest."""
    split = max(_FIRST_SOUPS - numbers.start, 0)
    length = min(max(len(numbers) // _TASKS, _TASK_SOUPS[0]), _TASK_SOUPS[1])
    for stage in (numbers[:split], numbers[split:]):
        yield (stage[at : at + length] for at in range(0, len(stage), length))
