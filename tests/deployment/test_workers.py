import os
import signal
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster

import sdmqc
from sdmqc.settings import Compute
from sdmqc.workers import Failure, run_jobs


@pytest.fixture(scope="module")
def cluster():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": quiet}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster


def test_a_failed_job_stops_no_other():
    jobs = [(number, (6, number)) for number in (3, 0, 2)]
    assert dict(run_jobs(divmod, jobs, Compute(), label="", total=3)) == {
        3: (2, 0),
        0: Failure("ZeroDivisionError: integer division or modulo by zero"),
        2: (3, 0),
    }


def test_a_cluster_gives_the_local_results_even_when_a_worker_is_killed(cluster, tmp_path):
    def thin_or_die(seed, fuse):
        if fuse and Path(fuse).exists():
            Path(fuse).unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        return sdmqc.thin(*np.random.default_rng(seed).uniform(0, 1, (2, 300)), 5000).tolist()

    def results(compute, fuse):
        jobs = [(seed, (seed, fuse if seed == 3 else None)) for seed in range(8)]
        return list(run_jobs(thin_or_die, jobs, compute, label="", total=8))

    fuse = tmp_path / "fuse"
    fuse.touch()
    assert results(Compute(dask_address=cluster.scheduler_address), str(fuse)) == results(Compute(workers=1), None)
    assert not fuse.exists()


def test_a_night_on_a_cluster_publishes_the_same_records(cluster, tmp_path):
    from sdmqc.demo.scheme import Scheme
    from sdmqc.store.folder import Folder

    scheme = Scheme(seed=1)
    scheme.landscape.write_rasters(tmp_path / "environment")
    scheme.records().iloc[::4].to_csv(tmp_path / "records.csv", index=False)
    scheme.benchmark().to_csv(tmp_path / "benchmark.csv", index=False)
    inputs = {"environment": tmp_path / "environment", "benchmark": tmp_path / "benchmark.csv"}

    def published(out, **compute):
        sdmqc.run(tmp_path / "records.csv", **inputs, out=tmp_path / out, compute=compute)
        with Folder(tmp_path / out).open_curated() as db:
            return db.sql("SELECT * EXCLUDE row_id FROM records ORDER BY record_id").df()

    local, remote = published("local", workers=1), published("remote", dask_address=cluster.scheduler_address)
    assert local.benchmark_selected.any()
    assert local.equals(remote)
