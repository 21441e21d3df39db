"""Time whole commands against DuckDB's bare load of the same file, and print the manual's table.

usage: python benchmarks/night.py EXPORT [LARGER_EXPORT]

EXPORT is a tab-separated GBIF download; the manual's figures are for a simulated one of a million rows.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import rasterio
from scipy.ndimage import gaussian_filter

SDMQC = [sys.executable, "-m", "sdmqc"]
TEXT = "all_varchar = true, delim = '\t', quote = ''"
BARE_LOAD = f"""import duckdb, sys
with duckdb.connect(sys.argv[2]) as db:
    db.execute("CREATE OR REPLACE TABLE export AS FROM read_csv(?, {TEXT})", [sys.argv[1]])"""
LIBRARIES = "import duckdb, pandera.pandas, great_expectations, numba, scipy.spatial, pyproj, shapely, pyogrio"
CHECK_FRAME = "import sys, pandas, sdmqc; sdmqc.check(pandas.read_csv(sys.argv[1], sep='\\t', dtype=str))"
RECORD_CHECKS = {"place_on_grid", "measure_geography", "find_duplicates", "apply_decisions", "check_records"}
STAGE_SECONDS = f"""import sys, time
from sdmqc.nightly.curation import curate
from sdmqc.settings.loading import load_settings
def timed(stage, night):
    start = time.perf_counter()
    stage(night)
    if stage.__name__ in {RECORD_CHECKS}:
        print(time.perf_counter() - start)
    if stage.__name__ == "check_records":
        sys.exit()
curate(load_settings(dict(records=sys.argv[1], out=sys.argv[2], dry_run=True)), timed)"""
ONE_PERCENT_CHANGED = """
    WITH shifted AS (
        SELECT * REPLACE (round(decimalLatitude::DOUBLE + 0.02, 5)::VARCHAR AS decimalLatitude) FROM export
    )
    FROM export WHERE hash(gbifID) % 200 <> 0
    UNION ALL FROM shifted WHERE hash(gbifID) % 200 = 0
    UNION ALL SELECT * REPLACE ('9' || gbifID AS gbifID) FROM shifted WHERE hash(gbifID) % 200 = 1"""
OTHER_TAXA = {
    "One dominant taxon": "if(hash(gbifID) % 10 < 9, 0, taxonKey::INTEGER)",
    "20,000 rare taxa": "hash(taxonKey, hash(gbifID) % 200) % 20000",
}


def timed(*command, repeats=1):
    """The least wall seconds of the command, and its peak gigabytes."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Failed: {command}")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1e6))
    return min(runs)


def python(script, *arguments, repeats=3):
    return timed(sys.executable, "-c", script, *arguments, repeats=repeats)[0]


def show(work, measured, yardstick_s, yardstick="the bare load"):
    seconds, gigabytes = measured
    memory = f"{gigabytes:.1f} GB" if gigabytes else ""
    print(f"| {work} | {seconds:.2f} s | {seconds / yardstick_s:.1f} × {yardstick} | {memory} |", flush=True)


def derive(export, query, path):
    duckdb.sql(f"CREATE OR REPLACE VIEW export AS FROM read_csv('{export}', {TEXT})")
    duckdb.sql(query).write_csv(str(path), sep="\t", quotechar="")
    return path


def write_rasters(folder):
    """Twelve smooth random layers of about 1 km over the records."""
    places = "SELECT decimalLongitude::REAL, decimalLatitude::REAL FROM export"
    ((west, south, east, north),) = duckdb.sql(f"SELECT min(COLUMNS(*)), max(COLUMNS(*)) FROM ({places})").fetchall()
    height, width = int((north - south) * 100) + 2, int((east - west) * 100) + 2
    grid = {"crs": "EPSG:4326", "transform": rasterio.Affine(0.01, 0, west - 0.005, 0, -0.01, north + 0.005)}
    folder.mkdir()
    for layer in range(12):
        values = gaussian_filter(np.random.default_rng(layer).normal(size=(height, width)), 5 + 5 * layer)
        with rasterio.open(
            folder / f"layer_{layer}.tif", "w", "GTiff", width, height, 1, dtype="float32", **grid
        ) as file:
            file.write(values, 1)
    return folder


