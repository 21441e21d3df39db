"""What an evaluation reads from a publication: the region, and each taxon's records and survey sites."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.spatial import KDTree

from sdmqc.environment.layers import open_environment
from sdmqc.environment.tables import matrix, variables
from sdmqc.errors import InputError, did_you_mean
from sdmqc.geography.grid import Grid
from sdmqc.science.collinearity import Floats, Mask, Predictors
from sdmqc.settings import Settings
from sdmqc.store import sql

MAX_BACKGROUND = 10_000
MAP_POINTS = 2000
SURVEY_SETS = ("unfiltered", "repeat_visits", "spaced", "effort", "target_species", "completed")
USABLE = """SEMI JOIN environment_values USING (row_id)
    WHERE status <> 'rejected' AND occurrenceStatus = 'present' AND cell IS NOT NULL"""


@dataclass(frozen=True)
class Places:
    """Points on the grid, with their environment. Indexing selects among them."""

    xy_m: Floats
    values: Floats

    def __len__(self) -> int:
        return len(self.xy_m)

    def __getitem__(self, rows: Any) -> Any:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def cells(self, side_m: float) -> NDArray[np.int64]:
        """A number for the square that each lies in."""
        return np.floor(self.xy_m / side_m).astype(np.int64) @ np.array([2**32, 1])


@dataclass(frozen=True)
class Records(Places):
    """A taxon's presences, benchmark first."""

    role: NDArray[np.str_]
    model_ready: Mask
    overlap_surveys: Mask
    """Surveys' own finds, and opportunistic records in their cells. Near a benchmark record, the site gives way."""


@dataclass(frozen=True)
class Surveys:
    """A taxon's survey sites. Each test set, least filtered first, is its rows of `sites` and what was found there."""

    sites: Places
    sets: dict[str, tuple[NDArray[np.intp], Mask]]


@dataclass(frozen=True)
class Taxon:
    name: str
    records: Records
    surveys: Surveys
    target_group: Records


@dataclass(frozen=True)
class Study:
    settings: Settings
    run_id: int
    variables: list[str]
    categorical: Mask
    cell_m: float
    background: Places
    predictors: Predictors
    effort: Floats | None

    @property
    def map(self) -> Places:
        """The background points on which maps are drawn and compared."""
        return self.background[:MAP_POINTS]

    def one_per_cell(self, records: Records) -> Records:
        return records[np.sort(np.unique(records.cells(self.cell_m), return_index=True)[1])]


def read_study(db: sql.Database, settings: Settings) -> Study:
    names, categorical = variables(db)
    query = f"FROM background ORDER BY md5(concat(x_m, ' ', y_m)) LIMIT {MAX_BACKGROUND}"
    background = Places(db.sql(query).select("x_m, y_m").df().to_numpy(), matrix(db, query))
    if not names or not len(background):
        raise InputError("Models need environmental variables. Give them to `sdmqc run` with --environment first.")
    for path in settings.environment:
        if not path.exists():
            raise InputError(f"The environment {path} is gone. Put it back, or say where with --set environment=PATH.")
    wanted = settings.evaluation
    for name in set(wanted.pca_variables) - set(names):
        raise InputError(f"evaluation.pca_variables: there is no variable {name!r}.{did_you_mean(name, names)}")
    in_pca = np.isin(names, wanted.pca_variables or names) & bool(wanted.pca_axes)
    limits = (wanted.max_correlation, wanted.max_vif) if wanted.screen_collinearity else None
    predictors = Predictors.fit(background.values, categorical, in_pca, wanted.pca_axes or 0, limits)
    if not predictors.used.any():
        raise InputError("No environmental variable differs from place to place. Run again with other --environment.")
    effort = _effort(settings, *Grid.of(db).unproject(*background.xy_m.T))
    run_id = sql.scalar(db, "SELECT max(run_id) FROM runs WHERE outcome <> 'held'")
    cell_m = sql.scalar(db, "SELECT cell_m FROM grid")
    return Study(settings, run_id, names, categorical, cell_m, background, predictors, effort)


def presence_cells(db: sql.Database) -> dict[str, int]:
    """Every taxon's number of occupied cells that have an environment, the best recorded outside surveys first."""
    counts = db.sql(
        f"""SELECT taxon, count(DISTINCT cell) FROM (SELECT DISTINCT taxon FROM records WHERE taxon IS NOT NULL)
            LEFT JOIN (SELECT taxon, cell, role FROM records {USABLE}) USING (taxon)
            GROUP BY taxon ORDER BY count(DISTINCT cell) FILTER (role <> 'survey') DESC, 2 DESC, taxon"""
    )
    return dict(counts.fetchall())


def read_taxon(db: sql.Database, study: Study, name: str, surveyed: Places) -> Taxon:
    taxon = sql.text(name)
    group = f"(SELECT any_value(taxonGroup) FROM records WHERE taxon = {taxon})"
    records = read_records(db, "records", name)
    others = f"taxon <> {taxon} AND taxonGroup = {group} AND model_ready AND role <> 'survey'"
    target_group = _records(db, "records", others, f"md5(record_id) LIMIT {MAX_BACKGROUND}")
    return Taxon(name, records, _surveys(db, study, name, records, surveyed), target_group)


