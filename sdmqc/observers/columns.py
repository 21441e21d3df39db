"""A user's small table, by the columns that are wanted from it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from sdmqc.errors import InputError
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import read_table


def read_columns(
    path: Path, headers: Mapping[str, Sequence[str]], required: Sequence[str] = ()
) -> dict[int, dict[str, str]]:
    """Each row that says anything, by its line. A blank cell, and a column that is not there, give ''."""
    table = read_table(path).fillna("")
    found = {name: find_column(table.columns, *spellings) for name, spellings in headers.items()}
    for name in required:
        if not found[name]:
            raise InputError(f"{path.name} needs a column named {name}. It has {', '.join(table.columns)}.")
    rows = table.to_dict("index").items()
    wanted = {line: {name: row.get(column, "") for name, column in found.items()} for line, row in rows}
    return {line: row for line, row in wanted.items() if any(row.values())}
