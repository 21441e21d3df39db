"""Which verdicts changed since the last publication, and why."""

from sdmqc.history.provenance import changed_settings
from sdmqc.history.runs import published_fingerprint
from sdmqc.judging.declarations import load_checks
from sdmqc.night import Night
from sdmqc.store import sql

EVERY_STAGE = {"version", "sources", "checklist", "benchmark_where", "environment", "layers", "region", "grid"}
# The settings that can change what a stage's checks see. They matter on a night when the records changed too.
SETTINGS_OF_STAGE = {
    "record": EVERY_STAGE | {"geography", "period", "posts"},
    "evidence": EVERY_STAGE | {"plausibility", "observers", "annealing", "seed"},
    "selection": EVERY_STAGE | {"validation", "absences", "observers", "annealing", "seed", "period"},
    "spacing": EVERY_STAGE | {"spacing"},
}


def trace_changes(night: Night) -> None:
    night.db.execute("DELETE FROM warehouse.changes WHERE run_id = ?", [night.run_id])
    if last := published_fingerprint(night.db):
        reset = changed_settings(last, night.fingerprint)
        causes = {"only_settings": bool(reset) and not _records_changed(night), "reset_checks": _reset(night, reset)}
        query = f"INSERT INTO warehouse.changes BY NAME {sql.beside(__file__, 'changes.sql')}"
        night.db.execute(query, causes | {"run_id": night.run_id})


def _records_changed(night: Night) -> bool:
    delivered = sql.scalar(night.db, "SELECT sum(added + edited + withdrawn) FROM deliveries")
    return bool(delivered or sql.scalar(night.db, "FROM warehouse.decisions WHERE run_id = ?", night.run_id))


def _reset(night: Night, keys: set[str]) -> list[str]:
    """The checks that the changed settings bear on."""
    sections = {key.partition(".")[0] for key in keys}
    named = [key.removeprefix("checks.") for key in keys if key.startswith("checks.")]
    checks = load_checks(night.settings.checks)
    return named + [check.name for check in checks if sections & SETTINGS_OF_STAGE[check.stage]]
