"""The checks that a run uses: those in `checks/`, as changed or added to by the settings."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, get_args

from pydantic import Field, field_validator

from sdmqc.bundled import CHECKS
from sdmqc.errors import InputError, did_you_mean
from sdmqc.settings.judging import CheckSettings, Stage, Switch, TaxonRule, Threshold
from sdmqc.settings.loading import merged, parsed, read_yaml
from sdmqc.settings.section import Section, Words

QUOTED_OR_WORD = re.compile(r"""'[^']*'|"[^"]*"|\w+""")
IN_BRACES = re.compile(r"\{([^{}]+)\}")


class Check(Section):
    name: str = Field(pattern=r"^\w+$")
    family: str
    stage: Stage = "record"
    effect: Switch = "review"
    requires: Words = Field(default_factory=list)
    thresholds: dict[str, Threshold] = Field(default_factory=dict)
    for_taxa: list[TaxonRule] = Field(default_factory=list)
    when: str
    reason: str
    explanation: str = ""
    bdq: Words = Field(default_factory=list)

    @field_validator("explanation", "reason")
    @classmethod
    def _on_one_line(cls, text: str) -> str:
        return " ".join(text.split())

    @property
    def is_off(self) -> bool:
        return self.effect == "off" and not any(rule.effect not in (None, "off") for rule in self.for_taxa)

    def mentions(self, column: str) -> bool:
        return column.lower() in self._words or f'"{column.lower()}"' in self._words

    @cached_property
    def _words(self) -> set[str]:
        limits = [*self.thresholds.values(), *(limit for rule in self.for_taxa for limit in rule.thresholds.values())]
        sql = " ".join([self.when, *IN_BRACES.findall(self.reason), *map(str, limits)]).lower()
        return {*map(str.lower, self.requires), *QUOTED_OR_WORD.findall(sql)}


def load_checks(settings: Mapping[str, CheckSettings]) -> list[Check]:
    """In the order of their stages."""
    declared = dict(_built_in())
    for name, changes in settings.items():
        if name not in declared and not changes.when:
            hint = did_you_mean(name, declared) or " `sdmqc checks` lists them."
            raise InputError(f"Settings, checks: there is no check {name!r}.{hint} A check of your own needs `when`.")
        own = {"family": "your own", "reason": f"The record meets the condition of {name}."}
        _refuse_unknown_thresholds(name, declared.get(name), changes)
        declared[name] = merged(declared.get(name, own), changes.model_dump(exclude_none=True))
    checks = [parsed(Check, {"name": name} | fields, f"Check {name}") for name, fields in declared.items()]
    return sorted(checks, key=lambda check: get_args(Stage).index(check.stage))


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    declared: dict[str, dict[str, Any]] = {}
    for path in sorted(CHECKS.glob("*.yaml")):
        for name, fields in read_yaml(path).items():
            if name in declared:
                raise InputError(f"The check {name} is in both {declared[name]['family']}.yaml and {path.name}.")
            declared[name] = {"family": path.stem} | fields
    return declared


def _refuse_unknown_thresholds(name: str, built_in: dict[str, Any] | None, changes: CheckSettings) -> None:
    known = (built_in or {}).get("thresholds", {}) | (changes.thresholds if changes.when else {})
    for threshold in set(changes.thresholds).union(*(rule.thresholds for rule in changes.for_taxa)) - known.keys():
        hint = did_you_mean(threshold, known) or f" It has {', '.join(known) or 'none'}."
        raise InputError(f"Settings, checks.{name}: there is no threshold {threshold!r}.{hint}")
