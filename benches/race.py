"""`back_race` beside `back`: `python benches/race.py [WORD]`.

Racers beyond this machine's cores take turns, while the race's clock runs slower to match.
"""

import statistics
import sys
from time import monotonic
from unittest.mock import patch

import yester
from yester._clock import Deadline
from yester._pool import cores

SECONDS = 10
SEEDS = range(3)


def race(word: yester.Pattern, racers: int, seed: int) -> yester.Result:
    turns, began = -(-racers // cores()), monotonic()

    class Slower(Deadline):
        def elapsed(self) -> float:
            return (monotonic() - began) / turns

    with patch("yester._race.Deadline", Slower):
        return yester.back_race(word, time=SECONDS, racers=racers, seed=seed)


def main() -> None:
    word = yester.Pattern.from_text(sys.argv[1] if sys.argv[1:] else "HELLO")
    for threads in 1, 2:
        depths = [yester.back(word, time=SECONDS, threads=threads, seed=it).steps for it in SEEDS]
        print(f"back, threads={threads}: {statistics.median(depths)} of {depths}", flush=True)
    for racers in 2, 8, 32:
        depths = [race(word, racers, seed).steps for seed in SEEDS]
        print(f"back_race, racers={racers}: {statistics.median(depths)} of {depths}", flush=True)


if __name__ == "__main__":
    main()
