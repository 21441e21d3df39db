import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from threading import Barrier, Timer

import duckdb
import pytest

from sdmqc import pipeline
from sdmqc.ingest.storing.delivery import deliver_sources
from sdmqc.nightly.curation import curate
from sdmqc.settings.loading import load_settings
from sdmqc.store.folder import Folder


def test_a_killed_run_or_a_full_disk_loses_nothing_and_needs_no_repair(scheme, write_csv):
    scheme.run(scheme.sightings(4))
    scheme.decide(r1="reject")
    published, out = scheme.publication(), scheme.out
    records = write_csv(scheme.sightings(6))

    sabotage = [sys.executable, Path(__file__).with_name("sabotage.py"), records, out]
    result = subprocess.run(sabotage, capture_output=True, text=True, check=True)
    outcomes = dict(line.split() for line in result.stdout.splitlines())
    assert "Traceback" not in result.stderr
    assert len(outcomes) > 10
    for fault, status in outcomes.items():
        scheme.out = out.with_name(f"out-{fault}")
        assert status == ("2" if fault.startswith("full") else "-9"), fault
        assert (scheme.out / "warehouse.duckdb").read_bytes() == (out / "warehouse.duckdb").read_bytes(), fault
        if not fault.startswith("moving"):
            assert scheme.publication() == published, fault
        assert scheme.statuses()["r1"] == "rejected"
        if fault in ("after-deliver", "after-write_report", "moving-10", "full-10000"):
            scheme.command("run", records)
            assert scheme.sql("SELECT records, rejected FROM runs") == [(4, 0), (4, 1), (6, 1)], fault


