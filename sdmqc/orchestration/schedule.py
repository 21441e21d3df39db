"""Serve the nightly flow on a schedule."""

import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prefect.client.schemas.objects import ConcurrencyLimitConfig, ConcurrencyLimitStrategy
from prefect.deployments.runner import EntrypointType
from prefect.schedules import Cron
from prefect.settings import PREFECT_API_URL, temporary_settings

from sdmqc.errors import InputError
from sdmqc.orchestration.flows import nightly
from sdmqc.terminal import console

LOOPBACK = "127.0.0.1"


def serve(name: str, cron: str, timezone: str, port: int, parameters: dict[str, Any]) -> None:
    """Until interrupted. Without PREFECT_API_URL it starts a server, since a temporary one keeps no schedule."""
    try:
        schedule = Cron(cron, timezone=timezone)
        nightly.to_deployment(name, schedule=schedule)
    except (ValueError, KeyError):
        raise InputError(
            f"{cron!r} in {timezone!r} is no schedule. Give, for instance, --cron '0 2 * * *' --timezone Europe/Paris."
        ) from None
    # Stop on SIGTERM as on Ctrl-C, so that the server is stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _server(port) as address, temporary_settings({PREFECT_API_URL: address}):
        console.print(f"Curating at {cron!r} ({timezone}) through {address.removesuffix('/api')}. Ctrl-C stops it.")
        nightly.serve(
            name,
            schedule=schedule,
            parameters=parameters,
            global_limit=ConcurrencyLimitConfig(limit=1, collision_strategy=ConcurrencyLimitStrategy.ENQUEUE),
            entrypoint_type=EntrypointType.MODULE_PATH,
            print_starting_message=False,
        )


@contextmanager
def _server(port: int) -> Iterator[str]:
    if configured := PREFECT_API_URL.value():
        yield configured
        return
    if _listening(port):
        raise InputError(f"Port {port} is taken. Name another --port, or set PREFECT_API_URL to your Prefect server.")
    start = [sys.executable, "-m", "prefect", "server", "start", "--host", LOOPBACK, "--port", str(port)]
    with subprocess.Popen([*start, "--analytics-off"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as server:
        try:
            while not _listening(port):
                if server.poll() is not None:
                    raise InputError("Prefect's server did not start. Its own message is above.")
                time.sleep(0.5)
            yield f"http://{LOOPBACK}:{port}/api"
        finally:
            server.terminate()


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0
