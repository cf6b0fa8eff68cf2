"""A plain census with lifelib. Prints the objects that some soups leave, and the seconds it took.

Each soup is stepped until its population has repeated for a while. Its components are then named by
their apgcodes. That is less than a census does: an oscillator whose cells do not touch is lost.
"""

import sys
import time
from collections import Counter
from contextlib import suppress

import lifelib

LEAP = 120
REPEATS = 3
MAX_GENERATIONS = 100_000


def main(soups: int) -> None:
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000)
    counts: Counter[str] = Counter()
    started = time.perf_counter()
    for number in range(soups):
        ash = tree.hashsoup("b3s23", "C1", str(number))
        populations: list[int] = []
        while len(populations) * LEAP < MAX_GENERATIONS:
            ash = ash[LEAP]
            populations.append(ash.population)
            if populations[-REPEATS:] == populations[-1:] * REPEATS:
                break
        for component in ash.components():
            with suppress(KeyError):
                counts[component.apgcode] += 1
    print(counts.total(), time.perf_counter() - started)


if __name__ == "__main__":
    main(int(sys.argv[1]))
