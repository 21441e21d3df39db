"""The environment as arrays, from a night's working tables or from a publication."""

import numpy as np
from numpy.typing import NDArray

from sdmqc.store import sql


def variables(db: sql.Database) -> tuple[list[str], NDArray[np.bool_]]:
    """The names of the variables, and which are categorical."""
    rows = db.sql("SELECT name, categorical FROM environment_variables ORDER BY position").fetchall()
    return [name for name, _ in rows], np.array([categorical for _, categorical in rows], bool)


def matrix(db: sql.Database, query_or_table: str) -> NDArray[np.float64]:
    """The variables' columns of a table or a query, with NaN for null."""
    rows, names = db.sql(query_or_table if " " in query_or_table else f"FROM {query_or_table}"), variables(db)[0]
    if not names:
        return np.empty((len(rows), 0))
    columns = rows.select(", ".join(map(sql.name, names))).fetchnumpy().values()
    return np.stack([np.ma.filled(column, np.nan) for column in columns], axis=1, dtype=float)
