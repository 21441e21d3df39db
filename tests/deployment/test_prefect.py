"""Against a real Prefect server and worker on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]
PREFECT = [sys.executable, "-m", "prefect"]
TOAD = {"species": "Bufo bufo", "lat": "52.1324", "lon": "5.2871", "date": "2024-03-20"}


def eventually(answer, seconds=240):
    deadline = time.monotonic() + seconds
    while not (found := answer()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Server:
    def __init__(self, home):
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/api"
        self.alone = os.environ | {"PREFECT_HOME": str(home), "PREFECT_SERVER_UI_ENABLED": "false"}
        self.alone |= {"PREFECT_RUNNER_POLL_FREQUENCY": "1", "PREFECT_WORKER_QUERY_SECONDS": "1"}
        self.env = self.alone | {"PREFECT_API_URL": self.url}

    def post(self, path, **body):
        request = urllib.request.Request(
            self.url + path, json.dumps(body).encode(), {"Content-Type": "application/json"}
        )
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
                return json.load(response)
        except OSError:
            return None

    def deployment(self, name):
        return eventually(lambda: self.post("/deployments/filter", deployments={"name": {"like_": name}}))[0]

    def run(self, deployment):
        """Run it now, and give the finished run with its tasks and artifacts."""
        # The server refuses a request while its SQLite file is busy, so each is repeated, as Prefect's client does.
        create = f"/deployments/{deployment['id']}/create_flow_run"
        started = eventually(lambda: self.post(create, idempotency_key=deployment["id"]))
        this = {"id": {"any_": [started["id"]]}}
        over = this | {"state": {"type": {"any_": ["COMPLETED", "FAILED", "CRASHED"]}}}
        (run,) = eventually(lambda: self.post("/flow_runs/filter", flow_runs=over))
        artifacts = eventually(lambda: self.post("/artifacts/filter", flow_runs=this))
        return run | {
            "tasks": lambda: [
                task["name"].rsplit("-", 1)[0] for task in self.post("/task_runs/filter", flow_runs=this) or []
            ],
            "artifacts": [each["data"] for each in artifacts if each["key"]],
        }


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`sdmqc schedule`, which starts the server that the other tests use too."""
    folder = tmp_path_factory.mktemp("scheduled")
    server = Server(folder / "prefect")
    (folder / "toads.csv").write_text(f"{','.join(TOAD)}\n{','.join(TOAD.values())}\n")
    (folder / "sdmqc.yaml").write_text("records: toads.csv")
    schedule = ["schedule", "--cron", "30 2 1 1 *", "--config", "sdmqc.yaml", "--port", str(server.port)]
    with running([sys.executable, "-m", "sdmqc", *schedule], cwd=folder, env=server.alone):
        server.scheduled = server.deployment("sdmqc-out")
        yield server


def test_a_scheduled_night_shows_its_stages_and_summary(server):
    assert server.scheduled["schedules"][0]["schedule"]["cron"] == "30 2 1 1 *"
    run = server.run(server.scheduled)
    assert run["state_type"] == "COMPLETED"
    assert "1 record: 1 accepted" in run["artifacts"][0]
    eventually(lambda: {"deliver", "check_records", "anneal_taxa", "run_gate", "write_report"} <= set(run["tasks"]()))


def test_a_worker_runs_the_checkouts_deployment_and_a_held_night_fails(server, tmp_path):
    (tmp_path / "toads.csv").write_text(f"{','.join(TOAD)}\n{','.join(TOAD.values())}\nBufo bufo,52.2")
    (tmp_path / "sdmqc.yaml").write_text("records: toads.csv\nout: out")
    env = server.env | {"SDMQC_CONFIG": str(tmp_path / "sdmqc.yaml"), "PWD": str(PROJECT)}
    worker = [*PREFECT, "worker", "start", "--pool", "sdmqc", "--type", "process", "--install-policy", "never"]
    with running(worker, env=env, cwd=tmp_path):
        eventually(lambda: server.post("/work_pools/filter"))
        subprocess.run([*PREFECT, "--no-prompt", "deploy", "--all"], cwd=PROJECT, env=env, check=True)
        nightly, evaluation = server.deployment("nightly"), server.deployment("evaluation")
        assert [each["global_concurrency_limit"]["limit"] for each in (nightly, evaluation)] == [1, 1]
        run = server.run(nightly)
    assert run["state_type"] == "FAILED"
    assert "ends in mid-row" in run["state"]["message"]
    assert "is held" in run["artifacts"][0]


def test_a_night_is_retried_from_its_start_but_not_for_bad_input_or_the_gate(server, tmp_path):
    script = """
from pathlib import Path
from sdmqc import pipeline, run
from sdmqc.orchestration.flows import nightly

def export(count):
    rows = [f"{n},Bufo bufo,52.1{n}3,5.2871,2024-03-20" for n in range(count)]
    Path("toads.csv").write_text("\\n".join(["id,species,lat,lon,date", *rows, ""]))

def deliver(night, faults=[OSError("the share is gone")]):
    print("tried")
    pipeline.deliver(night)
    if faults:
        raise faults.pop()

export(60)
run("toads.csv")
export(5)
pipeline.STAGES[0] = deliver
print(nightly(settings={"records": "toads.csv"}, return_state=True).message)
Path("toads.csv").write_text("colour\\nbrown\\n")
print(nightly(settings={"records": "toads.csv"}, return_state=True).name)
"""
    options = {"env": server.env, "cwd": tmp_path, "capture_output": True, "text": True, "check": True}
    said = subprocess.run([sys.executable, "-c", script], **options).stdout
    assert said.startswith("tried\ntried\nRun 2 is held")
    assert "lost 55 of its 60 records" in said
    assert said.endswith("index.html\ntried\nFailed\n")