def test_readers_never_block_a_run_and_keep_their_snapshot(scheme):
    scheme.run(scheme.sightings(2))
    script = """import duckdb, sys
db = duckdb.connect(sys.argv[1], read_only=True)
print("open", flush=True)
input()
print(db.sql("SELECT count(*) FROM records").fetchall()[0][0])"""
    reading = [sys.executable, "-c", script, scheme.out / "curated.duckdb"]
    with subprocess.Popen(reading, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as reader:
        assert reader.stdout.readline() == "open\n"
        (scheme.out / "curated.duckdb.wal").write_bytes(b"")
        scheme.run(scheme.sightings(3))
        assert reader.communicate("\n")[0] == "2\n"
    assert len(scheme.statuses()) == 3
    assert not (scheme.out / "curated.duckdb.wal").exists()


def test_a_stage_that_cannot_spill_gets_more_memory(scheme, write_csv):
    def hungry(stage, night):
        if stage.__name__ == "rank_queue":
            night.db.sql("SELECT median(range::DOUBLE) FROM range(15_000_000)").fetchall()
        stage(night)

    settings = {
        "records": write_csv(scheme.sightings(2)),
        "out": scheme.out,
        "compute": {"memory_gb": 0.2, "workers": 1},
    }
    assert "rank_queue needed more memory" in str(curate(load_settings(settings), hungry))


def test_a_delivery_that_runs_out_of_memory_still_shows_the_gate_its_losses(scheme, monkeypatch):
    def short_of_memory_at_the_end(*arguments):
        monkeypatch.setattr(pipeline, "deliver_sources", deliver_sources)
        deliver_sources(*arguments)
        raise duckdb.OutOfMemoryException

    scheme.run(scheme.sightings(60))
    monkeypatch.setattr(pipeline, "deliver_sources", short_of_memory_at_the_end)
    assert "lost 55 of its 60 records" in scheme.run(scheme.sightings(5), status=3)


def test_both_threads_may_need_more_memory_at_once(scheme, write_csv):
    attempts, short = Counter(), Barrier(2, timeout=60)

    def hungry(stage, night):
        attempts[stage] += 1
        if stage.__name__ in ("write_source_rows", "sample_environment"):
            if attempts[stage] == 1:
                short.wait()
                raise duckdb.OutOfMemoryException
            time.sleep(0.3 * (stage.__name__ == "sample_environment"))
            assert night.db.sql("SELECT current_setting('memory_limit')").fetchall() == [("7.4 GiB",)]
        stage(night)

    assert curate(load_settings({"records": write_csv(scheme.sightings(2)), "out": scheme.out}), hungry).records == 2


def test_ctrl_c_in_a_query_stops_the_night_as_ctrl_c(scheme, write_csv):
    def interrupted(stage, night):
        Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        while True:
            night.db.execute("SELECT sum(hash(range)) FROM range(50_000_000)")

    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs ignore it.
    with pytest.raises(KeyboardInterrupt):
        curate(load_settings({"records": write_csv(scheme.sightings(2)), "out": scheme.out}), interrupted)
    signal.signal(signal.SIGINT, before)
    assert [file.name for file in scheme.out.iterdir()] == [".lock"]


def test_a_damaged_database_is_named_with_its_remedy(scheme):
    scheme.run(scheme.sightings(2), "--set", "seed=7")
    curated, warehouse = scheme.out / "curated.duckdb", scheme.out / "warehouse.duckdb"
    whole = curated.read_bytes()
    for damaged in (b"", whole[: len(whole) // 4], whole[:300_000] + b"garbled" + whole[300_007:]):
        curated.unlink()
        curated.write_bytes(damaged)
        assert re.search("is damaged. Delete (it|curated)", scheme.run(scheme.sightings(3), status=2))
    curated.unlink()
    assert Folder(scheme.out).latest_settings()["seed"] == 7
    assert "Run 2 is published" in scheme.run(scheme.sightings(3))
    os.truncate(warehouse, 600_000)
    assert "restore" in scheme.run(scheme.sightings(4), status=2)


@pytest.mark.parametrize("failing", ["write_source_rows", "write_report"])
def test_a_failure_on_the_second_thread_publishes_nothing(scheme, write_csv, failing):
    def faulty(stage, night):
        if stage.__name__ == failing:
            raise OSError("the share is gone")
        stage(night)

    scheme.run(scheme.sightings(2))
    published = scheme.publication()
    with pytest.raises(OSError, match="the share is gone"):
        curate(load_settings({"records": write_csv(scheme.sightings(3)), "out": scheme.out}), faulty)
    assert scheme.publication() == published


def test_a_night_too_large_for_memory_publishes_the_same(scheme, tmp_path, monkeypatch):
    rows, verdicts = scheme.sightings(30), "FROM records ORDER BY record_id"
    scheme.run(rows)
    in_memory, scheme.out = scheme.sql(verdicts), tmp_path / "large"
    monkeypatch.setattr("sdmqc.night.opening.WORKING_BYTES_PER_DELIVERED", 10**12)
    monkeypatch.setattr("sdmqc.publish.curated.ROWS_AT_ONCE", 7)
    scheme.run(rows)
    assert scheme.sql(verdicts) == in_memory
    scheme.run(rows[:1], status=3)


def test_a_second_run_on_the_same_folder_is_refused(scheme):
    with Folder(scheme.out).lock():
        assert "Another run is using" in scheme.run(scheme.sightings(2), status=2)


def test_a_warehouse_from_a_newer_version_is_refused_untouched(scheme):
    scheme.run(scheme.sightings(2))
    warehouse = scheme.out / "warehouse.duckdb"
    with duckdb.connect(warehouse) as db:
        db.execute("INSERT INTO migrations VALUES (999, 'from the future')")
    stored = warehouse.read_bytes()
    assert "written by a newer sdmqc" in scheme.run(scheme.sightings(3), status=2)
    assert warehouse.read_bytes() == stored


def test_the_warehouse_alone_restores_a_scheme(scheme, tmp_path):
    rows = scheme.sightings(3)
    scheme.run(rows)
    scheme.decide(r1="reject")
    accepted = sorted((scheme.out / "public/accepted.csv").read_text().splitlines())
    backup = shutil.move(scheme.out / "warehouse.duckdb", tmp_path)
    assert "warehouse.duckdb is missing" in scheme.run(rows, status=2)

    shutil.rmtree(scheme.out)
    scheme.out.mkdir()
    shutil.copy(backup, scheme.out)
    scheme.run(rows)
    assert sorted((scheme.out / "public/accepted.csv").read_text().splitlines()) == accepted


def test_a_restored_warehouse_takes_no_rows_from_a_later_publication(scheme, tmp_path):
    scheme.run(scheme.sightings(1))
    backup = shutil.copy(scheme.out / "warehouse.duckdb", tmp_path)
    scheme.run([scheme.sighting(0), scheme.sighting(1)])
    shutil.copy(backup, scheme.out)
    scheme.run([scheme.sighting(0), scheme.sighting(2)])
    assert scheme.sql("SELECT occurrenceID FROM source_rows ORDER BY ALL") == [("r0",), ("r2",)]


def test_the_published_source_rows_follow_their_files_columns(scheme):
    scheme.run([scheme.sighting(0, weather="rain")])
    scheme.run([scheme.sighting(0, weather="rain", wind="calm"), scheme.sighting(1, weather="", wind="gale")])
    assert scheme.sql("SELECT weather, wind FROM source_rows ORDER BY wind") == [("rain", "calm"), (None, "gale")]


def test_a_run_without_files_keeps_its_settings_when_only_the_warehouse_is_left(scheme):
    scheme.run(scheme.sightings(3), "--set", "spacing.min_distance_m=50000")
    (scheme.out / "curated.duckdb").unlink()
    scheme.command("run")
    assert scheme.sql("SELECT count(*) FROM model_set") == [(1,)]
