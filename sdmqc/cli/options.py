"""Options that several commands share."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)
DEFAULT_FILE = Path("sdmqc.yaml")


def _default_out() -> Path:
    if not DEFAULT_FILE.is_file():
        return Path("sdmqc-out")
    from sdmqc.settings.loading import load_settings

    return load_settings(config=DEFAULT_FILE).out


out = click.option("--out", type=PATH, default=_default_out, help="The output folder: sdmqc.yaml's, or sdmqc-out.")
config = click.option("--config", type=PATH, help="A settings file; by default sdmqc.yaml, if it is here.")
preset = click.option("--preset", metavar="NAME", help="A paper's values: lin2017 or matutini2021.")
assignments = click.option("--set", "assignments", metavar="KEY=VALUE", multiple=True, help="Change one setting.")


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
