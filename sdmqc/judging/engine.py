"""Run the checks of one stage: one pass to count, one to word the flags."""

from datetime import date

import duckdb
import pyarrow as pa

from sdmqc.errors import InputError
from sdmqc.judging.declarations import Check, load_checks
from sdmqc.judging.expressions import Expressions
from sdmqc.judging.verdicts import give_verdicts
from sdmqc.night import Night
from sdmqc.settings.judging import Stage
from sdmqc.store import sql

ACCEPTED_PRESENCE = "status = 'accepted' AND occurrenceStatus = 'present'"
POPULATIONS: dict[Stage, str] = {
    "record": "true",
    "evidence": "status <> 'rejected'",
    "selection": ACCEPTED_PRESENCE,
    "spacing": f"{ACCEPTED_PRESENCE} AND NOT excluded",
}


def check_records(night: Night) -> None:
    """Judge each record by itself."""
    _judge(night, "record")


def check_evidence(night: Night) -> None:
    """Judge each record against the others."""
    _judge(night, "evidence")


def check_selection(night: Night) -> None:
    """Judge which accepted presences are fit for a model."""
    _judge(night, "selection")


def check_spacing(night: Night) -> None:
    """Flag the records that the spacing displaced."""
    _judge(night, "spacing")


def _judge(night: Night, stage: Stage) -> None:
    night.db.execute(sql.beside(__file__, "setup.sql"))
    checks = [check for check in load_checks(night.settings.checks) if check.stage == stage]
    columns = _expose(night, stage, checks)
    obstacles = {check.name: _obstacle(night, check, columns) for check in checks}
    runnable = [Expressions.of(check, _constants(night)) for check in checks if not obstacles[check.name]]
    for table in ("flags", "check_results"):
        night.db.execute(f"DELETE FROM {table} WHERE list_contains(?, check_name)", [list(obstacles)])
    try:
        counts = _count(night.db, runnable)
        _flag(night.db, [each for each in runnable if counts[each.check.name][1]])
    except (duckdb.ProgrammingError, duckdb.DataError):
        _blame(night.db, runnable)
        raise
    _tally(night, checks, counts, obstacles)
    give_verdicts(night)


def _constants(night: Night) -> dict[str, str]:
    return {
        "cell_m": f"{night.cell_m}::DOUBLE",
        "today": f"DATE '{date.today()}'",
        "first_year": str(night.settings.period.first_year),
        "last_year": str(night.settings.period.last_year),
    }


def _expose(night: Night, stage: Stage, checks: list[Check]) -> set[str]:
    """Make the view `judged`: the stage's records, with any of the source's own columns that the user's checks name."""
    measured = {column.lower() for column in night.db.sql("FROM measured").columns}
    users = [check for check in checks if check.name in night.settings.checks]
    verbatim = night.db.sql("FROM source_rows").columns if users else []
    own = [name for name in verbatim if name.lower() not in measured and any(check.mentions(name) for check in users)]
    join = f"JOIN (SELECT row_id, {', '.join(map(sql.name, own))} FROM source_rows) USING (row_id)" if own else ""
    population = POPULATIONS[stage]
    records = night.joined(lambda name: name in population or any(check.mentions(name) for check in checks))
    night.db.execute(f"CREATE OR REPLACE VIEW judged AS {records} {join} WHERE {population}")
    return measured | {name.lower() for name in own}


def _obstacle(night: Night, check: Check, columns: set[str]) -> str | None:
    if check.is_off:
        return "It is turned off."
    for column in check.requires:
        if column in night.unmeasured:
            return _sentence(night.unmeasured[column])
        if column.lower() not in columns:
            if check.family == "your own":
                night.note(f"Your check {check.name} was not run: no source has {column}, or it needs a later stage.")
            return f"No source has a column {column}."
    return None


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:].rstrip(".") + "."


def _count(db: sql.Database, checks: list[Expressions]) -> dict[str, tuple[int, int]]:
    """How many records each check tested, and how many it flagged."""
    if not checks:
        return {}
    outcomes = [outcome for check in checks for outcome in (check.tested, check.flagged)]
    columns = ", ".join(f"{outcome} AS outcome_{index}" for index, outcome in enumerate(outcomes))
    totals = db.sql(f"SELECT coalesce(count_if(COLUMNS(*)), 0) FROM (SELECT {columns} FROM judged)").fetchall()[0]
    return {each.check.name: (totals[2 * index], totals[2 * index + 1]) for index, each in enumerate(checks)}


def _flag(db: sql.Database, checks: list[Expressions]) -> None:
    if not checks:
        return
    flags = ", ".join(
        f"CASE WHEN {each.flagged} THEN [{each.effect}, {each.reason}] END AS {sql.name(each.check.name)}"
        for each in checks
    )
    db.execute(
        f"""INSERT INTO flags SELECT row_id, record_id, check_name, flag[1], flag[2]
            FROM (UNPIVOT (SELECT row_id, record_id, {flags} FROM judged)
                  ON COLUMNS(* EXCLUDE (row_id, record_id)) INTO NAME check_name VALUE flag)"""
    )


def _blame(db: sql.Database, checks: list[Expressions]) -> None:
    for each in checks:
        try:
            sql.scalar(
                db, f"SELECT max(r) FROM (SELECT CASE WHEN {each.flagged} THEN {each.reason} END AS r FROM judged)"
            )
        except duckdb.Error as error:
            raise InputError(f"Check {each.check.name} cannot run: {sql.first_line(error)}") from None


def _tally(
    night: Night, checks: list[Check], counts: dict[str, tuple[int, int]], obstacles: dict[str, str | None]
) -> None:
    results = []
    for check in checks:
        tested, flagged = counts.get(check.name, (0, 0))
        lacking = f"No record that reached it has a value for {' and '.join(check.requires)}."
        not_run = obstacles[check.name] or (None if tested else lacking if check.requires else "No record reached it.")
        declared = check.model_dump(include={"family", "stage", "effect", "explanation"})
        results.append(declared | {"check_name": check.name, "tested": tested, "flagged": flagged, "not_run": not_run})
    if results:
        night.store("stage_results", pa.Table.from_pylist(results))
        night.db.execute("INSERT INTO check_results BY NAME FROM stage_results")
