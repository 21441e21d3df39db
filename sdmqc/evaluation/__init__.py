"""Did curation help? The two papers' validation protocols, and one common test from which the conclusions come."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sdmqc.evaluation.running import Evaluated, run_evaluation
from sdmqc.settings.loading import load_settings
from sdmqc.store.folder import Folder

__all__ = ["Evaluated", "evaluate"]


def evaluate(
    out: str | Path | None = None,
    *,
    taxa: str | Iterable[str] | None = None,
    replicates: int | None = None,
    config: str | Path | None = None,
    **settings: Any,
) -> Evaluated:
    """Evaluate the folder's latest publication, as `sdmqc evaluate` does. Other keywords are settings.

    Raises InputError for bad settings, or if the publication has no environment.
    """
    given = {"taxa": [taxa] if isinstance(taxa, str) else list(taxa or ()) or None, "replicates": replicates}
    own = {"evaluation": {key: value for key, value in given.items() if value is not None}}
    layers, file = [settings, own, {"out": out} if out else {}], Path(config) if config else None
    stored = Folder(load_settings(*layers, config=file).out).latest_settings()
    return run_evaluation(load_settings(*layers, config=file, stored=stored))
