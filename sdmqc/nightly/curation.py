"""One night from start to end: skip it if nothing is new, else run the stages and release what they made."""

import json
from datetime import UTC, date
from pathlib import Path
from typing import Any

from sdmqc.errors import InputError, RunHeld
from sdmqc.history.provenance import fingerprint
from sdmqc.history.runs import latest_run, published_fingerprint
from sdmqc.ingest.storing.delivery import checksums
from sdmqc.judging.declarations import load_checks
from sdmqc.night import Night
from sdmqc.night.opening import open_night
from sdmqc.nightly.running import Runner, directly, run_in_order
from sdmqc.nightly.summary import Summary, summarise
from sdmqc.publish.release import release
from sdmqc.review.decisions import store_decisions
from sdmqc.review.sheet import read_decisions
from sdmqc.settings import Settings
from sdmqc.settings.loading import load_settings, without_deliveries
from sdmqc.store import sql
from sdmqc.store.folder import Folder

NAME_THE_RECORDS = "Name the records to curate, as in `sdmqc run records.csv`."


def curate(settings: Settings, runner: Runner = directly) -> Summary:
    """Raises RunHeld if the gate holds the run."""
    _keep_real_records_from_demo(settings)
    if not settings.delivered_paths() and not Folder(settings.out).warehouse.exists():
        raise InputError(NAME_THE_RECORDS)
    checksums(settings.delivered_paths())  # A wrong path should leave no output folder behind.
    with open_night(settings) as night:
        published, last = published_fingerprint(night.db), latest_run(night.db)
        night.fingerprint = fingerprint(settings, published)
        if not settings.delivered_paths() and (not published or (settings.force and _brought_files(last, published))):
            raise InputError(f"Run {last['run_id']} was held, and stored none of its files. {NAME_THE_RECORDS}")
        if _is_repeat(night, last):
            return Summary.of(night, last, outcome="unchanged")
        return run_stages(night, runner)


def import_decisions(out: Folder, file: Path) -> Summary | None:
    """Store a review sheet's decisions and judge the stored records again. None if it holds nothing new."""
    settings = load_settings(stored=without_deliveries(out.latest_settings()))
    with open_night(settings) as night:
        with out.open_curated() as published:
            decisions = read_decisions(published, file)
        if not decisions:
            return None
        store_decisions(night, decisions)
        night.fingerprint = fingerprint(settings, published_fingerprint(night.db))
        return run_stages(night)


def run_stages(night: Night, runner: Runner = directly) -> Summary:
    # Imported only now, since an unchanged night needs none of the scientific stack.
    from sdmqc.pipeline import ASIDE, DRY_RUN, STAGES

    run_in_order(DRY_RUN if night.settings.dry_run else STAGES, ASIDE, night, runner)
    summary = summarise(night, latest_run(night.db))
    if not night.settings.dry_run:
        release(night)
    if summary.outcome == "held":
        raise RunHeld(str(summary))
    return summary


def _brought_files(run: dict[str, Any], published: dict[str, str]) -> bool:
    return json.loads(run["fingerprint"]).get("delivery") != published.get("delivery")


def _is_repeat(night: Night, last: dict[str, Any]) -> bool:
    out = Folder(night.settings.out)
    if not last or last["outcome"] == "held" or json.loads(last["fingerprint"]) != night.fingerprint:
        return False
    if not all((out.root / file).exists() for file in json.loads(night.recall("published_files") or "[]")):
        return False
    with out.open_curated() as published:
        in_step = sql.scalar(published, "SELECT max(run_id) FROM runs") == last["run_id"]
        fired = {row["check_name"] for row in sql.rows(published, "FROM check_results WHERE flagged > 0")}
    # A date that lay in the future then may have come by now.
    unsettled = fired | night.settings.checks.keys()
    dated = any(check.mentions("today") for check in load_checks(night.settings.checks) if check.name in unsettled)
    return in_step and not (dated and last["started"].replace(tzinfo=UTC).astimezone().date() < date.today())


def _keep_real_records_from_demo(settings: Settings) -> None:
    """Its simulated benchmark, checklist and grid would stay stored, and judge them."""
    out = Folder(settings.out)
    if out.simulated.is_dir() and not all(out.simulated in path.parents for path in settings.delivered_paths()):
        raise InputError(f"{out.root} holds the demo's simulated records. Delete it, or name another --out.")
