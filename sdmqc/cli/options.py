"""Options that several commands share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from sdmqc.settings import Settings

PATH = click.Path(path_type=Path)
DEFAULT_FILE = Path("sdmqc.yaml")

out = click.option("--out", type=PATH, default="sdmqc-out", show_default=True, help="The output folder.")
config = click.option("--config", type=PATH, help="A settings file; by default sdmqc.yaml, if it is here.")
preset = click.option("--preset", metavar="NAME", help="A paper's values: lin2017 or matutini2021.")
assignments = click.option("--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change one setting.")


def latest_settings(folder: Path, assignments: Iterable[str] = (), **overrides: Any) -> "Settings":
    """The settings of the folder's latest run, under what was typed now."""
    from sdmqc.settings.loading import from_assignments, load_settings
    from sdmqc.store.folder import Folder

    return load_settings(overrides, from_assignments(assignments), stored=Folder(folder).latest_settings())


def typed(values: dict[str, Any]) -> dict[str, Any]:
    """The options that the user typed. A default must not outrank the settings file."""
    source = click.get_current_context().get_parameter_source
    return {name: value for name, value in values.items() if source(name) != click.core.ParameterSource.DEFAULT}


def by_source(paths: Iterable[str]) -> dict[str, list[Path]]:
    """
    >>> [(name, len(files)) for name, files in by_source(["a.csv", "museum=b.csv", "c.csv"]).items()]
    [('records', 2), ('museum', 1)]
    """
    sources: dict[str, list[Path]] = {}
    for path in paths:
        named = None if Path(path).exists() else re.fullmatch(r"([\w.-]+)=(.+)", path)
        sources.setdefault(named[1] if named else "records", []).append(Path(named[2] if named else path))
    return sources


def settings_file(named: Path | None) -> Path | None:
    return named or (DEFAULT_FILE if DEFAULT_FILE.is_file() else None)
