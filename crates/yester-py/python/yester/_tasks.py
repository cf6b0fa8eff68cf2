"""What is sent to a worker."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _core
from ._backward import back
from ._clock import Deadline
from ._pattern import Pattern, wrapped
from ._result import Result
from ._types import Stop


@dataclass(frozen=True)
class Task:
    """A whole search, with the options of `back`."""

    number: int
    target: Pattern
    options: dict[str, Any]

    def run(self, stop: Stop | None) -> Result:
        return back(self.target, **self.options, threads=1, stop=stop)


class Lead(NamedTuple):
    """The lower a start's cost, the further back it is likely to go."""

    cost: int
    start: Pattern


@dataclass(frozen=True)
class Leg:
    """One generation further back, from some starts of this depth."""

    target: Pattern
    starts: list[Pattern]
    depth: int
    time: float
    limit: float
    """It may go on until this while it has found nothing."""
    seed: int

    def run(self, stop: Stop | None) -> list[Lead]:
        leads = _core.deepen(
            self.target._core,
            [start._core for start in self.starts],
            depth=self.depth,
            time=self.time,
            seed=self.seed,
            stop=Deadline(self.limit, stop),
        )
        return [Lead(cost, wrapped(start)) for cost, start in leads]
