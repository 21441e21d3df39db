"""Move a finished night from the staging folder into place."""

import json
import os
from pathlib import Path

from sdmqc.history.runs import latest_run, store_run
from sdmqc.night import Night
from sdmqc.store.folder import Folder
from sdmqc.store.warehouse import discard_changes


def release(night: Night) -> None:
    """Every file is whole before the first one moves. The warehouse goes last, so a run that dies here is run again."""
    out, staging, run = Folder(night.settings.out), night.staging, latest_run(night.db)
    held = run["outcome"] == "held"
    files = [staging.curated, *staging.public.glob("*"), *staging.report.glob("*")]
    night.remember("published_files", json.dumps([str(file.relative_to(staging.root)) for file in files]))
    if held:
        # All that a held night leaves in the warehouse is its line in the log.
        discard_changes(night.db, out.warehouse, staging.warehouse)
        store_run(night.db, run)
    night.db.execute("CHECKPOINT warehouse; DETACH warehouse")
    for file in filter(Path.is_file, [staging.warehouse, *files, *staging.report.glob("*/*")]):
        _flush(file)

    if not held:
        _replace_files(staging.public, out.public)
        _replace_database(staging.curated, out.curated)
    _replace_files(staging.report, out.report)
    _replace_database(staging.warehouse, out.warehouse)


def _flush(file: Path) -> None:
    descriptor = os.open(file, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _replace_database(new: Path, old: Path) -> None:
    # A log left by someone who opened the old file for writing would make the new one unreadable.
    Path(f"{old}.wal").unlink(missing_ok=True)
    new.replace(old)


def _replace_files(new: Path, old: Path) -> None:
    """File by file, so that no reader finds the folder missing. What the user put beside them stays."""
    old.mkdir(exist_ok=True)
    for entry in sorted(new.glob("*")):
        if entry.is_file():
            entry.replace(old / entry.name)
            continue
        fresh = {file.name for file in entry.iterdir()}
        _replace_files(entry, old / entry.name)
        for stale in (old / entry.name).iterdir():
            if stale.is_file() and stale.name not in fresh:
                stale.unlink()
