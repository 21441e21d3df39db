"""The stage that turns stored text into the working tables `records`, `empty_visits` and `checklist`."""

from typing import TYPE_CHECKING

import pyarrow as pa

from sdmqc.errors import InputError
from sdmqc.ingest.conditions import matching
from sdmqc.ingest.formats import recognise
from sdmqc.ingest.interpreting.checklist import Checklist, stored_checklist
from sdmqc.ingest.interpreting.readings import read_distinct_values
from sdmqc.ingest.interpreting.statement import Table, define_macros, state
from sdmqc.ingest.storing.history import current_layouts
from sdmqc.night import Night
from sdmqc.settings.sources import Source
from sdmqc.store import sql

if TYPE_CHECKING:
    import pandas as pd

_NO_ROWS = """SELECT 0::BIGINT AS row_id, '' AS "@record_id", '' AS "@key", false AS "@shares_key" WHERE false"""


def interpret(night: Night) -> None:
    layouts = current_layouts(night.db)
    _interpret(night, [Table(each.source, recognise(each.columns, each.settings), each.rows) for each in layouts])


def interpret_frame(night: Night, frame: "pd.DataFrame") -> None:
    """Interpret a frame in place of the stored rows, as the source `records`. A row's position is its `row_id`."""
    define_macros(night.db)
    texts = frame.astype("str").set_axis([str(column) for column in frame.columns], axis=1)
    texts = texts.loc[:, ~texts.columns.str.lower().duplicated() & (texts.columns.str.lower() != "row_id")]
    numbered = texts.reset_index(drop=True).rename_axis("row_id").reset_index()
    night.db.register("source_rows", pa.Table.from_pandas(numbered))
    form = recognise(texts.columns, night.settings.all_sources().get("records", Source()))
    night.store("shared_keys", f"FROM (SELECT {form.key} AS key FROM source_rows) GROUP BY key HAVING count(key) > 1")
    rows = f"""
        SELECT *, {form.key} AS "@key", 'records:' || lpad(row_id::VARCHAR, 10, '0') AS "@record_id",
            coalesce("@key" IN (FROM shared_keys), false) AS "@shares_key"
        FROM source_rows"""
    if form.source.where:
        rows = matching(night.db, rows, form.columns, form.source.where, "sources.records.where")
    _interpret(night, [Table("records", form, rows)])


def _interpret(night: Night, tables: list[Table]) -> None:
    from sdmqc.ingest.interpreting.contracts import check_contracts

    tables = tables or [Table("records", recognise([], Source()), _NO_ROWS)]
    checklist = stored_checklist(night)
    state(night, tables, unneeded=() if checklist.sensitive_groups else ("family", "order"))
    joins = read_distinct_values(night, tables, checklist)
    _locate(night)
    night.store("records", sql.beside(__file__, "records.sql").format(**joins))
    _require_degrees(night)
    _set_visits_apart(night, tables)
    _mark_benchmark(night)
    _store_checklist(night, checklist)
    if not checklist.taxa:
        night.cannot_measure("on_checklist", "identificationDifficulty", because="there is no checklist")
    check_contracts(night.db)


def _locate(night: Night) -> None:
    from sdmqc.ingest.interpreting.places import locate

    awkward = night.db.sql(sql.beside(__file__, "awkward_places.sql")).to_arrow_table().to_pandas()
    night.store("read_places", locate(awkward))


def _require_degrees(night: Night) -> None:
    """Stop where nearly all of a source's coordinates are metres: rejecting every record would hide the cause."""
    in_metres = """
        SELECT source, min(verbatimLongitude) AS example FROM records
        WHERE decimalLatitude IS NOT NULL AND decimalLongitude IS NOT NULL GROUP BY source
        HAVING count(*) > 1 AND avg((least(abs(decimalLatitude), abs(decimalLongitude)) > 1000)::INT) > 0.9
        ORDER BY source"""
    for found in sql.rows(night.db, in_metres):
        raise InputError(
            f"The coordinates of the source {found['source']!r}, such as {found['example']}, are not degrees. "
            f"Name their projection in sources.{found['source']}.crs, such as EPSG:2154 or EPSG:27700."
        )


def _set_visits_apart(night: Night, tables: list[Table]) -> None:
    night.store("empty_visits", "FROM records WHERE false")
    if any(table.format.source.role == "survey" for table in tables):
        night.db.execute(sql.beside(__file__, "empty_visits.sql"))
    if visits := sql.scalar(night.db, "SELECT count(*) FROM empty_visits"):
        night.note(f"Survey rows that name no taxon count as visits, not as records: {visits:,}.")


def _mark_benchmark(night: Night) -> None:
    condition = night.settings.benchmark_where or night.recall("benchmark_where")
    if not condition:
        return
    night.remember("benchmark_where", condition)
    if condition.strip().lower() == "false" or not sql.scalar(night.db, "SELECT count(*) FROM records"):
        return
    interpreted = {column.lower() for column in night.db.table("records").columns}
    own = [column for column in night.db.table("source_rows").columns if column.lower() not in interpreted]
    columns = ", ".join(["records.*", *(f"source_rows.{sql.name(column)}" for column in own)])
    rows = f"SELECT {columns} FROM records JOIN source_rows USING (row_id)"
    trusted = matching(night.db, rows, own, condition, "benchmark_where", kept="row_id")
    if not sql.scalar(night.db, f"UPDATE records SET role = 'benchmark' WHERE row_id IN ({trusted})"):
        night.note(f"No record meets benchmark_where: `{condition}`.")


def _store_checklist(night: Night, checklist: Checklist) -> None:
    taxa = sorted(checklist.taxa.values(), key=lambda entry: entry.taxon)
    columns = {
        "taxon": pa.array([entry.taxon for entry in taxa], pa.string()),
        "vernacularName": pa.array([next(iter(entry.common_names), None) for entry in taxa], pa.string()),
        "taxonGroup": pa.array([entry.group for entry in taxa], pa.string()),
        "sensitive": pa.array([entry.sensitive for entry in taxa], pa.bool_()),
        "identificationDifficulty": pa.array([entry.difficulty for entry in taxa], pa.string()),
        "marine": pa.array([entry.marine for entry in taxa], pa.bool_()),
    }
    for column in taxa[0].others if taxa else ():
        if column.lower() not in map(str.lower, columns):
            columns[column] = pa.array([entry.others.get(column) for entry in taxa], pa.string())
    night.store("checklist", pa.table(columns))
