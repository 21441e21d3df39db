"""Settings of the checks and the gate."""

from typing import Literal

from pydantic import Field

from sdmqc.settings.section import FilePaths, Section, Words

Effect = Literal["reject", "review", "exclude", "note"]
Stage = Literal["record", "evidence", "selection", "spacing"]
Threshold = bool | int | float | str


class TaxonRule(Section):
    """A check's effect and thresholds for some taxa."""

    taxa: Words
    """Taxa, genera or taxon groups."""
    effect: Effect | Literal["off", False] | None = None
    """Replaces the check's effect."""
    thresholds: dict[str, Threshold] = Field(default_factory=dict)
    """Replace the check's thresholds."""


class CheckSettings(Section):
    """Changes to a built-in check, or a whole check of your own."""

    effect: Effect | Literal["off", False] | None = None
    """`reject`, `review`, `exclude` (from the model set), `note` or `off`."""
    thresholds: dict[str, Threshold] = Field(default_factory=dict)
    """Limits that `when` and `reason` use by name. Text is SQL, so a limit can follow a column."""
    for_taxa: list[TaxonRule] = Field(default_factory=list)
    """Exceptions for some taxa; the first that fits applies."""
    stage: Stage | None = None
    """`record` (the default), `evidence`, `selection` or `spacing`."""
    requires: Words | None = None
    """Columns without which a record cannot be tested."""
    when: str | None = None
    """The SQL condition that flags a record."""
    reason: str | None = None
    """The flag's text, with SQL expressions in braces."""
    explanation: str | None = None
    """What the check flags, why that matters and what to do."""


class Gate(Section):
    """When a night is held instead of published."""

    suites: FilePaths = Field(default_factory=list)
    """Gate suites of your own, run beside the built-in one."""
