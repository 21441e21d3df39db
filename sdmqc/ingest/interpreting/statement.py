"""What the rows state: every table's text under the same terms, before any of it is read."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from sdmqc.errors import InputError, did_you_mean
from sdmqc.ingest.formats import Format, cell
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.interpreting.vocabulary import words
from sdmqc.night import Night
from sdmqc.settings.sources import TERMS
from sdmqc.store import sql
from sdmqc.store.sql import Database

_ABOUT_TIME = re.compile(r"(?<![a-z])(date|datum|fecha|when|year)", re.IGNORECASE)
_SOUTH_OR_WEST = re.compile(r"([(\[] ?(°|deg\w*)? ?|[a-z]{2}[ _.]+°?)(S|W|south|west)([)\]]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    source: str
    format: Format
    rows: str
    """A query for row_id, "@record_id", "@key", "@shares_key" and the verbatim columns."""

    def setting(self, key: str) -> str:
        return f"sources.{self.source}.{key}"


def define_macros(db: Database) -> None:
    yes, no = ([word for word, answer in words("answer").items() if answer == wanted] for wanted in ("yes", "no"))
    db.execute(sql.beside(__file__, "macros.sql").replace("{yes}", str(yes)).replace("{no}", str(no)))


def state(night: Night, tables: list[Table], unneeded: Collection[str] = ()) -> None:
    """Make the view `stated`, in which `part` is the position of a row's table in `tables`."""
    for table in tables:
        _require_meaning(table, [other for other in tables if other.source == table.source])
        _note_guesses(night, table)
    selects = (_select(table, part, unneeded) for part, table in enumerate(tables))
    night.db.execute(f"CREATE OR REPLACE TEMP VIEW stated AS {' UNION ALL '.join(selects)}")


def lacking(table: Format) -> list[str]:
    """Which of a name and a place the table does not give."""
    named = table.has("scientificName") or table.has("vernacularName")
    placed = table.has("decimalLatitude", "decimalLongitude") or table.has("gridReference") or table.has("footprintWKT")
    return ["name"] * (not named) + ["place"] * (not placed and table.source.role != "survey")


def _require_meaning(table: Table, of_source: list[Table]) -> None:
    """Refuse a table that cannot give records. Visits may lack names, if the source's other tables have them."""
    form, columns = table.format, ", ".join(table.format.columns)
    if not form.columns:
        return
    for term, column in form.source.columns.items():
        if column and not any(find_column(other.format.columns, column) for other in of_source):
            hint = did_you_mean(column, form.columns) or f" The columns are {columns}."
            raise InputError(f"{table.setting('columns')}.{term}: there is no column {column!r}.{hint}")
    lists_visits = form.has("eventID") and any("name" not in lacking(other.format) for other in of_source)
    if "name" in lacking(form) and not lists_visits:
        raise InputError(
            f"No column of the source {table.source!r} names a taxon; it has {columns}. Set "
            f"{table.setting('columns.scientificName')}, or {table.setting('constants.scientificName')} if all rows "
            "are of one taxon. Give a table of visits, with a column for each taxon or none, to --surveys. "
            "`sdmqc init` proposes the settings."
        )
    if "place" in lacking(form):
        raise InputError(
            f"No columns of the source {table.source!r} give a place; it has {columns}. Set decimalLatitude and "
            f"decimalLongitude, or gridReference, under {table.setting('columns')}. `sdmqc init` proposes the settings."
        )


def _note_guesses(night: Night, table: Table) -> None:
    form = table.format
    if guesses := ", ".join(f"{column!r} as {term}" for term, column in form.guessed.items()):
        night.note(f"Read {guesses}. If that is wrong, set {table.setting('columns')}.")
    if not (form.has("eventDate") or form.has("year") or "eventDate" in form.source.columns):
        for column in list(filter(_ABOUT_TIME.search, form.columns))[:1]:
            night.note(
                f"{table.source} has no dates. If {column!r} holds them, set {table.setting('columns.eventDate')}."
            )


def _select(table: Table, part: int, unneeded: Collection[str]) -> str:
    form = table.format
    terms = {term: cell(None) if term in unneeded else form.meant(term) for term in TERMS}
    terms["taxon_order"], terms["taxon_class"] = terms.pop("order"), terms.pop("class")
    for term in ("individualCount", "coordinateUncertaintyInMeters", "sampleSizeValue"):
        terms[term] = f"with_decimal_point({terms[term]}, {terms['decimalLatitude']})"
    for term in ("decimalLatitude", "decimalLongitude"):
        if _SOUTH_OR_WEST.search(form.column(term) or ""):
            terms[term] = f"negative({terms[term]})"
    parts = ", ".join(terms[term] for term in ("year", "month", "day"))
    terms["eventDate"] = f"stated_date(coalesce({terms['eventDate']}, date_of_parts({parts})))"
    terms["endDate"] = f"stated_date({terms['endDate']})"
    terms["verbatimUncertainty"] = form.written("coordinateUncertaintyInMeters")
    terms["verbatimVerification"] = form.written("identificationVerificationStatus")
    terms["crs"] = sql.text(form.source.crs) if form.source.crs else f"epsg_code({terms['geodeticDatum']})"
    terms["event_missing"] = '"eventMissing" IS NOT NULL' if "eventMissing" in form.columns else "false"
    return f"""
        SELECT *, day_of(eventDate) AS first_day, day_of(endDate) AS last_day FROM (
            SELECT row_id, {part} AS part, "@record_id" AS record_id, "@key" AS key, "@shares_key" AS shares_key,
                {sql.text(table.source)} AS source, {sql.text(form.source.role)} AS role,
                {", ".join(f"{text} AS {sql.name(term)}" for term, text in terms.items())}
            FROM ({table.rows}))"""
