"""What the tests share."""

from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
GLIDER = "bo$2bo$3o!"
_PADDING = {"dead": {}, "live": {"constant_values": 1}, "wrap": {"mode": "wrap"}}


def soup(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 2, shape, dtype=np.uint8)


def life(board, generations=1, edges="dead", birth=(3,), survival=(2, 3)):
    """A stepper that owes nothing to yester."""
    board = np.asarray(board, dtype=int)
    for _ in range(generations):
        blocks = np.lib.stride_tricks.sliding_window_view(
            np.pad(board, 1, **_PADDING[edges]), (3, 3)
        )
        count = blocks.sum(axis=(2, 3)) - board
        board = np.where(board, np.isin(count, survival), np.isin(count, birth)).astype(int)
    return board


def targets(count, side=8, edges="dead"):
    """Boards that have a start two generations back."""
    return [life(soup(side, side, seed=seed), 2, edges) for seed in range(count)]


def assert_reversed(results, boards, edges="dead"):
    for result, board in zip(results, boards, strict=True):
        assert result.status == "found"
        assert np.array_equal(life(result.start, result.steps, edges), board)
