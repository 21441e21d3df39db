"""Points kept by `sdmqc.thin` against spThin's rule, and how its time grows in simulated dense clusters.

    python benchmarks/thinning.py [FILE.csv=METRES ...]

Each file has longitude and latitude as its first two columns.
"""

import sys
import time

import numpy as np
from scipy.spatial.distance import cdist

import sdmqc
from sdmqc.science.sphere import chord_m, in_space


def by_most_conflicts(longitude, latitude, min_distance_m, trials=10):
    """The best of some trials of spThin's rule: drop a point with the most conflicts until none is left."""
    points, random = in_space(longitude, latitude), np.random.default_rng(0)
    close = cdist(points, points) < chord_m(min_distance_m)
    best = None
    for _ in range(trials):
        kept, conflicts = np.ones(len(points), bool), close.sum(axis=1) - 1
        while (most := conflicts[kept].max()) > 0:
            dropped = random.choice(np.flatnonzero(kept & (conflicts == most)))
            kept[dropped] = False
            conflicts -= close[dropped]
        best = kept if best is None or kept.sum() > best.sum() else best
    return best


def timed(method, *arguments):
    start = time.process_time()
    kept = method(*arguments)
    return kept.sum(), time.process_time() - start


def towns(size):
    random = np.random.default_rng(0)
    centres = random.uniform([0, 44], [6, 50], (300, 2))
    return (centres[random.integers(300, size=size)] + random.normal(0, 0.03, (size, 2))).T


def main():
    sdmqc.thin([0], [0], 1)
    cases = {"simulated towns": (*towns(5_000), 3_000)}
    for file, _, metres in (argument.rpartition("=") for argument in sys.argv[1:]):
        cases[file] = (*np.loadtxt(file, delimiter=",", skiprows=1, usecols=(0, 1)).T, float(metres))
    for name, case in cases.items():
        (ours, our_s), (theirs, their_s) = timed(sdmqc.thin, *case), timed(by_most_conflicts, *case)
        print(f"{name}: {ours} kept in {our_s:.3f} s; spThin's rule {theirs}, {their_s / our_s:.0f} times as slowly")
    for size in (100_000, 1_000_000):
        kept, seconds = timed(sdmqc.thin, *towns(size), 1_000)
        print(f"{size:,} points in 300 towns: {kept:,} kept in {seconds:.2f} s")


if __name__ == "__main__":
    main()
