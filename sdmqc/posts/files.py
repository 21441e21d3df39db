"""Extract a file of posts, and write what was found."""

from pathlib import Path
from typing import Any

from sdmqc.errors import InputError
from sdmqc.posts.extraction import Extraction, extract_file
from sdmqc.settings import Settings
from sdmqc.settings.loading import load_settings, merged
from sdmqc.store import sql
from sdmqc.store.spreadsheet import write_csv


def extract(
    path: str | Path,
    /,
    checklist: str | Path | None = None,
    *,
    to: str | Path | None = None,
    gazetteer: str | Path | None = None,
    countries: str | list[str] | None = None,
    config: str | Path | None = None,
    **settings: Any,
) -> Extraction:
    """The records in a table of posts, and the posts that gave none, as `sdmqc extract` finds them.

    With `to`, both are also written. Other keywords are settings.
    """
    where = {key: value for key, value in {"gazetteer": gazetteer, "countries": countries}.items() if value}
    given = merged(settings, {"posts": where}, {"checklist": checklist} if checklist else {})
    loaded = load_settings(given, config=Path(config) if config else None)
    return extract_to(Path(path), Path(to), loaded) if to else extract_file(Path(path), loaded)


def extract_to(path: Path, to: Path, settings: Settings) -> Extraction:
    targets = to, skipped_file(to)
    if to.suffix.lower() != ".csv" or not to.parent.is_dir():
        raise InputError(f"{to} cannot be written. Name a .csv file in a folder that exists.")
    for target in targets:
        if target.resolve() in (path.resolve(), settings.checklist, settings.posts.gazetteer):
            raise InputError(f"{target} is one of the inputs. Name another file to write to.")
    extraction = extract_file(path, settings)
    with sql.connect() as db:
        for table, target in zip(extraction, targets, strict=True):
            db.register("extracted", table)
            write_csv(db, "FROM extracted", target)
    return extraction


def skipped_file(to: Path) -> Path:
    return to.with_name(f"{to.stem}.skipped.csv")
