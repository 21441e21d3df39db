"""Nightly curation of citizen-science species records."""

import os
from importlib import import_module
from typing import Any

__version__ = "0.1.0"

# Read by Prefect and Great Expectations when they are imported, and inherited by the servers that they start.
os.environ.update(
    DO_NOT_TRACK="1",
    GX_ANALYTICS_ENABLED="false",
    PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY="false",
    PREFECT_SERVER_ANALYTICS_ENABLED="false",
    PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT="false",
    PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS="false",
    PROJ_NETWORK="OFF",
)

# Imported on first use, so that `sdmqc --help` does not wait for the scientific stack.
_HOMES = {
    "anneal": "sdmqc.science.annealing",
    "check": "sdmqc.api",
    "evaluate": "sdmqc.evaluation",
    "extract": "sdmqc.posts.files",
    "predict": "sdmqc.prediction",
    "run": "sdmqc.api",
    "thin": "sdmqc.science.spacing",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sdmqc' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
