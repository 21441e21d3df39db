"""One record's story, in words."""

from collections.abc import Iterator
from typing import Any

from sdmqc.errors import InputError
from sdmqc.ingest.storing.history import stored_row
from sdmqc.store import sql
from sdmqc.store.folder import Folder

NOT_SHOWN = {"record_id", "status", "flags", "model_ready", "row_id", "cell", "x_m", "y_m"}
MOST_MATCHES = 20


def explain(out: Folder, identifier: str) -> str:
    """Every record that goes by this identifier, also a withdrawn one."""
    with out.open_curated() as db:
        db.execute(f"ATTACH {sql.text(out.warehouse)} AS warehouse (READ_ONLY)")
        wanted = sql.text(identifier.strip())
        searches = (
            f"SELECT record_id FROM records WHERE record_id = {wanted} OR occurrenceID = {wanted}",
            f"SELECT DISTINCT record_id FROM warehouse.versions WHERE record_id = {wanted} OR key = {wanted}",
        )
        for search in searches:
            if found := db.sql(f"{search} ORDER BY 1 LIMIT {MOST_MATCHES}").fetchall():
                return "\n\n".join("\n".join(map(_printable, _story(db, record_id))) for (record_id,) in found)
    raise InputError(f"There is no record {identifier!r}. Give a record_id or an occurrenceID from the table records.")


def _story(db: sql.Database, record_id: str) -> Iterator[str]:
    this = f"record_id = {sql.text(record_id)}"
    record = next(iter(sql.rows(db, f"FROM records WHERE {this}")), {})
    yield f"{record_id}: {_verdict(record.get('status'), record.get('model_ready'))}"
    if record:
        yield from _section("Values", _listed({key: value for key, value in record.items() if key not in NOT_SHOWN}))
        flags = sql.rows(db, f"FROM flags WHERE {this} ORDER BY check_name")
        yield from _section(
            "Flags", ["{check_name} ({effect}): {reason}".format(**flag) for flag in flags] or ["None."]
        )
    days = dict(db.sql("SELECT run_id, started::DATE FROM runs").fetchall())
    events = sorted([*_deliveries(db, this), *_decisions(db, this), *_changes(db, this)], key=lambda event: event[0])
    yield from _section("History", [f"Run {run}, {days.get(run)}: {event}" for run, event in events])


def _deliveries(db: sql.Database, this: str) -> Iterator[tuple[int, str]]:
    versions = sql.rows(db, f"SELECT row_id, first_run, ended_run FROM versions WHERE {this} ORDER BY first_run")
    before: dict[str, Any] = {}
    for version in versions:
        row = stored_row(db, version["row_id"]) if len(versions) > 1 else {}
        columns = [column for column in before | row if not column.lower().startswith("private_")]
        edits = [f"{key} {before.get(key)!r} -> {row.get(key)!r}" for key in columns if before.get(key) != row.get(key)]
        yield version["first_run"], f"edited: {', '.join(edits)}" if before and edits else "delivered"
        if version["ended_run"] and all(other["first_run"] != version["ended_run"] for other in versions):
            yield version["ended_run"], "withdrawn"
        before = row


def _decisions(db: sql.Database, this: str) -> Iterator[tuple[int, str]]:
    for made in sql.rows(db, f"FROM decisions WHERE {this}"):
        why = f": {made['review_comment']}" if made["review_comment"] else ""
        yield made["run_id"], f"{made['reviewer']} decided to {made['decision']} it{why}"


def _changes(db: sql.Database, this: str) -> Iterator[tuple[int, str]]:
    for change in sql.rows(db, f"FROM changes WHERE {this} AND status_before IS NOT NULL AND status IS NOT NULL"):
        before = _verdict(change["status_before"], change["model_ready_before"])
        yield change["run_id"], f"{before} -> {_verdict(change['status'], change['model_ready'])} ({change['cause']})"


def _verdict(status: str | None, model_ready: bool | None) -> str:
    return "accepted, in the model set" if model_ready else status or "withdrawn"


def _listed(values: dict[str, Any]) -> list[str]:
    return [f"{key:<30} {value}" for key, value in values.items() if value is not None]


def _section(title: str, lines: list[str]) -> list[str]:
    return ["", title, *(f"  {line}" for line in lines)]


def _printable(line: str) -> str:
    """A record's text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
