"""The private warehouse, and the migrations that keep old ones readable."""

import shutil
from pathlib import Path

import duckdb

from sdmqc.bundled import WAREHOUSE
from sdmqc.errors import InputError
from sdmqc.store.sql import Database, first_line, scalar, text


def attach_copy(db: Database, stored: Path, copy: Path) -> None:
    """Attach an up-to-date copy as `warehouse`. The stored file is never opened, so no crash can harm it."""
    if stored.exists():
        shutil.copyfile(stored, copy)
    try:
        db.execute(f"ATTACH {text(copy)} AS warehouse")
    except duckdb.IOException as error:
        raise InputError(f"{stored} cannot be opened; restore it from a backup. {first_line(error)}") from None
    copy.chmod(0o600)
    db.execute("USE warehouse")
    _migrate(db, stored)
    db.execute("USE memory")


def discard_changes(db: Database, stored: Path, copy: Path) -> None:
    db.execute("DETACH warehouse")
    copy.unlink()
    attach_copy(db, stored, copy)


def _migrate(db: Database, stored: Path) -> None:
    migrations = sorted((WAREHOUSE / "migrations").glob("*.sql"))
    db.execute("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY, name VARCHAR)")
    applied = scalar(db, "SELECT coalesce(max(version), 0) FROM migrations")
    if applied > len(migrations):
        raise InputError(f"{stored} was written by a newer sdmqc (format {applied}). Upgrade sdmqc to open it.")
    for version, migration in enumerate(migrations[applied:], start=applied + 1):
        db.execute(migration.read_text(encoding="utf-8"))
        db.execute("INSERT INTO migrations VALUES (?, ?)", [version, migration.stem])
