"""Reviewers' decisions: stored for good, and brought to bear on each night's records."""

from typing import Any

from sdmqc.night import Night
from sdmqc.store import sql


def apply_decisions(night: Night) -> None:
    """Measure `decision`, or `reopened` where the record's taxon, place or date has changed since."""
    night.measure("decisions", sql.beside(__file__, "decisions.sql"))


def store_decisions(night: Night, decisions: list[dict[str, Any]]) -> None:
    import pyarrow as pa

    when = {"run_id": night.run_id, "decided": night.started.replace(tzinfo=None, microsecond=0)}
    columns = night.db.sql("FROM warehouse.decisions").columns
    rows = [{column: (decision | when)[column] for column in columns} for decision in decisions]
    night.store("new_decisions", pa.Table.from_pylist(rows))
    night.db.execute("INSERT INTO warehouse.decisions BY NAME FROM new_decisions")