def differing(first, second):
    with duckdb.connect() as db:
        db.execute(
            f"ATTACH '{first}/curated.duckdb' AS a (READ_ONLY); ATTACH '{second}/curated.duckdb' AS b (READ_ONLY)"
        )
        verdicts = "SELECT record_id, status, flags, model_ready, round(plausibility, 9) FROM {}.records"
        ((unlike,),) = db.sql(f"SELECT count(*) FROM ({verdicts.format('a')} EXCEPT {verdicts.format('b')})").fetchall()
        knock_on = "SELECT count_if(cause = 'other records') / (SELECT count(*) FROM a.records) FROM a.changes"
        return unlike, db.sql(knock_on).fetchall()[0][0]


def main(work, export, larger=None):
    def night(file, out, *options, after=None, repeats=1):
        """From an empty folder, or from a copy of the one that `after` names."""
        runs = []
        for _ in range(repeats):
            shutil.rmtree(work / out, ignore_errors=True)
            if after:
                shutil.copytree(work / after, work / out)
            runs.append(timed(*SDMQC, "run", file, "--out", work / out, *options))
        return min(runs)

    small = derive(export, "FROM export LIMIT 10000", work / "small.tsv")
    ((some_record, some_taxon),) = duckdb.sql("SELECT gbifID, species FROM export LIMIT 1").fetchall()
    same = "--out", work / "out"
    night(small, "warm-up")  # numba compiles once, on the first night after installing
    load = python(BARE_LOAD, export, work / "bare.duckdb")
    print(f"The bare load takes {load:.2f} s.\n\n| Work | Time | Ratio | Peak memory |\n|---|---|---|---|")

    first = night(export, "first", repeats=3)
    show("First night, all outputs", first, load)
    stages = subprocess.check_output([sys.executable, "-c", STAGE_SECONDS, export, work / "checks"], text=True)
    show("The record checks alone", (sum(map(float, stages.split())), None), load)
    show("The same input again", (night(export, "out", after="first")[0], None), load)
    edited = derive(export, ONE_PERCENT_CHANGED, work / "edited.tsv")
    show("1% new or edited", night(edited, "out", after="first", repeats=3), load)
    night(edited, "scratch")
    unlike, knock_on = differing(work / "out", work / "scratch")

    show("`sdmqc review export`", (timed(*SDMQC, "review", "export", work / "queue.xlsx", *same)[0], None), load)
    (work / "decided.csv").write_text(f"record_id,decision\nrecords:{some_record},reject\n")
    show("`sdmqc review import`", timed(*SDMQC, "review", "import", work / "decided.csv", *same), load)
    show("`sdmqc.check`, with reading the frame", timed(sys.executable, "-c", CHECK_FRAME, export), load)

    benchmark = "FROM export QUALIFY row_number() OVER (PARTITION BY species ORDER BY hash(gbifID)) <= 40"
    trusted = ["--benchmark", derive(export, benchmark, work / "benchmark.tsv")]
    trusted += ["--environment", write_rasters(work / "rasters")]
    night(small, "warm-up", *trusted)
    show("With 12 rasters and a benchmark for every taxon", night(export, "rasters-out", *trusted, repeats=3), load)
    mapping = "predict", "--to", work / "maps", "--taxon", some_taxon, "--out", work / "rasters-out"
    show("`sdmqc predict`, one taxon's map from those", timed(*SDMQC, *mapping), load)

    for title, taxon in OTHER_TAXA.items():
        name = f"'Genus ' || translate(({taxon})::VARCHAR, '0123456789', 'abcdefghik') || 'us'"
        names = ", ".join(f"{name} AS {column}" for column in ("species", "scientificName", "verbatimScientificName"))
        renamed = f"SELECT * REPLACE ({names}) FROM export"
        show(title, night(derive(export, renamed, work / "renamed.tsv"), "renamed"), load)

    show("10,000 records", (night(small, "small")[0], None), python(LIBRARIES), "importing its libraries")
    importing = python("import duckdb", repeats=10)
    quick = {"--help": [], "sql": ["SELECT status, count(*) FROM records GROUP BY ALL"], "explain": [some_record]}
    for command, arguments in quick.items():
        out = same if arguments else ()
        seconds, _ = timed(*SDMQC, command, *arguments, *out, repeats=5)
        show(f"`sdmqc {command}`", (seconds, None), importing, "importing DuckDB")
    if larger:
        show("The larger export", night(larger, "larger"), first[0], "the first row")
    print(f"\nAfter the 1% change, {unlike} records differ from a run from scratch.")
    print(f"{knock_on:.2%} of the others changed verdict.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder), *sys.argv[1:])
