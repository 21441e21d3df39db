"""Read each distinct value once. A million rows hold only thousands of names, days and observers."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from sdmqc.errors import InputError
from sdmqc.ingest.interpreting import vocabulary
from sdmqc.ingest.interpreting.checklist import Checklist
from sdmqc.ingest.interpreting.dates import order_votes, read_dates
from sdmqc.ingest.interpreting.statement import Table
from sdmqc.ingest.interpreting.taxa import Naming, identify
from sdmqc.night import Night

Key = tuple[Any, ...]
TEXT, FLAG, NUMBER, DAY = pa.string(), pa.bool_(), pa.float64(), pa.date32()


@dataclass(frozen=True)
class Lookup:
    """A working table from distinct values of some columns of `stated` to what they mean."""

    keys: tuple[str, ...]
    meanings: Mapping[str, pa.DataType]


LOOKUPS = {
    "names": Lookup(
        Naming._fields,
        {"taxon": TEXT, "rank": TEXT, "taxon_group": TEXT, "on_checklist": FLAG, "suggested_name": TEXT}
        | {"common_name": TEXT, "sensitive": FLAG, "difficulty": TEXT, "marine": FLAG, "doubt": TEXT},
    ),
    "dates": Lookup(("part", "first_day", "last_day", "month"), {"date_start": DAY, "date_end": DAY}),
    "observers": Lookup(("part", "recordedBy", "recordedByID"), {"observer_id": TEXT}),
    "uncertainties": Lookup(("part", "coordinateUncertaintyInMeters"), {"metres": NUMBER}),
    "countries": Lookup(("countryCode",), {"code": TEXT}),
    "presences": Lookup(
        ("occurrenceStatus", "individualCount"), {"status": TEXT, "individuals": NUMBER, "doubt": TEXT}
    ),
    "bases": Lookup(("basisOfRecord",), {"basis": TEXT}),
    "verifications": Lookup(("identificationVerificationStatus",), {"verification": TEXT}),
}


def read_distinct_values(night: Night, tables: list[Table], checklist: Checklist) -> dict[str, str]:
    """Store each lookup as `read_<name>`, and return the condition that joins it to `stated AS s`."""
    distinct = _distinct(night)
    identities = identify({Naming(*key): rows for key, rows in distinct["names"].items()}, checklist)
    day_first = [_day_first(table, (k for k in distinct["dates"] if k[0] == p)) for p, table in enumerate(tables)]
    separators = [_separator(table) for table in tables]
    placeholders = [table.format.source.placeholder_uncertainties_m for table in tables]
    readers: dict[str, Callable[..., Any]] = {
        "names": lambda *naming: tuple(vars(identities[Naming(*naming)]).values()),
        "dates": lambda part, first, last, _: read_dates(first, last, day_first[part]),
        "observers": lambda part, name, key: vocabulary.read_observer_id(name, key, separators[part]),
        "uncertainties": lambda part, text: vocabulary.read_uncertainty(text, placeholders[part]),
        "countries": vocabulary.read_country,
        "presences": vocabulary.read_presence,
        "bases": vocabulary.read_basis,
        "verifications": vocabulary.read_verification,
    }
    for name, lookup in LOOKUPS.items():
        _store(night, name, lookup, {key: readers[name](*key) for key in distinct[name]})
    _note_unknown_words(night, distinct)
    return {
        f"read_{name}": " AND ".join(f"s.{key} IS NOT DISTINCT FROM {name}.{key}" for key in lookup.keys)
        for name, lookup in LOOKUPS.items()
    }


def _distinct(night: Night) -> dict[str, dict[Key, int]]:
    """The rows that have each key of each lookup, from one pass."""
    sets = ", ".join(f"({', '.join(lookup.keys)})" for lookup in LOOKUPS.values())
    which = " ".join(f"WHEN grouping({lookup.keys[-1]}) = 0 THEN '{name}'" for name, lookup in LOOKUPS.items())
    keys = ", ".join({key: None for lookup in LOOKUPS.values() for key in lookup.keys})
    night.store(
        "distinct_values",
        f"SELECT CASE {which} END AS lookup, count(*) AS n, {keys} FROM stated GROUP BY GROUPING SETS ({sets})",
    )
    query = "SELECT n, {} FROM distinct_values WHERE lookup = ?"
    return {
        name: {row[1:]: row[0] for row in night.db.execute(query.format(", ".join(lookup.keys)), [name]).fetchall()}
        for name, lookup in LOOKUPS.items()
    }


def _store(night: Night, name: str, lookup: Lookup, readings: Mapping[Key, Any]) -> None:
    types = {key: pa.int32() if key == "part" else TEXT for key in lookup.keys} | dict(lookup.meanings)
    rows = [key + (meaning if isinstance(meaning, tuple) else (meaning,)) for key, meaning in readings.items()]
    columns = {column: pa.array([row[i] for row in rows], kind) for i, (column, kind) in enumerate(types.items())}
    night.store(f"read_{name}", pa.table(columns))


def _day_first(table: Table, keys: Iterable[Key]) -> bool:
    """One order for the whole column: the setting, else what its dates prove, else the platform's habit."""
    form = table.format
    if form.source.day_first is not None:
        return form.source.day_first
    dates = {pair for _, first, last, month in keys for pair in [(first, month), (last, None)] if pair[0]}
    day_first, month_first, either = order_votes(dates)
    fewer, more = sorted([day_first, month_first], key=len)
    advice = f"Set {table.setting('day_first')} to true or false."
    column = f"{form.column('eventDate')!r} of the source {table.source!r}"
    # A slip or two does not overturn a column: those dates are flagged as unreadable.
    if 10 * len(fewer) > len(more):
        raise InputError(f"The column {column} mixes {min(day_first)} with {min(month_first)}. {advice}")
    if not more and either and form.declaration.day_first is None:
        raise InputError(f"In the column {column}, {min(either)} could be day first or month first. {advice}")
    return more is day_first if more else form.declaration.day_first is not False


def _separator(table: Table) -> str | None:
    chosen = table.format.source.observer_separator
    return re.escape(chosen) if chosen else table.format.declaration.observer_separator


def _note_unknown_words(night: Night, distinct: Mapping[str, Mapping[Key, int]]) -> None:
    statuses = {key[0] for key in distinct["presences"] if vocabulary.read_presence(*key)[2]} - {"doubtful"}
    verdicts = {text for (text,) in distinct["verifications"] if text and not vocabulary.read_verification(text)}
    for term, unknown, fate in [
        ("occurrenceStatus", statuses, "are doubtful"),
        ("identificationVerificationStatus", verdicts, "count as unverified"),
    ]:
        if unknown:
            some = ", ".join(repr(word[:40]) for word in sorted(unknown)[:5])
            night.note(f"Records whose {term} is {some} {fate}. Say what that means under the source's `values`.")
