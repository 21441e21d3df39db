"""Settings of observer classes, detectability, absences and validation sets."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from sdmqc.settings.section import FilePath, Section, Words, listed

ObserverClass = Literal["novice", "intermediate", "expert"]
Month = Annotated[int, Field(ge=1, le=12)]
Share = Annotated[float, Field(ge=0, le=1)]


class Observers(Section):
    """How observers are classed, in each taxon group."""

    table: FilePath | None = None
    """A table of `observer`, with any of `aliases`, `permit`, `class` and `taxonGroup`."""
    intermediate_years: PositiveInt = 2
    """Years with records that make an intermediate observer."""
    intermediate_share: Share = 0.25
    """The share of the group's recorded species that an intermediate observer has found."""
    intermediate_species: PositiveInt = 50
    """This many species are enough, however large the group."""
    expert_years: PositiveInt = 4
    """Years with records that make an expert."""
    expert_share: Share = 0.5
    """The share of the group's recorded species that an expert has found."""
    expert_species: PositiveInt = 150
    """This many species are enough, however large the group."""
    min_class: ObserverClass | None = None
    """Records by observers of a lower class leave the model set. Those by unknown observers stay."""


class Absences(Section):
    """When a taxon that was not seen counts as absent."""

    confidence: float = Field(default=0.95, ge=0.5, le=0.999)
    """The chance of at least one detection, if the taxon were there, that confirms an absence."""
    max_probability_present: Share = 0.25
    """Estimated detectability confirms no absence while the chance that the taxon is there anyway is above this."""
    taxa: Words = Field(default_factory=list)
    """The taxa that the surveys look for. By default, those that each survey has recorded with each method."""
    zeros: Literal["stated", "implied"] | None = None
    """`stated`: only a written zero is a non-detection. `implied`: so is a taxon left off a visit's list.
    By default `stated` for a survey in which more than one row in twenty is a zero."""
    casual_methods: Words = ["ad hoc", "casual", "incidental", "opportunistic", "PO", "presence only"]  # noqa: RUF012
    """Rows with these methods are sightings, not visits, unless the source calls their list complete."""
    season_start_month: Month = 1
    """A season is the twelve months from the first day of this one."""
    site_m: PositiveFloat = 100
    """Visits without a `locationID` share a site if they share a grid cell of this side.
    Other records count for a site within this distance of it."""
    heterogeneity: float | None = Field(default=None, ge=0, le=2)
    """The standard deviation of the log detection rate between occupied sites; 0 is the plain occupancy model.
    By default it is estimated for each taxon group, which takes sites with three visits in a season."""
    tolerated_error: NonNegativeFloat = 0.5
    """A standard error of the log detection rate beyond this lowers the chance of detection. With 0, all of it does."""
    detectability: FilePath | None = None
    """Your own values: a table of `probability` or `visits`, by any of `taxon`, `group`, `method` and `class`."""
    target_species: Words | dict[str, Words] = Field(default_factory=list)
    """Species whose detection confirms the absence of taxa that are in the same detectability group or an easier one.
    Or, for each taxon, the species whose detection confirms its absence."""


class Validation(Section):
    """Which survey sites are set aside to test models."""

    hold_out: bool | None = None
    """Whether records in validation cells leave the model set. By default they do once a filter below is set."""
    min_visits: PositiveInt = 1
    """Keep sites that were visited on this many days within `months` of one season."""
    months: Annotated[list[Month], BeforeValidator(listed)] = Field(default_factory=list)
    """The months, 1 to 12, in which visits count; by default all."""
    cell_m: PositiveFloat | None = None
    """Merge the sites of each grid cell of this side. Without it, sites stay apart and hold out their model cell."""
    min_distance_m: NonNegativeFloat = 0
    """The least distance between two sites or cells."""
    effort: bool = True
    """Whether non-detections must be confirmed by effort. If false, only `absences.target_species` filters them."""
    added_sources: Words = Field(default_factory=list)
    """Surveys made to fill gaps. They join the last test set only, however few their visits."""
    declared_absences: FilePath | None = None
    """A table of `decimalLongitude`, `decimalLatitude` and optionally `taxon`: places known to be unsuitable."""
