"""Steps a macrocell file with lifelib, and prints the population and the seconds it took."""

import sys
import time

import lifelib


def main(path: str, generations: int) -> None:
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
    start = tree.load(path)
    started = time.perf_counter()
    end = start.advance(generations)
    seconds = time.perf_counter() - started
    print(end.population, seconds)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
