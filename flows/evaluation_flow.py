"""The entry point of the `evaluation` deployment in prefect.yaml."""

from sdmqc.orchestration.flows import evaluation

__all__ = ["evaluation"]
