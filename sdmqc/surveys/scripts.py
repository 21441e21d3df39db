"""Run this package's SQL files."""

from typing import Any

from sdmqc.night import Night
from sdmqc.store import sql


def run_script(night: Night, file: str, **variables: Any) -> None:
    """The script reads its variables with `getvariable`."""
    for name, value in variables.items():
        night.db.execute(f"SET VARIABLE {name} = ?", [value])
    night.db.execute(sql.beside(__file__, file))
