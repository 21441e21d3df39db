"""What the stages of one run share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from sdmqc.settings import Settings
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.store.sql import Database


@dataclass
class Night:
    """One run. Its working tables are in `db`, where a private copy of the warehouse is attached as `warehouse`.

    Stages write to that copy and to `staging`. Both replace the real files only when the run is published.
    """

    settings: Settings
    db: Database
    staging: Folder
    run_id: int
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    fingerprint: dict[str, str] = field(default_factory=dict)
    cell_m: float = 1000
    notes: list[str] = field(default_factory=list)
    unmeasured: dict[str, str] = field(default_factory=dict)
    _topics: dict[str, set[str]] = field(default_factory=dict)

    def store(self, table: str, content: Any) -> None:
        """Make a working table from a query, a pandas frame or an Arrow table."""
        if isinstance(content, str):
            self.db.execute(f"CREATE OR REPLACE TABLE {table} AS {content}")
            return
        self.db.register("incoming", content)
        self.db.execute(f"CREATE OR REPLACE TABLE {table} AS FROM incoming")
        self.db.unregister("incoming")

    def measure(self, topic: str, content: Any) -> None:
        """Add columns, keyed by `row_id`, to the view `measured` that the checks judge. Rows left out get null."""
        self.store(f"measured_{topic}", content)
        self._topics[topic] = set(self.db.table(f"measured_{topic}").columns) - {"row_id"}
        self.db.execute(f"CREATE OR REPLACE VIEW measured AS {self.joined(lambda column: True)}")

    def joined(self, is_needed: Callable[[str], bool]) -> str:
        """The records with only the measures that a query needs. DuckDB pays for every join, used or not."""
        topics = [topic for topic, columns in self._topics.items() if any(map(is_needed, columns))]
        return "FROM records" + "".join(f" LEFT JOIN measured_{topic} USING (row_id)" for topic in topics)

    def cannot_measure(self, *columns: str, because: str) -> None:
        """Say why these columns are missing. The checks that require them are reported as not run, for this reason."""
        self.unmeasured.update(dict.fromkeys(columns, because))

    def note(self, message: str) -> None:
        """Tell the user something, in the summary and the report."""
        if message not in self.notes:
            self.notes.append(message)

    def recall(self, fact: str) -> str | None:
        return sql.scalar(self.db, "SELECT value FROM warehouse.facts WHERE name = ?", fact)

    def remember(self, fact: str, value: str) -> None:
        self.db.execute("INSERT OR REPLACE INTO warehouse.facts VALUES (?, ?)", [fact, value])


Stage = Callable[[Night], None]
