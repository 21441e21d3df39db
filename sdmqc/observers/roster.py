"""The user's table of observers: who is who, who holds a permit, and whose class is fixed."""

import re
from typing import Any, get_args

import pyarrow as pa

from sdmqc.errors import InputError, counted, did_you_mean
from sdmqc.ingest.headers import folded
from sdmqc.ingest.interpreting.vocabulary import words
from sdmqc.night import Night
from sdmqc.settings.surveys import ObserverClass
from sdmqc.store import sql

CLASSES: tuple[str, ...] = get_args(ObserverClass)
HEADERS = {
    "observer": ("observer", "recordedBy", "recorder", "name"),
    "aliases": ("aliases", "alias"),
    "permit": ("permit", "permit holder", "licence", "license"),
    "class": ("class", "observer class", "level", "expertise"),
    "taxonGroup": ("taxonGroup", "group"),
}
ROSTER = pa.schema(
    {"observer": pa.string(), "names": pa.list_(pa.string()), "permit": pa.bool_(), "level": pa.int32()}
    | {"taxonGroup": pa.string()}
)
# The same name, whatever its case, accents and punctuation.
SPELLING = (
    r"CREATE OR REPLACE MACRO observer_key(name) AS regexp_replace(lower(strip_accents(name)), '[^\pL\pN]', '', 'g')"
)


def store_roster(night: Night) -> None:
    path, entries = night.settings.observers.table, []
    if path:
        from sdmqc.ingest.tables import read_columns

        rows = read_columns(path, HEADERS, required=["observer"])
        if not any(row["aliases"] or row["permit"] or row["class"] for row in rows.values()):
            night.note(f"{path.name} changes nothing: it has no values under aliases, permit or class.")
        groups = [group for (group,) in night.db.sql("SELECT DISTINCT taxonGroup FROM records").fetchall() if group]
        entries = [_entry(row, f"{path.name}, line {line}") for line, row in rows.items()]
        for group in sorted({entry["taxonGroup"] for entry in entries} - {None}):
            if group.lower() not in map(str.lower, groups):
                night.note(f"{path.name}: no record is in the taxon group {group!r}.{did_you_mean(group, groups)}")
    night.store("observer_roster", pa.Table.from_pylist(entries, ROSTER))


def store_members(night: Night) -> None:
    """`observer_members`: the people behind each `observer_id`, under their names in the user's table."""
    night.db.execute(SPELLING)
    night.store(
        "observer_aliases",
        """SELECT observer_key(name) AS key, min(observer) AS person, max(observer) AS rival, min(name) AS name
           FROM observer_roster, unnest(names) AS given(name) GROUP BY key""",
    )
    for name, person, rival in night.db.sql(
        "SELECT name, person, rival FROM observer_aliases WHERE observer_key(person) <> observer_key(rival)"
    ).fetchall():
        raise InputError(f"The observers table gives the name {name!r} to both {person!r} and {rival!r}. Keep one.")
    night.db.execute(
        "UPDATE observer_roster SET observer = person FROM observer_aliases WHERE key = observer_key(observer)"
    )
    night.db.execute(sql.beside(__file__, "members.sql"))
    unseen = "SELECT DISTINCT observer FROM observer_roster ANTI JOIN observer_members USING (observer) ORDER BY 1"
    if names := night.db.sql(unseen).fetchall():
        night.note(f"No record matches {counted(len(names), 'name')} in the observers table. Check the spelling.")


def _entry(row: dict[str, str], place: str) -> dict[str, Any]:
    permit, level = folded(row["permit"]), folded(row["class"])
    if not row["observer"]:
        raise InputError(f"{place}: the observer is blank. Name one, or delete the line.")
    answers = words("answer") | dict.fromkeys(["", "none", "na"], "no")
    if permit not in answers:
        raise InputError(f"{place}: permit must be yes or no, not {row['permit']!r}.")
    if level and level not in CLASSES:
        raise InputError(f"{place}: class must be novice, intermediate or expert, not {row['class']!r}.")
    return {
        "observer": row["observer"],
        "names": [row["observer"], *filter(folded, re.split(r"\s*[|;]\s*", row["aliases"]))],
        "permit": answers[permit] == "yes",
        "level": CLASSES.index(level) if level else None,
        "taxonGroup": row["taxonGroup"] or None,
    }
