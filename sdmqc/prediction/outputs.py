"""Predictions at sites, as a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from sdmqc import terminal
from sdmqc.environment.layers import Environment
from sdmqc.errors import InputError
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import LATITUDES, LONGITUDES, numbers, read_table
from sdmqc.plausibility.claims import Floats
from sdmqc.prediction.ensemble import Ensemble
from sdmqc.science.sphere import in_space
from sdmqc.store import sql
from sdmqc.store.spreadsheet import write_csv

SITE_NAMES = ("locationID", "siteID", "site", "site name", "location", "id", "name")
NOT_CSV = (".xlsx", ".xls", ".parquet", ".tsv", ".tif", ".tiff", ".gpkg")


@dataclass(frozen=True)
class Sites:
    names: pd.Series
    place: Floats
    values: Floats


def check_target(to: Path, sites: str | Path | pd.DataFrame | None) -> None:
    """Refuse, before any model is fitted, a name that does not suit what would be written."""
    suffix = to.suffix.lower()
    if sites is None:
        if suffix in (".csv", *NOT_CSV) and not to.is_dir():
            raise InputError(f"{to} looks like a file. Name a folder for the maps, or give sites for a CSV file.")
    elif suffix in NOT_CSV or to.is_dir():
        raise InputError(f"Suitability at sites is written as CSV, which does not suit {to}. Name a .csv file.")
    elif not to.parent.is_dir():
        raise InputError(f"{to} cannot be written, because there is no folder {to.parent}.")
    elif isinstance(sites, str | Path) and Path(sites).resolve() == to.resolve():
        raise InputError(f"{to} holds the sites, and would be overwritten. Name another file to write.")


def read_sites(given: str | Path | pd.DataFrame, environment: Environment) -> Sites:
    """Sites without a name are known by their line in the file, or their index in the frame."""
    origin = Path(given).name if isinstance(given, str | Path) else "The frame"
    table = read_table(given) if isinstance(given, str | Path) else given.rename(columns=str)
    name, east, north = (find_column(table.columns, *spellings) for spellings in (SITE_NAMES, LONGITUDES, LATITUDES))
    if not east or not north or table.empty:
        raise InputError(f"{origin} needs rows with decimalLongitude and decimalLatitude to predict at.")
    longitude, latitude = numbers(table[east]), numbers(table[north])
    on_earth = (abs(longitude) <= 180) & (abs(latitude) <= 90)
    place = in_space(np.where(on_earth, longitude, np.nan), np.where(on_earth, latitude, np.nan))
    values = environment.sample(longitude, latitude, own=table)
    lacking = ~(on_earth & np.isfinite(values).all(axis=1))
    if lacking.all():
        raise InputError(
            f"{origin} has no site within the environment. Give WGS84 degrees, and see that they are not swapped."
        )
    names = table[name] if name else table.index.to_series()
    if lacking.any():
        terminal.console.print(
            f"No suitability for {lacking.sum():,} of {len(table):,} sites, such as {names[lacking].iloc[0]}: "
            "they lie outside the environment, or have no readable coordinates."
        )
    return Sites(names, place, values)


def tabulate(ensembles: Iterable[Ensemble], sites: Sites) -> pd.DataFrame:
    blocks = [pd.DataFrame(each.suitability(sites.place, sites.values), columns=each.names) for each in ensembles]
    wide = pd.concat(blocks, axis=1).sort_index(axis=1)
    # As text, the repeated names would take ten times the memory of the figures.
    names = pd.Categorical(sites.names)
    return pd.DataFrame(
        {
            "locationID": pd.Categorical.from_codes(np.tile(names.codes, wide.shape[1]), dtype=names.dtype),
            "taxon": pd.Categorical(wide.columns).repeat(len(wide)),
            "suitability": wide.to_numpy().ravel(order="F"),
        }
    )


def write_table(table: pd.DataFrame, db: sql.Database, path: Path) -> None:
    db.register("predicted", table)
    write_csv(db, "SELECT locationID::VARCHAR AS locationID, taxon::VARCHAR AS taxon, suitability FROM predicted", path)
