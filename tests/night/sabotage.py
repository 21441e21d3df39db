"""Run nights that die, each in a copy of one output folder: sabotage.py RECORDS OUT.

It forks after the imports, so that they are paid for once.
"""

import os
import resource
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import great_expectations  # noqa: F401
import pandera.pandas  # noqa: F401

from sdmqc.cli import main
from sdmqc.geography.world import world
from sdmqc.pipeline import STAGES


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def die_after(stage):
    STAGES.insert(STAGES.index(stage) + 1, lambda night: die())


def die_before_move(number):
    moves = count()
    sys.addaudithook(
        lambda event, paths: (
            event == "os.rename" and ".staging" not in str(paths[1]) and next(moves) == number and die()
        )
    )


def fill_disk_at(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


if __name__ == "__main__":
    records, out = sys.argv[1:]
    world()
    faults = {f"after-{stage.__name__}": (die_after, stage) for stage in [*STAGES[:-4:5], *STAGES[-4:]]}
    faults |= {f"moving-{number}": (die_before_move, number) for number in (1, 10)}
    faults |= {
        f"full-{size}": (fill_disk_at, size) for size in (10_000, Path(out, "curated.duckdb").stat().st_size - 1)
    }
    for name, (arrange, when) in faults.items():
        copy = shutil.copytree(out, f"{out}-{name}")
        if os.fork() == 0:
            arrange(when)
            main(["run", records, "--out", copy])
        print(name, os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
