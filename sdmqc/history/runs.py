"""The log of runs, and the verdicts that the next one is compared with."""

import json
from datetime import UTC, datetime
from typing import Any

from sdmqc import __version__
from sdmqc.judging.verdicts import CLAIM
from sdmqc.night import Night
from sdmqc.settings.loading import DELIVERED, chosen, merged
from sdmqc.store import sql

ONE_NIGHT_ONLY = {"out", "dry_run", "force", "prefect"}
COUNTS = """SELECT count(*) AS records, count(*) FILTER (status = 'accepted') AS accepted,
    count(*) FILTER (status = 'review') AS review, count(*) FILTER (status = 'rejected') AS rejected,
    count(*) FILTER (model_ready) AS model_ready, (SELECT count(*) FROM quarantine) AS quarantined
    FROM measured_verdict"""


def log_run(night: Night) -> None:
    failed = sql.scalar(night.db, "SELECT count(*) FROM gate WHERE NOT passed")
    run = sql.rows(night.db, COUNTS)[0] | {
        "run_id": night.run_id,
        "started": night.started.replace(tzinfo=None, microsecond=0),
        "seconds": round((datetime.now(UTC) - night.started).total_seconds(), 1),
        "version": __version__,
        "outcome": "published" if not failed else "forced" if night.settings.force else "held",
        "fingerprint": json.dumps(night.fingerprint),
        "settings": json.dumps(_settings_to_keep(night)),
        "notes": night.notes,
    }
    store_run(night.db, run)
    night.db.execute(
        f"""CREATE OR REPLACE TABLE warehouse.verdicts AS
                SELECT row_id, status, model_ready, decision, flags, sensitive, hidden,
                    {CLAIM} AS claim
                FROM records JOIN measured_verdict USING (row_id) JOIN measured_flags USING (row_id)
                LEFT JOIN measured_decisions USING (row_id);
            CREATE OR REPLACE TABLE warehouse.sensitive_taxa AS SELECT taxon FROM checklist WHERE sensitive;
            DELETE FROM warehouse.check_history WHERE run_id = {night.run_id};
            INSERT INTO warehouse.check_history SELECT {night.run_id}, check_name, tested, flagged FROM check_results"""
    )


def _settings_to_keep(night: Night) -> dict[str, Any]:
    settings = {key: value for key, value in chosen(night.settings).items() if key not in ONE_NIGHT_ONLY}
    if night.settings.delivered_paths():
        return settings
    # A run that read no files keeps the last one's paths, for `sdmqc schedule` to find.
    last = json.loads(_last_published(night.db, "settings"))
    paths = {name: {"paths": source.get("paths", [])} for name, source in last.get("sources", {}).items()}
    return merged({key: last[key] for key in DELIVERED & last.keys()}, settings, {"sources": paths})


def store_run(db: sql.Database, run: dict[str, Any]) -> None:
    values = ", ".join(f"${column} AS {column}" for column in run)
    db.execute(f"INSERT OR REPLACE INTO warehouse.runs BY NAME SELECT {values}", run)


def latest_run(db: sql.Database) -> dict[str, Any]:
    """Empty before the first run."""
    return next(iter(sql.rows(db, "FROM warehouse.runs ORDER BY run_id DESC LIMIT 1")), {})


def published_fingerprint(db: sql.Database) -> dict[str, str]:
    """Empty before the first publication."""
    return json.loads(_last_published(db, "fingerprint"))


def _last_published(db: sql.Database, column: str) -> str:
    return sql.scalar(db, f"SELECT {column} FROM warehouse.runs WHERE outcome <> 'held' ORDER BY run_id DESC") or "{}"
