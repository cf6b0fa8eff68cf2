"""One target as deep as possible, on many machines."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, replace
from time import monotonic

from numpy.typing import ArrayLike

from . import _core
from ._errors import InternalError
from ._forward import step
from ._pattern import Pattern
from ._pool import Pool, Task, cores
from ._result import Result, shaped_like
from ._rule import Rule
from ._types import Edges, Stop

_MAX_STEPS = 1000
_ROUNDS = 6
_LONGEST_ROUND = 60


@dataclass(frozen=True)
class _History:
    """A start, and the generations from it to the target."""

    start: Pattern
    steps: int

    def merit(self) -> tuple[int, int]:
        return self.steps, -self.start.population


def back_race(
    board: ArrayLike | Pattern,
    time: float = 60,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    *,
    racers: int | None = None,
    round_time: float | None = None,
    seed: int = 0,
    executor: Executor | None = None,
    retries: int = 3,
    progress: Callable[[Result], object] | None = None,
    stop: Stop | None = None,
) -> Result:
    """Takes one target as far back as many searches can in `time` seconds.

    They run in rounds. In each, every racer has a new seed, and goes on from a generation of one
    of the deepest starts so far.

    Args:
        racers: Searches in a round. Make it the number of the executor's cores, which by default
            are this machine's.
        round_time: Seconds for a round. The default is a sixth of `time`, and at most 60.
        executor: Where the searches run. The default is a thread for each core.
        retries: How often a search that is lost, as with a killed worker, is submitted again.
        progress: Called with each deeper result.
        stop: An event that ends the race after its round.
    """
    target, began, chance = Pattern(board, rule, edges), monotonic(), random.Random(seed)
    racers = cores() if racers is None else racers
    round_time = min(time / _ROUNDS, _LONGEST_ROUND) if round_time is None else round_time
    for name, value in ("time", time), ("round_time", round_time), ("racers", racers):
        if not value > 0:
            raise ValueError(f"{name} must be above 0, not {value}")
    leaders: list[_History] = []
    best: Result | None = None

    with closing(Pool(executor, retries)) as pool:
        while best is None or not (_is_final(best) or (stop is not None and stop.is_set())):
            left = began + time - monotonic()
            if best is not None and left < round_time / 4:
                break
            bases = [_base(target, leaders, chance) for _ in range(racers)]
            # With no start to go on from, short rounds would only repeat each other.
            round_time *= 2 if best is not None and not leaders else 1
            options = {"time": max(min(round_time, left), 0)}
            tasks = [
                Task(number, base.start, {**options, "seed": chance.getrandbits(63)})
                for number, base in enumerate(bases)
            ]
            for task, result in pool.run(tasks, racers):
                result = _extended(result, bases[task.number], target)
                if result.start_pattern is not None:
                    leaders.append(_History(result.start_pattern, result.steps))
                if best is None or _merit(result) > _merit(best):
                    best = replace(result, seconds=monotonic() - began)
                    if progress is not None and best.start_pattern is not None:
                        progress(shaped_like(board, best))
                if _is_final(best):
                    break
            leaders = sorted(leaders, key=_History.merit, reverse=True)[: math.ceil(racers / 4)]
    return shaped_like(board, replace(best, seconds=monotonic() - began))


def _base(target: Pattern, leaders: list[_History], chance: random.Random) -> _History:
    """A search ends where it is stuck, so a racer takes up a leader's history some way before."""
    if not leaders:
        return _History(target, 0)
    leader = chance.choice(leaders)
    retreat = chance.randint(1, math.ceil(leader.steps / 2))
    if retreat == leader.steps:
        return _History(target, 0)
    return _History(step(leader.start, retreat, threads=1), leader.steps - retreat)


def _extended(result: Result, base: _History, target: Pattern) -> Result:
    """A racer's result, as one for the target. What it proved of its base says nothing of that."""
    if result.start_pattern is None:
        if base.steps == 0:
            return result
        return replace(result, status="gave-up", target=target, remark=None)
    excess = max(base.steps + result.steps - _MAX_STEPS, 0)
    start, steps = step(result.start_pattern, excess), base.steps + result.steps - excess
    if _core.replay(target._core, start._core, steps=steps):
        raise InternalError("a racer's start does not replay into the target")
    remark = None if base.steps else result.remark
    return replace(
        result, start=start, start_pattern=start, steps=steps, target=target, remark=remark
    )


def _is_final(result: Result) -> bool:
    is_deepest = result.remark is not None or result.steps == _MAX_STEPS
    return result.status == "impossible" or (result.status == "found" and is_deepest)


def _merit(result: Result) -> tuple[int, bool]:
    return result.steps if result.start_pattern else 0, _is_final(result)
