"""100,000 annealing steps against one elapid fit of the same simulated data, in CPU seconds."""

import time
from statistics import median

import numpy as np
from elapid import MaxentModel
from threadpoolctl import threadpool_limits

import sdmqc

BENCHMARK, CANDIDATES, BACKGROUND, VARIABLES = 37, 170, 5_000, 12


def cpu_seconds(work):
    """The median of five runs, after one that compiles and warms up."""
    work()
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return median(times)


def main():
    random = np.random.default_rng(0)
    background = random.normal(size=(BACKGROUND, VARIABLES))
    niche = np.exp(-((background[:, :3] - 0.5) ** 2).sum(axis=1))
    presences = background[random.choice(BACKGROUND, BENCHMARK + CANDIDATES, p=niche / niche.sum())]
    presences[-CANDIDATES // 5 :] = background[-CANDIDATES // 5 :]
    places, present = np.vstack([presences, background]), np.repeat([1, 0], [len(presences), BACKGROUND])

    ours = cpu_seconds(lambda: sdmqc.anneal(presences[:BENCHMARK], presences[BENCHMARK:], background, steps=100_000))
    print(f"100,000 steps: {ours:.3f} s")
    for features in (["linear", "quadratic"], ["linear", "hinge", "product"]):
        theirs = cpu_seconds(lambda features=features: MaxentModel(features, random_state=0).fit(places, present))
        print(f"one elapid fit ({', '.join(features)}): {theirs:.3f} s; the steps cost {ours / theirs:.2f} of it")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
