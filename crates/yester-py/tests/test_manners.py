"""Each long call here would run for hours, so one that held the GIL or missed Ctrl-C would hang."""

import inspect
import itertools
import signal
import threading

import numpy as np
import pytest
from support import GLIDER, life, soup

import yester
from yester import Map, Pattern, Rule, Universe

SEEDS = Pattern(soup(40, 40), "B2/S", "open")
HARD = life(soup(40, 40), 12)
LONG_CALLS = {
    "array": lambda: yester.step(soup(300, 300), 10**15, "B2/S"),
    "pattern": lambda: yester.step(SEEDS, 10**15),
    "populations": lambda: yester.populations(SEEDS, 10**6),
    "behaviour": lambda: yester.behaviour(SEEDS, 10**15),
    "back": lambda: yester.back(HARD, time=10**5),
    "count": lambda: yester.count_starts(np.zeros((30, 30), dtype=bool), 3),
    "qr": lambda: yester.back_qr("hello", time=10**5),
    "photo": lambda: yester.back_photo(soup(50, 50) * 255, time=10**5),
    "map": lambda: Map(4000, 4000, rule="M,30/1800-/1900-", generations=10_000),
    "batch": lambda: yester.back_batch([HARD] * 5, time=10**5),
    "race": lambda: yester.back_race(HARD, time=10**5),
}


def interrupt(call):
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        try:
            call()
        finally:
            timer.cancel()


@pytest.mark.parametrize("name", LONG_CALLS)
def test_another_thread_runs_and_its_ctrl_c_is_obeyed(name):
    interrupt(LONG_CALLS[name])


def test_ctrl_c_leaves_an_array_as_it_was():
    board = soup(300, 300)
    interrupt(lambda: yester.step(board, 10**15, "B2/S", in_place=True))
    assert np.array_equal(board, soup(300, 300))


def test_after_ctrl_c_a_universe_knows_its_generation():
    universe, glider = Universe(Pattern.parse(GLIDER)), Pattern.parse(GLIDER)
    interrupt(lambda: universe.step(10**15, engine="tiles"))
    assert universe.to_pattern() == yester.step(glider, universe.generation)


def test_an_error_in_a_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        yester.back(Pattern.from_text("HI"), time=10**5, progress=lambda _: 1 / 0)


def test_no_extreme_value_is_a_panic():
    glider, board = Pattern.parse(GLIDER), [[1, 1], [1, 1]]
    calls = [
        (yester.step, {"board": board}),
        (yester.step, {"board": glider}),
        (yester.back, {"board": board, "steps": 1, "time": 0.01}),
        (yester.back, {"board": glider, "steps": 1, "time": 0.01}),
        (yester.count_starts, {"board": board, "time": 0.01}),
        (yester.back_photo, {"image": board, "size": (8, 8), "time": 0.01, "passes": 1}),
        (yester.behaviour, {"pattern": glider, "generations": 9}),
        (yester.populations, {"pattern": glider, "generations": 9}),
        (Map, {"width": 9, "height": 9, "mask": [[0]]}),
        (Pattern, {"cells": board}),
        (Pattern.parse, {"data": Pattern(board).to_bytes("png", cell_size=1)}),
        (Pattern.from_text, {"text": "A"}),
        (Pattern.from_cells, {"cells": []}),
        (Rule, {}),
        (Universe(glider).step, {}),
        (glider.get, {"x": 0, "y": 0}),
        (glider.shifted, {"dx": 0, "dy": 0}),
        (glider.cropped, {"x": 0, "y": 0, "width": 2, "height": 2}),
        (glider.centred, {"width": 5, "height": 5}),
        (glider.rotated, {}),
        (glider.to_bytes, {"extension": "png"}),
        (yester.Animation, {"start": glider, "generations": 1, "cell_size": 1}),
    ]
    numbers = [0, -1, 2**32 - 1, 2**63 - 1, -(2**63), 2**64 - 1, float("nan"), float("inf")]
    values = [*numbers, *((it, it) for it in numbers), [(2**63 - 1, 0)], "", "\0\ud800", [[]]]
    accepted = 0
    for call, usual in calls:
        names = [name for name in inspect.signature(call).parameters if name != "stop"]
        for name, value in itertools.product(names, values):
            try:
                result = call(**{**usual, name: value})
                if isinstance(result, yester.Animation):
                    result.to_bytes("gif")
                accepted += 1
            except (ValueError, TypeError, OverflowError, MemoryError, OSError):
                pass
    assert accepted > 100
