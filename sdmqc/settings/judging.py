"""Settings of the checks and the gate."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from sdmqc.settings.section import FilePaths, Section, Words

Effect = Literal["reject", "review", "exclude", "note"]
# YAML reads a bare `off` as false.
Switch = Annotated[Literal[Effect, "off"], BeforeValidator(lambda effect: "off" if effect is False else effect)]
Stage = Literal["record", "evidence", "selection", "spacing"]
Threshold = bool | int | float | str


class TaxonRule(Section):
    """A check's effect and thresholds for some taxa."""

    taxa: Words
    """Taxa, genera or taxon groups."""
    effect: Switch | None = None
    """Replaces the check's effect."""
    thresholds: dict[str, Threshold] = Field(default_factory=dict)
    """Replace the check's thresholds."""


class CheckSettings(Section):
    """Changes to a built-in check, or a whole check of your own."""

    effect: Switch | None = None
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
    """Great Expectations suites of your own, as YAML or JSON, run beside the built-in one."""
    tolerated_records: int = Field(default=20, ge=0)
    """A loss, a change of keys or a surge of flags that touches no more records than this holds nothing."""
    max_lost_fraction: float = Field(default=0.02, ge=0, le=1)
    """The share of a source's records that may be withdrawn in one night."""
    max_rekeyed_fraction: float = Field(default=0.25, ge=0, le=1)
    """The share of a source's records that may come back under new keys."""
    max_edited_fraction: float = Field(default=0.5, ge=0, le=1)
    """The share of a source's records whose taxon, place or date may change in one night."""
    max_quarantined_fraction: float = Field(default=0.05, ge=0, le=1)
    """The share of a delivery's rows that may be unreadable."""
    max_flagged_fraction: float = Field(default=0.5, ge=0, le=1)
    """The share of the records that a check may flag, if it flagged under half as many the night before."""
