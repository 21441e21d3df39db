"""Nightly curation of citizen-science species records."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sdmqc.errors import InputError, RunHeld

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
__all__ = ["InputError", "RunHeld", "anneal", "check", "evaluate", "extract", "predict", "run", "thin"]

if TYPE_CHECKING:
    from sdmqc.api import check, run
    from sdmqc.evaluation import evaluate
    from sdmqc.posts.files import extract
    from sdmqc.prediction import predict
    from sdmqc.science.annealing import anneal
    from sdmqc.science.spacing import thin
else:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'sdmqc' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
