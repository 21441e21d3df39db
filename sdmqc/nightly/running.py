"""Run a night's stages in order, with those that only write files on a second thread."""

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace
from threading import Lock

import duckdb

from sdmqc import terminal
from sdmqc.night import Night, Stage

Runner = Callable[[Stage, Night], None]
# Both threads share one limit, and neither may lower it while the other has it raised.
MORE_MEMORY = Lock()


def directly(stage: Stage, night: Night) -> None:
    stage(night)


def run_in_order(stages: list[Stage], aside: Collection[Stage], night: Night, runner: Runner) -> None:
    """Every stage starts after those before it, except that one `aside` holds up only the later ones aside."""

    def run_aside(stage: Stage, earlier: list[Future[None]]) -> None:
        _raise_failure(earlier)
        _run(stage, replace(night, db=second_db), runner)

    started: list[Future[None]] = []
    with night.db.cursor() as second_db, ThreadPoolExecutor(1) as second_thread:
        try:
            for stage in terminal.tracked(stages, "Curating", len(stages)):
                _raise_failure(started)
                if stage in aside:
                    # Prefect finds the running flow in the context.
                    started.append(second_thread.submit(copy_context().run, run_aside, stage, started.copy()))
                else:
                    _run(stage, night, runner)
            wait(started)
        finally:
            second_thread.shutdown(cancel_futures=True)
    _raise_failure(started)


def _raise_failure(futures: list[Future[None]]) -> None:
    for future in filter(Future.done, futures):
        future.result()


def _run(stage: Stage, night: Night, runner: Runner) -> None:
    """Not all of DuckDB's work can spill, and a night that exceeds its share briefly is better than one that fails."""
    try:
        runner(stage, night)
    except duckdb.OutOfMemoryException:
        share_gb = night.settings.compute.memory_gb
        night.note(f"The stage {stage.__name__} needed more memory than compute.memory_gb, and got twice as much.")
        with MORE_MEMORY:
            night.db.execute(f"SET memory_limit = '{2 * share_gb}GB'")
            runner(stage, night)
            with suppress(duckdb.OutOfMemoryException):  # The other thread holds more than that just now.
                night.db.execute(f"SET memory_limit = '{share_gb}GB'")
