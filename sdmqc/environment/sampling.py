"""The environment's values at each record."""

from dataclasses import asdict

import numpy as np
import pyarrow as pa

from sdmqc.environment.layers import Environment, open_environment
from sdmqc.environment.places import Floats
from sdmqc.errors import InputError
from sdmqc.geography.grid import ON_EARTH
from sdmqc.night import Night
from sdmqc.store import sql

RECORDS_AT_ONCE = 1_000_000
VARIABLES = pa.schema(
    {"position": pa.int32(), "name": pa.string(), "categorical": pa.bool_()}
    | {"classes": pa.list_(pa.string()), "file": pa.string()}
)


def sample_environment(night: Night) -> None:
    """Make `environment_variables` and `environment_values`, and measure `missing_variable`."""
    environment = open_environment(night.settings)
    described = [asdict(variable) | {"position": index} for index, variable in enumerate(environment.described)]
    night.store("environment_variables", pa.Table.from_pylist(described, VARIABLES))
    columns = "".join(f", {sql.name(name)} FLOAT" for name in environment.variables)
    night.db.execute(f"CREATE OR REPLACE TABLE environment_values (row_id BIGINT{columns})")
    if not described:
        night.cannot_measure("missing_variable", "has_environment", because="no environment was given")
        return
    night.cell_m = environment.cell_m or night.cell_m

    night.db.execute("CREATE OR REPLACE TABLE environment_gaps (row_id BIGINT, position INTEGER)")
    places, found = 0, np.zeros(len(described), int)
    with night.db.cursor() as reader:
        for batch in reader.sql(_places(night, environment)).to_arrow_reader(RECORDS_AT_ONCE):
            own = batch.select(batch.schema.names[3:]).to_pandas() if batch.num_columns > 3 else None
            values = environment.sample(batch[1], batch[2], own)
            _keep(night, batch[0].to_numpy(), values, environment.variables)
            places, found = places + len(values), found + np.isfinite(values).sum(axis=0)
    _report_coverage(night, environment, places, found)
    night.measure(
        "environment",
        """SELECT row_id, true AS has_environment, NULL::VARCHAR AS missing_variable FROM environment_values
           UNION ALL SELECT row_id, false, name FROM environment_gaps JOIN environment_variables USING (position)""",
    )


def _places(night: Night, environment: Environment) -> str:
    places = f"SELECT row_id, decimalLongitude, decimalLatitude FROM records WHERE {ON_EARTH}"
    if environment.points and (own := environment.own_columns(night.db.sql("FROM source_rows").columns)):
        columns = ", ".join(map(sql.name, own.values()))
        return f"FROM ({places}) JOIN (SELECT row_id, {columns} FROM source_rows) USING (row_id)"
    return places


def _keep(night: Night, row_ids: np.ndarray, values: Floats, names: list[str]) -> None:
    missing = np.isnan(values)
    whole = ~missing.any(axis=1)
    rows = pa.table([row_ids[whole], *(column[whole] for column in values.T)], names=["row_id", *names])
    night.db.from_arrow(rows).insert_into("environment_values")
    gaps = pa.table({"row_id": row_ids[~whole], "position": missing[~whole].argmax(axis=1)})
    night.db.from_arrow(gaps).insert_into("environment_gaps")


def _report_coverage(night: Night, environment: Environment, places: int, found: np.ndarray) -> None:
    worst = environment.described[found.argmin()]
    if places and not found.min():
        west, south, east, north = next(
            each for each in environment.layers if worst in each.variables
        ).projection.bounds
        longitude, latitude = night.db.sql(
            f"SELECT median(decimalLongitude), median(decimalLatitude) FROM records WHERE {ON_EARTH}"
        ).fetchall()[0]
        raise InputError(
            f"{worst.file} has no value of {worst.name} at any record. It spans longitudes {west:.1f} to {east:.1f} "
            f"and latitudes {south:.1f} to {north:.1f}, and the records lie around {longitude:.1f}, {latitude:.1f}. "
            "Give layers of the records' region, or mend the projection."
        )
    if (whole := sql.scalar(night.db, "SELECT count(*) FROM environment_values")) < 0.9 * places:
        night.note(
            f"Only {whole:,} of {places:,} placed records have a value for every variable. "
            f"The variable with most gaps is {worst.name}, in {worst.file}."
        )