def read_survey_sites(db: sql.Database, study: Study) -> Places:
    """Every test site, in the order of the temporary table `sites`. Its values are NaN where none are known.

    A survey's own rows come first, because a table of points holds values only for its points.
    """
    db.execute(
        """CREATE OR REPLACE TEMP TABLE sites AS
           SELECT decimalLongitude, decimalLatitude, arg_min(own.row_id, (test_set, locationID)) AS row_id,
               row_number() OVER (ORDER BY decimalLongitude, decimalLatitude) - 1 AS site
           FROM validation_sites LEFT JOIN environment_values AS own USING (row_id)
           WHERE abs(decimalLongitude) <= 180 AND abs(decimalLatitude) <= 90
           GROUP BY decimalLongitude, decimalLatitude"""
    )
    longitude, latitude, row_ids, _ = db.sql("FROM sites ORDER BY site").fetchnumpy().values()
    values, known = np.full((len(row_ids), len(study.variables)), np.nan), ~np.ma.getmaskarray(row_ids)
    values[known] = _values(db, np.ma.compressed(row_ids))
    if not known.all():
        environment = open_environment(study.settings)
        if environment.variables != study.variables:
            raise InputError("The environment's variables have changed since the last run. Run `sdmqc run` again.")
        values[~known] = environment.sample(longitude[~known], latitude[~known])
    return Places(np.column_stack(Grid.of(db).project(longitude, latitude)), values)


def _surveys(db: sql.Database, study: Study, name: str, records: Records, surveyed: Places) -> Surveys:
    found = db.execute(
        """SELECT test_set, site, present FROM validation_sites JOIN sites USING (decimalLongitude, decimalLatitude)
           WHERE taxon = ? ORDER BY site, present""",
        [name],
    ).fetchnumpy()
    # A benchmark record steers the selection, and may be a copy of a survey's find: no site in its cell can test that.
    diagonal_m = np.sqrt(2) * max(study.cell_m, study.settings.validation.cell_m or 0)
    apart = KDTree(records.xy_m[records.role == "benchmark"]).query(surveyed.xy_m)[0] > diagonal_m
    fair = (apart & np.isfinite(surveyed.values).all(axis=1))[found["site"]]
    sites, sets = np.unique(found["site"][fair]), {}
    for test_set in SURVEY_SETS:
        rows = fair & (found["test_set"] == test_set)
        present = found["present"][rows]
        if min(present.sum(), (~present).sum()) >= study.settings.evaluation.min_test_presences:
            sets[test_set] = np.searchsorted(sites, found["site"][rows]), present
    return Surveys(surveyed[sites if sets else slice(0)], sets)


def read_records(db: sql.Database, table: str, taxon: str) -> Records:
    return _records(db, table, f"taxon = {sql.text(taxon)}", "role, record_id")


def _records(db: sql.Database, table: str, condition: str, order: str) -> Records:
    """One record of each kind in each cell, in the given order."""
    chosen = f"""SELECT row_id, x_m, y_m, role, model_ready,
            role = 'survey' OR (role = 'opportunistic' AND in_survey_cell IS TRUE) AS overlap
        FROM {table} {USABLE} AND {condition}
        QUALIFY row_number() OVER (PARTITION BY taxon, cell, role, model_ready, overlap ORDER BY record_id) = 1
        ORDER BY {order}"""
    found = db.sql(chosen).fetchnumpy()
    kinds = found["role"].astype(str), found["model_ready"], found["overlap"]
    return Records(np.column_stack([found["x_m"], found["y_m"]]), _values(db, found["row_id"]), *kinds)


def _values(db: sql.Database, row_ids: NDArray[np.int64]) -> Floats:
    db.register("wanted", pa.table({"row_id": row_ids, "place": np.arange(len(row_ids))}))
    return matrix(
        db, "SELECT layers.* FROM environment_values AS layers JOIN wanted USING (row_id) ORDER BY wanted.place"
    )


def _effort(settings: Settings, longitude: Floats, latitude: Floats) -> Floats | None:
    """The product of the user's layers of sampling effort at these places, if there are any."""
    layers = []
    for kind in ("accessibility", "attractiveness", "effort"):
        if path := getattr(settings.evaluation, kind):
            every_band = settings.layers.model_copy(update={"variables": [], "categorical": []})
            alone = settings.model_copy(update={"environment": [path], "layers": every_band})
            values = np.nan_to_num(open_environment(alone).sample(longitude, latitude))
            if values.shape[1] != 1 or values.min() < 0:
                raise InputError(f"evaluation.{kind}: {path.name} must hold one variable, with no value under 0.")
            layers.append(values[:, 0])
    if layers and not np.prod(layers, axis=0).any():
        raise InputError(
            "The layers of sampling effort are zero or empty all over the study region. Check their extent."
        )
    return np.prod(layers, axis=0, dtype=float) if layers else None
