"""The entry point of the `nightly` deployment in prefect.yaml."""

from sdmqc.orchestration.flows import nightly

__all__ = ["nightly"]
