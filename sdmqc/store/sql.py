"""DuckDB connections, and the quoting that keeps users' text from being read as SQL."""

from pathlib import Path
from typing import Any

import duckdb

Database = duckdb.DuckDBPyConnection


def connect(path: Path | str = ":memory:", *, read_only: bool = False, **config: Any) -> Database:
    """A connection that downloads nothing and never mistakes a Python variable for a table."""
    offline = {"autoinstall_known_extensions": False, "autoload_known_extensions": False}
    db = duckdb.connect(str(path), read_only, offline | {"python_enable_replacements": False} | config)
    db.execute("SET enable_progress_bar = false")
    return db


def name(identifier: str) -> str:
    """
    >>> print(name('a "b"'))
    "a ""b""\"
    """
    return '"' + identifier.replace('"', '""') + '"'


def text(value: object) -> str:
    """
    >>> print(text("l'Ain"))
    'l''Ain'
    """
    return "'" + str(value).replace("'", "''") + "'"


def scalar(db: Database, query: str, *parameters: Any) -> Any:
    """The first value of the first row, or None."""
    found = db.execute(query, parameters).fetchall()
    return found[0][0] if found else None


def rows(db: Database, query: str, *parameters: Any) -> list[dict[str, Any]]:
    result = db.execute(query, parameters)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def first_line(error: Exception) -> str:
    """DuckDB's diagnosis, without the echo of the query."""
    return " ".join(str(error).split("\n\nLINE")[0].split())


def is_damage(error: duckdb.Error) -> bool:
    """Whether a database file is cut short or garbled, for which DuckDB has no class of error."""
    return any(words in str(error) for words in ("Corrupt database", "not read enough bytes", "not a valid DuckDB"))


def is_ctrl_c(error: Exception) -> bool:
    """DuckDB swallows the KeyboardInterrupt, and raises this instead."""
    return isinstance(error, RuntimeError) and str(error) == "Query interrupted"


def beside(module: str, file: str) -> str:
    """The text of an SQL file that lies beside a module."""
    return Path(module).with_name(file).read_text(encoding="utf-8")
