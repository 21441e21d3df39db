"""Independent jobs on local cores, or on a Dask cluster. Jobs get arrays, never the database."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from sdmqc import terminal
from sdmqc.errors import InputError
from sdmqc.settings import Compute

Key = TypeVar("Key")
Result = TypeVar("Result")
JOBS_IN_FLIGHT = 64


@dataclass(frozen=True)
class Failure:
    """Stands for the result of a job that raised, so that one taxon cannot stop the night."""

    reason: str


def run_jobs(
    work: Callable[..., Result],
    jobs: Iterable[tuple[Key, tuple[Any, ...]]],
    compute: Compute,
    *,
    label: str,
    total: int,
    processes: bool = False,
) -> Iterator[tuple[Key, Result | Failure]]:
    """Yield each key with `work(*arguments)`, in order.

    Local jobs run in threads, which suits NumPy and numba; `processes` is for work that holds the GIL.
    `jobs` is drawn lazily, perhaps from another thread, so it must not query a database.
    """
    results = (
        _on_cluster(work, iter(jobs), compute.dask_address)
        if compute.dask_address
        else _on_cores(work, jobs, compute.workers, processes)
    )
    return terminal.tracked(results, label, total)


def seed_for(seed: int, *names: object) -> int:
    """A seed of a job's own, so that its draws depend neither on the other jobs nor on who runs it."""
    return zlib.crc32(repr((seed, *map(str, names))).encode())


def _attempt(work: Callable[..., Result], key: Key, arguments: tuple[Any, ...]) -> tuple[Key, Result | Failure]:
    try:
        return key, work(*arguments)
    except Exception as error:
        return key, Failure(f"{type(error).__name__}: {error}")


def _on_cores(work: Callable[..., Any], jobs: Iterable[Any], workers: int | None, processes: bool) -> Iterator[Any]:
    parallel = Parallel(workers or -1, return_as="generator", prefer="processes" if processes else "threads")
    # One BLAS thread for each job: sums then round alike whatever the number of workers.
    with threadpool_limits(1):
        yield from parallel(delayed(_attempt)(work, *job) for job in jobs)


def _on_cluster(work: Callable[..., Any], jobs: Iterator[Any], address: str) -> Iterator[Any]:
    try:
        from distributed import Client

        client = Client(address, set_as_default=False, timeout=10)
    except ImportError:
        raise InputError("compute.dask_address needs the `dask` extra of sdmqc, which is not installed.") from None
    except OSError:
        raise InputError(f"No Dask scheduler answers at {address}. Start it, or unset compute.dask_address.") from None
    with client:
        while batch := list(islice(jobs, JOBS_IN_FLIGHT)):
            yield from client.gather([client.submit(_attempt, work, *job, pure=False) for job in batch])
