"""Parquet, with its typed values written out as a text export would have them."""

import duckdb

from sdmqc.errors import InputError
from sdmqc.ingest.reading.header import column_names
from sdmqc.ingest.reading.table import File, Table, literal_path
from sdmqc.store import sql


def read_parquet(db: sql.Database, file: File) -> Table:
    stored = f"read_parquet({literal_path(file.path)}, hive_partitioning = false)"
    try:
        types = {name: kind for name, kind, *_ in db.execute(f"DESCRIBE FROM {stored}").fetchall()}
        # Damage inside the file is found now, while its name is at hand.
        db.execute(f"SELECT max(hash(*COLUMNS(*))) FROM {stored}")
    except duckdb.Error as error:
        raise InputError(f"{file.name} is damaged or cut short. Export it again. {sql.first_line(error)}") from None
    # pandas saves its row numbers, which shift whenever a row is added.
    types.pop("__index_level_0__", None)
    columns = column_names(list(types), file.name)
    cells = (_as_text(sql.name(name), kind) for name, kind in types.items())
    selected = ", ".join(f"nullif({cell}, '') AS {sql.name(name)}" for cell, name in zip(cells, columns, strict=True))
    return Table(file, columns, f"SELECT {selected} FROM {stored}")


def _as_text(column: str, kind: str) -> str:
    if kind in ("FLOAT", "DOUBLE"):
        return rf"regexp_replace({column}::VARCHAR, '\.0$|^-?nan$', '')"
    if kind == "TIMESTAMP WITH TIME ZONE":
        return f"strftime({column} AT TIME ZONE 'UTC', '%Y-%m-%dT%H:%M:%SZ')"
    if kind.startswith("TIMESTAMP") and not kind.endswith("]"):
        return f"replace({column}::VARCHAR, ' 00:00:00', '')"
    return f"array_to_string({column}, ';')" if kind == "VARCHAR[]" else f"{column}::VARCHAR"
