"""Set a night up, and clear it away."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from sdmqc.errors import InputError
from sdmqc.night import Night
from sdmqc.settings import Settings
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.store.warehouse import attach_copy

WORKING_BYTES_PER_DELIVERED, WORKING_BYTES_PER_STORED = 2, 8


@contextmanager
def open_night(settings: Settings) -> Iterator[Night]:
    """Lock the output folder and work beside it. What has not left `staging` by the end is discarded."""
    out = Folder(settings.out)
    staging = Folder(out.root / ".staging")
    with out.lock():
        # A first run that died between its last two moves is the one case in which nothing would be lost.
        if out.curated.exists() and not out.warehouse.exists() and not staging.warehouse.exists():
            raise InputError(
                f"{out.warehouse} is missing, and with it the history and decisions. Restore it, or name another --out."
            )
        shutil.rmtree(staging.root, ignore_errors=True)
        staging.root.mkdir(mode=0o700)
        limits = {"memory_limit": f"{settings.compute.memory_gb}GB", "temp_directory": str(staging.root / "spill")}
        # Compressing each row group as it fills holds less of a large table in memory.
        limits["write_buffer_row_group_count"] = "1"
        threads = {"threads": settings.compute.workers} if settings.compute.workers else {}
        # Compressing the working tables into a file is slower than holding them, and faster than spilling them.
        working = ":memory:" if _fits_in_memory(settings) else staging.root / "memory.duckdb"
        try:
            with sql.connect(working, read_only=False, **limits, **threads) as db:
                attach_copy(db, out.warehouse, staging.warehouse)
                run_id = sql.scalar(db, "SELECT coalesce(max(run_id), 0) + 1 FROM warehouse.runs")
                yield Night(settings, db, staging, run_id)
        except duckdb.OutOfMemoryException:
            raise InputError(
                f"The run needs more than compute.memory_gb, now {settings.compute.memory_gb:g}. Raise it, or lower "
                "compute.workers. The last publication stands."
            ) from None
        except duckdb.Error as error:
            if sql.is_damage(error):
                raise InputError(
                    f"A database in {out.root} is damaged. Delete curated.duckdb, which a night rebuilds, and if that "
                    f"does not help, restore warehouse.duckdb from a backup. {sql.first_line(error)}"
                ) from None
            if isinstance(error, duckdb.OperationalError | duckdb.FatalException):
                raise OSError(f"The run stopped, and the last publication stands. {sql.first_line(error)}") from None
            raise
        except RuntimeError as error:
            if sql.is_ctrl_c(error):
                raise KeyboardInterrupt from None
            raise
        finally:
            shutil.rmtree(staging.root, ignore_errors=True)


def _fits_in_memory(settings: Settings) -> bool:
    """A rough guess. A wrong one costs only time."""
    records = [path for source in settings.all_sources().values() for path in source.paths]
    working = max(
        WORKING_BYTES_PER_DELIVERED * _bytes_in(records),
        WORKING_BYTES_PER_STORED * _bytes_in([Folder(settings.out).warehouse]),
    )
    return working < settings.compute.memory_gb * 1e9


def _bytes_in(paths: list[Path]) -> int:
    return sum(file.stat().st_size for path in paths for file in [path, *path.rglob("*")] if file.is_file())
