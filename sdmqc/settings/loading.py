"""Settings from their layers: defaults, then a preset, a file, and what was typed."""

from collections.abc import Iterable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from sdmqc.bundled import CHECKS
from sdmqc.errors import InputError, did_you_mean
from sdmqc.settings import Settings

DELIVERED = {"records", "benchmark", "surveys", "checklist"}
Model = TypeVar("Model", bound=BaseModel)
Layer = Mapping[str, Any]


def load_settings(*overrides: Layer, config: Path | None = None, stored: Layer | None = None) -> Settings:
    """Later layers outrank earlier ones. `stored` is a past run's `chosen` settings."""
    from_file = chosen(parsed(Settings, read_yaml(config), config.name, config.parent)) if config else {}
    stored = stored or {}
    own = merged(_less(stored, _preset(stored.get("preset"))), from_file, *overrides)
    return parsed(Settings, merged(_preset(own.get("preset")), own), "Settings")


def chosen(settings: Settings) -> dict[str, Any]:
    """The settings that someone set, without the defaults."""
    return settings.model_dump(mode="json", exclude_unset=True)


def without_deliveries(stored: Layer) -> dict[str, Any]:
    """A past run's settings for judging the stored records again, whatever has become of their files."""
    sources = {name: source | {"paths": []} for name, source in stored.get("sources", {}).items()}
    return {key: value for key, value in stored.items() if key not in DELIVERED} | {"sources": sources}


def from_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Nest what `--set` was given.

    >>> from_assignments(["grid.cell_m=500", "seed=2"])
    {'grid': {'cell_m': 500}, 'seed': 2}
    """
    layers = []
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, such as grid.cell_m=500, not {assignment!r}.")
        if (top := key.strip().split(".")[0]) not in Settings.model_fields:
            raise InputError(f"--set: there is no key {top!r}.{did_you_mean(top, Settings.model_fields)}")
        value = _from_yaml(text, f"--set {key}")
        layers.append(reduce(lambda inner, name: {name: inner}, reversed(key.strip().split(".")), value))
    return merged(*layers)


def merged(*layers: Layer) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for layer in layers:
        for key, value in layer.items():
            both_nested = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
            result[key] = merged(result[key], value) if both_nested else value
    return result


def read_yaml(path: Path) -> Any:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    return _from_yaml(path.read_bytes(), path.name) or {}


def parsed(model: type[Model], given: Any, origin: str, folder: Path | None = None) -> Model:
    """Validate, with relative paths taken from `folder`, and word the first fault for a user."""
    try:
        return model.model_validate(given, context=folder)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ", ".join(filter(None, [origin, ".".join(str(part) for part in fault["loc"])]))
        if fault["type"] == "value_error":
            raise InputError(f"{place}: {fault['ctx']['error']}") from None
        found = "" if fault["type"] == "missing" else f", not {fault['input']!r}"
        raise InputError(f"{place}: {fault['msg']}{found}.") from None


def _from_yaml(text: str | bytes, origin: str) -> Any:
    try:
        return yaml.load(text, yaml.CSafeLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{origin} is not valid YAML: {' '.join(str(error).split())}") from None


def _less(settings: Layer, preset: Layer) -> dict[str, Any]:
    """Without the values that came from a preset, which must not outrank another preset's."""
    return {
        key: _less(value, preset.get(key, {})) if isinstance(value, Mapping) else value
        for key, value in settings.items()
        if key not in preset or preset[key] != value
    }


def _preset(name: str | None) -> Layer:
    presets = {path.stem: path for path in sorted((CHECKS / "presets").glob("*.yaml"))}
    if name and name not in presets:
        raise InputError(f"There is no preset {name!r}. The presets are {', '.join(presets)}.")
    return read_yaml(presets[name]) if name else {}
