"""The Python package beside numpy, on one thread: `python benches/arrays.py`."""

import platform
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import timeit

import numpy as np
from numpy.typing import NDArray

import yester

Cells = NDArray[np.uint8]
Stepper = Callable[[Cells, int], Cells]

SIDE = 1024
ROUNDS = 40


def eight_slices(board: Cells, generations: int) -> Cells:
    for _ in range(generations):
        a = np.pad(board, 1)
        count = a[:-2, :-2] + a[:-2, 1:-1] + a[:-2, 2:] + a[1:-1, :-2] + a[1:-1, 2:]
        count += a[2:, :-2] + a[2:, 1:-1] + a[2:, 2:]
        board = ((count | board) == 3).view(np.uint8)
    return board


def flat_sums(board: Cells, generations: int) -> Cells:
    """Sums along and then across one long row, with no array made in the loop."""
    padded = np.pad(board, ((2, 2), (0, 1)))
    width, flat = padded.shape[1], padded.ravel()
    cells = flat[2 * width : -2 * width]
    pairs, triples = np.empty_like(flat[width:-width]), np.empty_like(flat[width:-width])
    count = pairs[width:-width]
    for _ in range(generations):
        np.add(flat[width - 1 : -width - 1], flat[width + 1 : -width + 1], out=pairs)
        np.add(pairs, flat[width:-width], out=triples)
        count += triples[: -2 * width]
        count += triples[2 * width :]
        count |= cells
        np.equal(count, 3, out=cells.view(bool))
        padded[:, -1] = 0
    return padded[2:-2, :-1]


def packed_bits(board: Cells, generations: int) -> Cells:
    """No longer plain: 64 cells to a word, and adders made of logic."""
    packed = np.packbits(np.pad(board, ((1, 1), (0, 64))), axis=1, bitorder="little").view("<u8")
    width, words, one, last = packed.shape[1], packed.ravel(), np.uint64(1), np.uint64(63)
    for _ in range(generations):
        left, right = words << one, words >> one
        left[1:] |= words[:-1] >> last
        right[:-1] |= words[1:] << last
        low_two, high_two = left ^ right, left & right
        low, high = low_two ^ words, high_two | low_two & words
        a, b, c = low[: -2 * width], low[2 * width :], low_two[width:-width]
        either = a ^ b
        ones, carry = either ^ c, a & b | either & c
        a, b, c = high[: -2 * width], high[2 * width :], high_two[width:-width]
        is_one_two = (a ^ b ^ c ^ carry) & ~(a & b | c & carry)
        words[width:-width] = is_one_two & (ones | words[width:-width])
        packed[:, -1] = 0
    return np.unpackbits(packed[1:-1, :-1].view(np.uint8), axis=1, bitorder="little")


def cpu() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.processor()


def main() -> None:
    # Once it has freed a large block, glibc keeps smaller ones. Fresh pages would slow numpy most.
    np.ones(30 << 20, dtype=np.uint8)
    board = np.random.default_rng(1).integers(0, 2, (SIDE, SIDE), dtype=np.uint8)
    steppers: dict[str, Stepper] = {"yester": partial(yester.step, threads=1)}
    steppers |= {it.__name__: it for it in (eight_slices, flat_sums, packed_bits)}
    print(
        f"{cpu()}, {yester.instruction_set()}; numpy {np.__version__}. Life, {SIDE}², dead edges."
    )
    print("\n| Generations | Stepper | Milliseconds | Over yester's |\n|---|---|---|---|")
    for generations, calls in (1, 50), (100, 3):
        best, expected = dict.fromkeys(steppers, float("inf")), eight_slices(board, generations)
        for name, stepper in steppers.items():
            if not np.array_equal(stepper(board, generations), expected):
                raise SystemExit(f"{name} is wrong")
        for name in list(steppers) * ROUNDS:
            seconds = timeit(partial(steppers[name], board, generations), number=calls)
            best[name] = min(best[name], seconds / calls)
        for name, seconds in best.items():
            ratio = seconds / best["yester"]
            print(f"| {generations} | {name} | {seconds * 1e3:.3f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
