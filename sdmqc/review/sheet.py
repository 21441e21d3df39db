"""The review queue as a spreadsheet, and the decisions that come back in it."""

import getpass
import re
from pathlib import Path
from typing import Any

from sdmqc.errors import InputError, counted
from sdmqc.store import sql
from sdmqc.store.folder import Folder

DECISIONS = {"accept": "accept", "accepted": "accept", "reject": "reject", "rejected": "reject"}
CLAIM = "md5(concat_ws('|', taxon, decimalLatitude, decimalLongitude, date_start, date_end))[:6]"
# The run and the claim that the reviewer was shown. The words keep a spreadsheet from reading it as a number.
SHOWN = re.compile(r"run (\d+) claim (\w+)")

QUEUE = f"""
    SELECT record_id, NULL::VARCHAR AS decision, NULL::VARCHAR AS reviewer, NULL::VARCHAR AS comment,
        taxon, reasons, review_stake AS at_stake, date_start, date_end, decimalLatitude, decimalLongitude,
        coordinateUncertaintyInMeters, locality, square, recordedBy, round(plausibility, 3) AS plausibility,
        occurrenceID, link, concat('run ', (SELECT max(run_id) FROM runs), ' claim ', {CLAIM}) AS shown
    FROM records JOIN (
        SELECT record_id, string_agg(reason, ' ' ORDER BY check_name) AS reasons
        FROM flags WHERE effect = 'review' GROUP BY record_id
    ) USING (record_id)
    WHERE status = 'review' ORDER BY review_rank"""


def export_queue(out: Folder, path: Path) -> int:
    """Write the queue, and count it."""
    from sdmqc.store.spreadsheet import write_csv, write_xlsx

    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{path.name} should end in .csv or .xlsx.")
    with out.open_curated() as db:
        if path.exists():
            _refuse_to_lose_work(db, path)
        if path.suffix.lower() == ".xlsx":
            write_xlsx(db, QUEUE, path, {"decision": ["accept", "reject"]})
        else:
            write_csv(db, QUEUE, path)
            # Without the mark, Excel garbles every letter beyond ASCII.
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
        return sql.scalar(db, "SELECT count(*) FROM records WHERE status = 'review'")


def read_decisions(db: sql.Database, path: Path) -> list[dict[str, Any]]:
    """The file's new decisions, each with the record that it is about. One bad row refuses the whole file."""
    rows = _filled_rows(path)
    query = sql.beside(__file__, "decided_records.sql").replace("{claim}", CLAIM)
    known = {record["record_id"]: record for record in sql.rows(db, query, [row["record_id"] for row in rows.values()])}
    decisions: dict[str, dict[str, Any]] = {}
    for line, row in rows.items():
        record, decision = known.get(row["record_id"], {}), DECISIONS.get(row["decision"].lower())
        run, claim = shown.groups() if (shown := SHOWN.fullmatch(row["shown"])) else (None, None)
        made = {
            "decision": decision,
            "reviewer": row["reviewer"] or getpass.getuser(),
            "review_comment": row["comment"] or None,
        }
        if record and _is_imported(made, record, run):
            continue
        earlier = decisions.get(row["record_id"], made)["decision"]
        if fault := _fault(row | {"claim": claim}, record, decision, earlier):
            raise InputError(f"{path.name}, row {line}: {fault} Nothing was imported.")
        decisions[row["record_id"]] = record | made
    return list(decisions.values())


def _is_imported(made: dict[str, Any], record: dict[str, Any], exported_run: str | None) -> bool:
    """Also if a later decision has replaced it, which importing an old sheet again must not undo."""
    history = record["history"] or []
    since = [past for past in history if past["run_id"] > int(exported_run)] if exported_run else []
    standing = history[-1:] if record["decision"] else []
    return any(made.items() <= past.items() for past in since + standing)


def _filled_rows(path: Path) -> dict[int, dict[str, str]]:
    from sdmqc.ingest.tables import read_columns

    headers = {name: [name] for name in ("record_id", "decision", "reviewer", "comment", "shown")}
    rows = read_columns(path, headers, required=["record_id", "decision"])
    return {line: row for line, row in rows.items() if row["decision"]}


def _fault(row: dict[str, Any], record: dict[str, Any], decision: str | None, earlier: str | None) -> str | None:
    if not decision:
        return f"the decision is {row['decision']!r}; it should be accept, reject or empty."
    if not record:
        return f"there is no record {row['record_id']!r}. It may have been withdrawn."
    if row["claim"] and row["claim"] != record["claim"]:
        return f"the taxon, place or date of {row['record_id']} changed after the export. Clear its decision."
    if decision == "accept" and record["refusal"]:
        return f"{row['record_id']} cannot be accepted until its source mends it. {record['refusal']}"
    if decision != earlier:
        return f"an earlier row decides to {earlier} {row['record_id']}."
    return None


def _refuse_to_lose_work(db: sql.Database, path: Path) -> None:
    try:
        pending = len(read_decisions(db, path))
    except InputError:
        raise InputError(f"{path} is there already. Name another file.") from None
    if pending:
        raise InputError(
            f"{path} holds {counted(pending, 'decision')} not yet imported. Import it, or name another file."
        )
