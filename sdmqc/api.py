"""The Python calls that mirror the command line."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from sdmqc.judging.verdicts import list_flags
from sdmqc.night.opening import open_night
from sdmqc.nightly.curation import curate
from sdmqc.nightly.summary import Summary
from sdmqc.settings.loading import load_settings, without_deliveries
from sdmqc.store.folder import Folder

if TYPE_CHECKING:
    import pandas as pd

Paths = str | Path | Iterable[str | Path]


def run(*paths: Paths | Mapping[str, Paths], config: str | Path | None = None, **settings: Any) -> Summary:
    """Curate, as `sdmqc run` does. A mapping names its sources, and keywords are settings.

    With no files at all, it judges the stored records again, from the latest run's settings.
    Raises InputError for bad input or settings, and RunHeld if the gate holds the run.
    """
    named = {
        name: {"paths": _listed(given)} for each in paths if isinstance(each, Mapping) for name, given in each.items()
    }
    unnamed = [path for each in paths if not isinstance(each, Mapping) for path in _listed(each)]
    sources = {key: value for key, value in {"records": unnamed, "sources": named}.items() if value}
    file = Path(config) if config else None
    loaded = load_settings(settings, sources, config=file)
    if not loaded.delivered_paths() and Folder(loaded.out).warehouse.exists():
        loaded = load_settings(settings, config=file, stored=without_deliveries(Folder(loaded.out).latest_settings()))
    if loaded.prefect:
        from sdmqc.orchestration.flows import run_nightly

        return run_nightly(loaded)
    return curate(loaded)


def check(frame: "pd.DataFrame", config: str | Path | None = None, **settings: Any) -> "pd.DataFrame":
    """A copy of the frame with the `status` and `flags` that a run would give each row. Nothing is stored.

    >>> import pandas as pd
    >>> seen = pd.DataFrame({"species": "Bufo bufo", "lat": [52.1324, 95.2], "lon": 5.2871, "date": "2024-03-20"})
    >>> list(check(seen).status)
    ['accepted', 'rejected']
    """
    from sdmqc.ingest.interpreting.interpretation import interpret_frame
    from sdmqc.pipeline import BELIEVING

    with TemporaryDirectory() as out:
        loaded = load_settings(settings, {"out": out}, config=Path(config) if config else None)
        with open_night(loaded) as night:
            interpret_frame(night, frame)
            for stage in [*BELIEVING, list_flags]:
                stage(night)
            verdicts = night.db.sql(
                f"SELECT status, flags FROM range({len(frame)}) LEFT JOIN measured ON row_id = range ORDER BY range"
            ).to_arrow_table()
    return frame.assign(status=verdicts["status"].to_pylist(), flags=verdicts["flags"].to_pylist())


def _listed(paths: Paths) -> list[str | Path]:
    return [paths] if isinstance(paths, str | Path) else list(paths)
