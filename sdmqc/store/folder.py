"""The output folder: what is where, and who may write to it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from sdmqc.errors import InputError
from sdmqc.store.sql import Database, connect, first_line, is_damage, scalar, text

# Older clients, from DuckDB 1.1 on, can open files of this version.
STORAGE_VERSION = "v1.0.0"


@dataclass(frozen=True)
class Folder:
    root: Path

    @property
    def warehouse(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def curated(self) -> Path:
        return self.root / "curated.duckdb"

    @property
    def report(self) -> Path:
        return self.root / "report"

    @property
    def public(self) -> Path:
        return self.root / "public"

    @property
    def simulated(self) -> Path:
        """The demo's inputs."""
        return self.root / "demo-inputs"

    def open_curated(self) -> Database:
        """The latest publication, read-only, with room for temporary tables."""
        if not self.curated.is_file():
            raise InputError(f"Nothing is published in {self.root}. Run `sdmqc run` first, or name another --out.")
        return _read(self.curated, "Delete it and run a night, which rebuilds it.")

    def latest_settings(self) -> dict[str, Any]:
        """What was set for the latest publication, to pass to `load_settings` as `stored`."""
        restored = self.warehouse.is_file() and not self.curated.is_file()
        with _read(self.warehouse, "Restore it from a backup.") if restored else self.open_curated() as db:
            stored = scalar(db, "SELECT settings FROM runs ORDER BY outcome = 'held', run_id DESC")
        return json.loads(stored) | {"out": self.root}

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Admit one writer. The system frees the lock when its process dies, so a crash leaves nothing to mend."""
        from filelock import FileLock, Timeout

        if "?" in str(self.root):
            raise InputError(f"DuckDB cannot open files under {self.root}, because of the '?'. Name another --out.")
        ours = (self.root / ".lock").exists() or self.warehouse.exists()
        if not ours and (self.report.exists() or self.public.exists()):
            raise InputError(f"A run would overwrite files in report/ or public/ of {self.root}. Name another --out.")
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.root / ".lock").acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is using {self.root}. Wait for it to end, or name another --out.") from None
        with held:
            yield


def _read(file: Path, remedy: str) -> Database:
    # Attached, because a plain connection would share a stale file with any older one in this process.
    db = connect()
    try:
        db.execute(f"ATTACH {text(file)} (READ_ONLY); USE {file.stem}")
    except duckdb.Error as error:
        db.close()
        fault = f"is damaged. {remedy}" if is_damage(error) else "cannot be opened."
        raise InputError(f"{file} {fault} {first_line(error)}") from None
    return db
