"""What went into a run, in a form that tells whether anything differs from the last one."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sdmqc import __version__
from sdmqc.errors import InputError
from sdmqc.ingest.storing.delivery import checksums
from sdmqc.judging.declarations import load_checks
from sdmqc.settings import Settings

# These say how a run is carried out, not what comes of it.
INCIDENTAL = {"out", "dry_run", "force", "prefect", "compute", "evaluation"}
DELIVERY = {"records", "benchmark", "surveys", "sources", "append"}
STAYS_AS_STORED = ("checklist", "benchmark_where", "sources.", "delivery")
CHECKSUM_MAX_BYTES = 100_000_000


def fingerprint(settings: Settings, last: dict[str, str]) -> dict[str, str]:
    """A digest for each setting, check and source, in which a file stands for its content, not its name."""
    sources = settings.all_sources()
    parts = settings.model_dump(exclude=INCIDENTAL | DELIVERY | {"checks"})
    parts |= {f"checks.{check.name}": check.model_dump() for check in load_checks(settings.checks)}
    parts |= {f"sources.{name}": source.model_dump(exclude={"paths"}) for name, source in sources.items()}
    delivered = {name: sorted(checksums(source.paths).values()) for name, source in sources.items() if source.paths}
    parts |= {"version": __version__, "delivery": [delivered, settings.append] if delivered else None}
    as_stored = {key: digest for key, digest in last.items() if key.startswith(STAYS_AS_STORED)}
    return as_stored | {key: _digest(value) for key, value in parts.items() if value is not None}


def changed_settings(before: dict[str, str], after: dict[str, str]) -> set[str]:
    """A delivery is no setting, nor is the arrival of a source.

    >>> sorted(changed_settings({"seed": "a", "grid": "b"}, {"seed": "a", "grid": "c", "sources.museum": "d"}))
    ['grid']
    """
    keys = {key for key, _ in before.items() ^ after.items()} - {"delivery"}
    return {key for key in keys if key in before or not key.startswith("sources.")}


def _digest(value: Any) -> str:
    def plain(thing: Any) -> Any:
        return list(_contents(thing)) if isinstance(thing, Path) else str(thing)

    return hashlib.sha256(json.dumps(value, default=plain, sort_keys=True).encode()).hexdigest()[:16]


def _contents(path: Path) -> Iterator[str]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    # Its namesakes too, since a shapefile keeps its values in a file beside the one that is named.
    files = path.rglob("*") if path.is_dir() else (file for file in path.parent.iterdir() if file.stem == path.stem)
    for file in sorted(filter(Path.is_file, files)):
        stat = file.stat()
        small = stat.st_size <= CHECKSUM_MAX_BYTES
        yield hashlib.sha256(file.read_bytes()).hexdigest() if small else f"{stat.st_size} {stat.st_mtime_ns}"
