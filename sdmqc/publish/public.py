"""`public/`: files that are safe to give to anyone. They read only what the privacy step shares."""

import glob
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sdmqc.environment.tables import variables
from sdmqc.history.runs import latest_run
from sdmqc.night import Night
from sdmqc.publish.archive import write_archive
from sdmqc.publish.geopackage import write_geopackage
from sdmqc.publish.privacy import make_shareable
from sdmqc.store import sql
from sdmqc.store.spreadsheet import write_csv


def write_public(night: Night) -> None:
    if latest_run(night.db)["outcome"] == "held":
        return
    make_shareable(night)
    db, folder = night.db, night.staging.public
    folder.mkdir(exist_ok=True)
    db.execute(f"COPY shared_records TO {sql.text(folder / 'accepted.parquet')} (FORMAT parquet)")
    accepted = f"FROM read_parquet({sql.text(glob.escape(str(folder / 'accepted.parquet')))})"
    # GDAL keeps only one core busy.
    with db.cursor() as beside, ThreadPoolExecutor(1) as pool:
        layer = pool.submit(write_geopackage, beside, accepted, folder / "accepted.gpkg")
        write_csv(db, accepted, folder / "accepted.csv")
        write_archive(folder / "accepted.csv", db.sql(accepted).columns, night.settings.scheme, folder / "dwca.zip")
        write_csv(db, "FROM shared_absences", folder / "absences.csv")
        write_csv(db, "FROM shared_credits", folder / "credits.csv")
        _write_model_files(db, folder)
        layer.result()


def _write_model_files(db: sql.Database, folder: Path) -> None:
    """Maxent's samples-with-data form, which elapid and biomod2 read as plain tables."""
    names, _ = variables(db)
    values = "".join(f", environment_values.{sql.name(name)}" for name in names)
    points = "shared_model_points AS point" + " JOIN environment_values USING (row_id)" * bool(len(names))
    place = "point.longitude, point.latitude"
    write_csv(db, f"SELECT point.taxon AS species, {place}{values} FROM {points}", folder / "model_set.csv")
    by_area = "SELECT 'background' AS species, decimalLongitude AS longitude, decimalLatitude AS latitude"
    write_csv(db, f"{by_area}{values} FROM shared_background AS environment_values", folder / "background.csv")
    write_csv(
        db,
        f"""SELECT point.taxonGroup AS species, {place}{values} FROM {points}
            WHERE row_id IN (SELECT arg_min(row_id, longitude) FROM shared_model_points GROUP BY taxonGroup, cell)""",
        folder / "target_group_background.csv",
    )
