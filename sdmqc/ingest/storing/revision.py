"""Bring a source's stored records into line with a delivery."""

from dataclasses import dataclass

from sdmqc.ingest.formats import Format
from sdmqc.ingest.storing.history import content_hash, layout_table
from sdmqc.store import sql
from sdmqc.store.sql import Database


@dataclass(frozen=True)
class Revision:
    """Call `begin`, then `take` for each table, then `commit`."""

    db: Database
    source: str
    run_id: int
    append: bool

    def begin(self) -> None:
        self.db.execute("CREATE OR REPLACE TEMP TABLE arrived (layout INTEGER, key VARCHAR, content UUID)")

    def take(self, query: str, format: Format) -> int:
        """Store the contents that are new, note every row in `arrived`, and count the rows."""
        columns = sorted(format.columns)
        layout = self._layout(list(format.columns))
        stored, names = layout_table(layout), [sql.name(column) for column in columns]
        content = content_hash([column for column in columns if column not in format.volatile_columns])
        hashed = f'SELECT {content} AS "@content", * FROM ({query})'
        if sql.scalar(self.db, f"SELECT count(*) FROM {stored}"):
            # One pass over the file, which keeps the cells of the few rows that are not stored yet.
            self.db.execute(f"""
                CREATE OR REPLACE TEMP TABLE scanned AS
                SELECT "@content" AS content, {format.key} AS key,
                    CASE WHEN "@content" NOT IN (SELECT "@content" FROM {stored}) THEN [{", ".join(names)}] END AS cells
                FROM ({hashed})""")
            cells = ", ".join(f"cells[{position}] AS {name}" for position, name in enumerate(names, start=1))
            new = f'SELECT content AS "@content", {cells} FROM scanned WHERE cells IS NOT NULL'
            self.db.execute(f"INSERT INTO {stored} BY NAME {new}")
            every = "SELECT key, content FROM scanned"
        else:
            self.db.execute(f"INSERT INTO {stored} BY NAME {hashed}")
            every = f'SELECT {format.key}, "@content" FROM {stored}'
        count = sql.scalar(self.db, f"INSERT INTO arrived SELECT {layout}, * FROM ({every})")
        self.db.execute(f"""
            DROP TABLE IF EXISTS scanned;
            DELETE FROM {stored} WHERE rowid IN (
                SELECT rowid FROM {stored}
                WHERE "@content" IN (SELECT "@content" FROM {stored} GROUP BY ALL HAVING count(*) > 1)
                QUALIFY row_number() OVER (PARTITION BY "@content" ORDER BY rowid) > 1)""")
        return count

    def commit(self) -> dict[str, int]:
        """End the versions that were edited or withdrawn, start the new ones, and count each kind."""
        db, source = self.db, sql.text(self.source)
        current = f"warehouse.versions WHERE source = {source} AND ended_run IS NULL"
        # An appended row cannot say which of the rows with its key it replaces, so it joins them.
        db.execute(
            f"CREATE OR REPLACE TEMP VIEW still_shared AS SELECT key FROM {current} AND shares_key AND {self.append}"
        )
        db.execute(sql.beside(__file__, "identify.sql"), {"source": self.source})
        replaced = "(NOT old.shares_key AND old.key IN (SELECT key FROM delivered WHERE shares_key))"
        db.execute(f"""
            CREATE OR REPLACE TEMP TABLE differences AS
            SELECT old.row_id, new.*, CASE
                WHEN old.row_id IS NULL THEN 'added'
                WHEN new.content IS NULL THEN 'withdrawn'
                WHEN new.content <> old.content THEN 'edited'
                ELSE 'moved' END AS change
            FROM delivered new FULL JOIN (FROM {current}) old USING (record_id)
            WHERE (new.content IS DISTINCT FROM old.content OR new.layout <> old.layout)
                AND (new.content IS NOT NULL OR NOT {self.append} OR {replaced})""")
        changes = dict(db.execute("SELECT change, count(*) FROM differences GROUP BY ALL").fetchall())
        counts = {change: changes.get(change, 0) for change in ("added", "edited", "withdrawn")}
        arrived, records = (sql.scalar(db, f"SELECT count(*) FROM {table}") for table in ("arrived", "delivered"))
        counts |= {"repeats": arrived - records, "unchanged": records - counts["added"] - counts["edited"]}
        counts["before"] = sql.scalar(db, f"SELECT count(*) FROM {current}")
        last_row_id = sql.scalar(db, "SELECT coalesce(max(row_id), 0) FROM warehouse.versions")
        db.execute(f"""
            UPDATE warehouse.versions SET ended_run = {self.run_id}
            WHERE row_id IN (SELECT row_id FROM differences WHERE change IN ('edited', 'withdrawn'));

            UPDATE warehouse.versions SET layout = differences.layout
            FROM differences WHERE versions.row_id = differences.row_id AND change = 'moved';

            INSERT INTO warehouse.versions
            SELECT {last_row_id} + row_number() OVER (), record_id, {source}, key, shares_key, layout, content,
                {self.run_id}, NULL
            FROM differences WHERE change IN ('added', 'edited');

            DROP TABLE arrived; DROP TABLE delivered; DROP TABLE differences; DROP VIEW still_shared""")
        if "moved" in changes:
            self._drop_unused_contents()
        return counts

    def _layout(self, columns: list[str]) -> int:
        known = "SELECT layout FROM warehouse.layouts WHERE source = ? AND list_sort(columns) = list_sort(?)"
        if layout := sql.scalar(self.db, known, self.source, columns):
            return layout
        layout = sql.scalar(self.db, "SELECT count(*) + 1 FROM warehouse.layouts")
        definitions = ", ".join(f"{sql.name(column)} VARCHAR" for column in columns)
        self.db.execute(f'CREATE TABLE {layout_table(layout)} ("@content" UUID, {definitions})')
        self.db.execute("INSERT INTO warehouse.layouts VALUES (?, ?, ?)", [layout, self.source, columns])
        return layout

    def _drop_unused_contents(self) -> None:
        """Unchanged records follow their file to a new layout, and need no copy in the old one."""
        for row in sql.rows(self.db, "SELECT layout FROM warehouse.layouts WHERE source = ?", self.source):
            used = f"SELECT content FROM warehouse.versions WHERE layout = {row['layout']}"
            self.db.execute(f'DELETE FROM {layout_table(row["layout"])} WHERE "@content" NOT IN ({used})')
