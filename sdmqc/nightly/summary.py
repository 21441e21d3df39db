"""What a run tells its caller."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from sdmqc.errors import counted
from sdmqc.night import Night
from sdmqc.store import sql
from sdmqc.store.folder import Folder


@dataclass(frozen=True)
class Summary:
    """The counts of a run. Printed, it is what the command shows."""

    outcome: Literal["published", "forced", "held", "unchanged", "dry run"]
    run_id: int
    records: int
    accepted: int
    review: int
    rejected: int
    model_ready: int
    quarantined: int
    report: Path
    gate_failures: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, night: Night, run: dict[str, Any], **changes: Any) -> "Summary":
        logged = {name: run[name] for name in cls.__dataclass_fields__.keys() & run.keys()}
        if not night.settings.delivered_paths():
            changes["details"] = [
                "No files were named, so the stored records were judged.",
                *changes.get("details", []),
            ]
        return cls(**logged | changes, report=Folder(night.settings.out).report / "index.html")

    def __str__(self) -> str:
        headlines = {
            "published": f"Run {self.run_id} is published.",
            "forced": f"Run {self.run_id} is published by force, although:",
            "held": f"Run {self.run_id} is held, so nothing is published. If all is well, repeat it with --force.",
            "unchanged": f"Nothing has changed since run {self.run_id}, which stays published.",
            "dry run": "Dry run: nothing is stored." + " The gate would hold this run:" * bool(self.gate_failures),
        }
        counts = (
            f"{counted(self.records, 'record')}: {self.accepted:,} accepted, {self.review:,} for review, "
            f"{self.rejected:,} rejected. The model set has {self.model_ready:,}."
        )
        report = [] if self.outcome == "dry run" else [f"Report: {self.report}"]
        failures = [f"  - {failure}" for failure in self.gate_failures]
        return "\n".join([headlines[self.outcome], *failures, counts, *self.details, *report])


def summarise(night: Night, run: dict[str, Any]) -> Summary:
    dry_run = night.settings.dry_run
    details = [*_deliveries(night), *_changes(night), *(_examples(night) if dry_run else [])]
    return Summary.of(
        night,
        run,
        outcome="dry run" if dry_run else run["outcome"],
        gate_failures=[row["reason"] for row in sql.rows(night.db, "FROM gate WHERE NOT passed")],
        details=details + [f"Note: {note}" for note in night.notes],
    )


def _deliveries(night: Night) -> list[str]:
    kinds = "added", "edited", "unchanged", "repeats", "filtered", "quarantined", "withdrawn"
    return [
        f"Source {row['source']}: {counted(row['rows_read'], 'row')} read"
        + "".join(f", {row[kind]:,} {kind}" for kind in kinds if row[kind])
        + "."
        for row in sql.rows(night.db, "FROM deliveries ORDER BY source")
    ]


def _changes(night: Night) -> list[str]:
    causes = night.db.execute(
        "SELECT cause, count(*) FROM warehouse.changes WHERE run_id = ? GROUP BY ALL ORDER BY 2 DESC, 1", [night.run_id]
    ).fetchall()
    listed = ", ".join(f"{cause} {count:,}" for cause, count in causes)
    return [f"Changed verdicts, by cause: {listed or 'none'}."] if night.run_id > 1 else []


def _examples(night: Night) -> list[str]:
    """What a dry run would move from one verdict to another."""
    moves = sql.rows(night.db, sql.beside(__file__, "moves.sql"), night.run_id)
    return [
        "  {records:,} {before} -> {after}{flags}; squares: {squares:,}; such as {examples}".format(**move)
        for move in moves
    ]
