"""The user's own chances of detection."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sdmqc.errors import InputError, did_you_mean
from sdmqc.ingest.headers import folded
from sdmqc.ingest.tables import read_columns
from sdmqc.night import Night
from sdmqc.observers.roster import CLASSES
from sdmqc.science.occupancy import Floats
from sdmqc.surveys.design import Kind
from sdmqc.surveys.names import as_used

# Each with the least chance of detection on one visit.
GROUPS = {"high": 0.75, "moderate": 0.5, "low": 0.25, "very low": 0.0}
HEADERS = {
    "taxon": ("taxon", "scientificName", "species"),
    "group": ("group", "detectability group"),
    "method": ("method", "samplingProtocol", "protocol"),
    "class": ("class", "observer class"),
    "probability": ("probability", "detection probability", "p"),
    "visits": ("visits", "visits needed", "min visits", "minimum visits"),
}
KEYS = ("taxon", "group", "method", "class")


@dataclass(frozen=True)
class Override:
    """A blank key fits everything."""

    taxon: str
    group: str
    method: str
    level: str
    rate: float


def read_overrides(night: Night) -> list[Override]:
    """From the least specific to the most: a taxon outranks a group, a group a method, and a method a class."""
    settings = night.settings.absences
    if not (path := settings.detectability):
        return []
    rows = read_columns(path, HEADERS)
    if not rows:
        raise InputError(f"{path.name} gives no values. It needs a column named probability or visits.")
    used = as_used(night, (row["taxon"] for row in rows.values()), path.name)
    rows = {line: row | {"taxon": used.get(row["taxon"], "")} for line, row in rows.items()}
    overrides = [_override(row, settings.confidence, f"{path.name}, line {line}") for line, row in rows.items()]
    rates: dict[Override, float] = {}
    for line, override in zip(rows, overrides, strict=True):
        if rates.setdefault(replace(override, rate=0), override.rate) != override.rate:
            raise InputError(
                f"{path.name}, line {line}: an earlier line gives another value for the same case. "
                f"Tell them apart in a column named {', '.join(KEYS[:-1])} or {KEYS[-1]}."
            )
    methods = [method for (method,) in night.db.sql("SELECT DISTINCT method FROM survey_visits").fetchall() if method]
    for method in sorted({row["method"] for row in rows.values()} - {""}):
        if folded(method) not in map(folded, methods):
            night.note(f"{path.name}: no visit has the method {method!r}.{did_you_mean(method, methods)}")
    return sorted(overrides, key=lambda o: (bool(o.taxon), bool(o.group), bool(o.method), bool(o.level)))


def given_rates(overrides: list[Override], kinds: list[Kind], taxon: str, group: str = "") -> Floats:
    """The detection rate of each kind of visit; NaN where the user gives none."""
    rates = np.full(len(kinds), np.nan)
    for override in overrides:
        if override.taxon in ("", folded(taxon)) and override.group in ("", folded(group)):
            by_method = np.array([override.method in ("", folded(kind.method or "")) for kind in kinds])
            by_class = np.array([override.level in ("", kind.observer_class) for kind in kinds])
            rates[by_method & by_class] = override.rate
    return rates


def group_of(chance: float) -> str:
    """
    >>> group_of(0.5), group_of(0.49)
    ('moderate', 'low')
    """
    return next(group for group, least in GROUPS.items() if round(chance, 6) >= least)


def _override(row: dict[str, str], confidence: float, place: str) -> Override:
    taxon, group, method, level = (folded(row[key]) for key in KEYS)
    for key, value, known in (("group", group, GROUPS), ("class", level, CLASSES)):
        if value and value not in map(folded, known):
            raise InputError(f"{place}: {key} must be one of {', '.join(known)}, not {row[key]!r}.")
    if bool(row["probability"]) == bool(row["visits"]):
        raise InputError(f"{place}: give either a probability or a number of visits.")
    written = row["probability"] or row["visits"]
    value = pd.to_numeric(written.replace(",", ".").rstrip("% "), errors="coerce") / (100 if "%" in written else 1)
    if row["visits"] and not (1 <= value <= 1e6):
        raise InputError(f"{place}: visits must be a number from 1 up, not {written!r}.")
    if row["probability"] and not (0 <= value <= 1):
        raise InputError(f"{place}: probability must be from 0 to 1, not {written!r}.")
    rate = -np.log1p(-confidence) / value if row["visits"] else -np.log1p(-min(value, 1 - 1e-9))
    return Override(taxon, group, method, level, float(rate))
