"""The stored rows and their history.

The rows of one source that have the same columns form a layout, kept in a table of its own. That table holds each
distinct content once, under its hash. `versions` says which record had which content, and between which runs.
"""

import hashlib
from dataclasses import dataclass
from typing import Any

from sdmqc.settings.sources import Source
from sdmqc.store import sql
from sdmqc.store.sql import Database


@dataclass(frozen=True)
class Layout:
    number: int
    source: str
    settings: Source
    columns: list[str]

    @property
    def rows(self) -> str:
        """A query for the current rows: row_id, "@record_id", "@key", "@shares_key" and the verbatim columns."""
        return f"""
            SELECT version.row_id, version.record_id AS "@record_id", version.key AS "@key",
                version.shares_key AS "@shares_key", stored.* EXCLUDE ("@content")
            FROM {layout_table(self.number)} stored JOIN warehouse.versions version ON "@content" = version.content
            WHERE version.layout = {self.number} AND version.ended_run IS NULL"""


def layout_table(number: int) -> str:
    return f"warehouse.rows_{number}"


def current_layouts(db: Database) -> list[Layout]:
    """The layouts that hold a current row, each with the settings that its source was last given."""
    found = db.execute("""
        SELECT layout, source, settings, columns FROM warehouse.layouts JOIN warehouse.sources USING (source)
        WHERE layout IN (SELECT layout FROM warehouse.versions WHERE ended_run IS NULL) ORDER BY source, columns""")
    return [Layout(n, source, Source.model_validate_json(given), names) for n, source, given, names in found.fetchall()]


def stored_row(db: Database, row_id: int) -> dict[str, Any]:
    """The verbatim values of any version, current or ended."""
    [version] = sql.rows(db, "SELECT layout, content FROM warehouse.versions WHERE row_id = ?", row_id)
    query = f'SELECT * EXCLUDE ("@content") FROM {layout_table(version["layout"])} WHERE "@content" = ?'
    return sql.rows(db, query, version["content"])[0]


def content_hash(columns: list[str]) -> str:
    """SQL for a row's MD5, which neither the order of its columns nor an empty one changes.

    Each filled cell follows a tag made from its column's name. DuckDB's own `hash` may change between its versions.
    """
    tags = {
        column: hashlib.sha256(column.lower().encode()).hexdigest()[:4] for column in sorted(columns, key=str.lower)
    }
    cells = (f"if({sql.name(name)} IS NULL, NULL, '\x1f{tag}'), {sql.name(name)}" for name, tag in tags.items())
    return f"md5(concat({', '.join(cells) or 'NULL'}))::UUID"
