"""Propose settings for some files: what was recognised, what their contents suggest, and what only the user knows."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2
import pandas as pd
from pyproj import CRS

from sdmqc.errors import InputError
from sdmqc.ingest.formats import Format, recognise
from sdmqc.ingest.interpreting.coordinates import read_grid_reference
from sdmqc.ingest.interpreting.dates import order_votes, read_dates
from sdmqc.ingest.interpreting.names import is_binomial
from sdmqc.ingest.interpreting.places import to_wgs84
from sdmqc.ingest.interpreting.statement import define_macros, lacking
from sdmqc.ingest.interpreting.vocabulary import read_presence, read_verification
from sdmqc.ingest.reading import load
from sdmqc.settings.sources import TERMS, Source
from sdmqc.store import sql
from sdmqc.store.sql import Database

_NATIONAL_GRIDS = "2154 27700 29903 2157 31370 28992 2056 21781 25830 25832 25833 3006 3067 2180 3826 2193"
_BY_CONTENT: dict[str, Callable[[str], Any]] = {
    "scientificName": is_binomial,
    "gridReference": lambda text: read_grid_reference(text).crs,
    "eventDate": lambda text: not text.replace(".", "", 1).isdecimal() and read_dates(text).date_start,
}


@dataclass(frozen=True)
class Question:
    """Something that could not be guessed, and the lines that settle it once they are filled in."""

    text: str
    lines: list[str]


@dataclass
class Proposal:
    """The settings for one source."""

    source: Source
    formats: dict[str, str] = field(default_factory=dict)
    found: dict[str, str] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    role_reason: str | None = None


def propose(paths_by_source: Mapping[str, list[Path]]) -> dict[str, Proposal]:
    proposals: dict[str, Proposal] = {}
    with TemporaryDirectory() as scratch, sql.connect() as db:
        define_macros(db)
        for name, paths in paths_by_source.items():
            for proposal in _proposals(db, Source(paths=paths), Path(scratch) / str(len(proposals))):
                is_survey = proposal.source.role == "survey"
                spare = "surveys" if name == "records" and "surveys" not in paths_by_source else f"{name}_surveys"
                proposals[spare if is_survey and (name == "records" or name in proposals) else name] = proposal
    return proposals


def as_yaml(proposals: Mapping[str, Proposal], folder: Path, out: Path | None = None) -> str:
    """A commented settings file, with paths relative to the folder that it is saved in."""
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters["quoted"] = _quoted
    environment.filters["relative"] = lambda path: _quoted(Path(os.path.relpath(path, folder)).as_posix())
    template = Path(__file__).with_name("proposal.yaml.jinja").read_text(encoding="utf-8")
    return environment.from_string(template).render(proposals=proposals, out=out)


def _proposals(db: Database, source: Source, scratch: Path) -> list[Proposal]:
    tables, reason = _tables(db, source, scratch / "as_records"), None
    forms = [recognise(columns, source) for _, columns, _ in tables]
    if any(map(lacking, forms)):
        survey = source.model_copy(update={"role": "survey"})
        as_survey = _tables(db, survey, scratch / "as_survey")
        forms = [recognise(columns, survey) for _, columns, _ in as_survey]
        if all(not lacking(form) and (form.has("locationID") or form.has("eventID")) for form in forms):
            source, tables, reason = survey, as_survey, "The rows are visits to sites."
    proposal = Proposal(source, role_reason=reason)
    for file, columns, query in tables:
        guessed = _by_content(db, recognise(columns, source), query)
        proposal.source = proposal.source.model_copy(update={"columns": guessed | proposal.source.columns})
        form = recognise(columns, proposal.source)
        read = {column for term in TERMS for column in form.columns_of(term)} | set(form.key_columns)
        proposal.formats[file] = form.name
        proposal.found |= {term: column for term in TERMS if (column := form.column(term)) and column != term}
        proposal.unread += [column for column in columns if column not in read and column not in proposal.unread]
        proposal.questions += [each for each in _questions(db, form, query) if each not in proposal.questions]
    return _split_by_protocol(db, proposal, *tables[0][1:]) if len(tables) == 1 else [proposal]


def _tables(db: Database, source: Source, scratch: Path) -> list[tuple[str, list[str], str]]:
    scratch.mkdir(parents=True)
    tables = [(table.file.name, table.columns, table.query) for table in load(db, source, scratch).tables]
    if not tables:
        raise InputError(f"There is no table in {', '.join(map(str, source.paths))}.")
    return tables


def _by_content(db: Database, form: Format, query: str) -> dict[str, str]:
    """For a name, a place or a date that no header gives, the first column whose values nearly all look like one."""
    missing = {"scientificName": "name" in lacking(form), "gridReference": "place" in lacking(form)}
    missing["eventDate"] = not (form.has("eventDate") or form.has("year"))
    sample = db.sql(f"FROM ({query}) LIMIT 500").df()
    guessed = {}
    for term in filter(missing.get, missing):
        for column in form.columns:
            texts = sample[column].dropna().astype(str).str.strip()
            if term not in guessed and len(texts) and texts.map(_BY_CONTENT[term]).astype(bool).mean() >= 0.8:
                guessed[term] = column
    return guessed


def _questions(db: Database, form: Format, query: str) -> Iterator[Question]:
    def distinct(*texts: str) -> list[Any]:
        listed = f"SELECT DISTINCT {', '.join(texts)} FROM ({query}) WHERE {texts[0]} IS NOT NULL ORDER BY ALL"
        return db.execute(listed).fetchall()

    if "name" in lacking(form):
        text = "No column names the taxon. Name it here, or give its column as scientificName under `columns`."
        yield Question(text, ["constants:", "  scientificName: Genus species"])
    if "place" in lacking(form):
        yield Question("No columns give the place. Give decimalLatitude and decimalLongitude under `columns`.", [])
    x, y = (f"median(number({form.meant(term)}))" for term in ("decimalLongitude", "decimalLatitude"))
    [centre] = db.execute(f"SELECT {x}, {y} FROM ({query})").fetchall()
    if None not in centre and min(map(abs, centre)) > 1000 and not form.has("geodeticDatum"):
        grids = _grids_that_hold(*centre)
        fits = f" They would fit {', '.join(f'{code} ({name})' for code, name in grids.items())}." if grids else ""
        yield Question(
            f"The coordinates are not degrees; name their projection.{fits}", [f"crs: {[*grids, 'EPSG:'][0]}"]
        )
    day_first, month_first, either = order_votes(distinct(f"day_of({form.meant('eventDate')})", form.meant("month")))
    if either and bool(day_first) == bool(month_first) and form.declaration.day_first is None:
        yield Question(f"Does the day come first in {either[0]!r}?", ["day_first: true"])
    statuses = [text for (text,) in distinct(form.meant("occurrenceStatus")) if read_presence(text, None)[2]]
    verdicts = [
        text for (text,) in distinct(form.meant("identificationVerificationStatus")) if not read_verification(text)
    ]
    unknown = {("occurrenceStatus", "present"): statuses, ("identificationVerificationStatus", "unconfirmed"): verdicts}
    maps = [
        f"  {term}: {_quoted(dict.fromkeys(texts[:20], guess))}" for (term, guess), texts in unknown.items() if texts
    ]
    if maps:
        text = "Some words are unknown. A status is present or absent; a verification is accepted, unconfirmed, "
        yield Question(text + "doubtful or rejected.", ["values:", *maps])


def _grids_that_hold(x: float, y: float) -> dict[str, str]:
    """The national grids in which this point lies inside the area that the grid is meant for."""
    codes = [f"EPSG:{code}" for code in _NATIONAL_GRIDS.split()]
    grids = {}
    for code, longitude, latitude in zip(
        codes, *to_wgs84([x] * len(codes), [y] * len(codes), pd.Series(codes)), strict=True
    ):
        area = CRS(code).area_of_use
        if area and area.west < longitude < area.east and area.south < latitude < area.north:
            grids[code] = CRS(code).name
    return grids


def _split_by_protocol(db: Database, whole: Proposal, columns: list[str], query: str) -> list[Proposal]:
    """Where some protocols record absences and others never do, the first are surveys and the others are not."""
    form = recognise(columns, whole.source)
    protocol = form.column("samplingProtocol")
    if whole.source.role == "survey" or not protocol or not form.has("occurrenceStatus"):
        return [whole]
    counts = db.execute(f"""
        SELECT {form.meant("samplingProtocol")}, {form.meant("occurrenceStatus")}, count(*) FROM ({query})
        GROUP BY ALL""").fetchall()
    absences = [(name, rows) for name, status, rows in counts if read_presence(status, None)[0] == "absent"]
    surveyed = sorted({name for name, rows in absences if name and rows >= 20})
    if not surveyed or all(name in surveyed for name, _, _ in counts):
        return [whole]
    is_survey = f"{sql.name(protocol)} IN ({', '.join(map(sql.text, surveyed))})"
    parts = [
        ({"where": f"({is_survey}) IS NOT TRUE"}, "These protocols record few absences or none."),
        ({"where": is_survey, "role": "survey"}, "These protocols record absences."),
    ]
    return [
        replace(whole, source=whole.source.model_copy(update=settings), role_reason=reason)
        for settings, reason in parts
    ]


def _quoted(value: Any) -> str:
    """JSON is YAML, and leaves no doubt about what is text."""
    return json.dumps(value, ensure_ascii=False)
