"""Settings of `sdmqc extract`."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PositiveFloat

from sdmqc.settings.section import FilePath, Section, listed
from sdmqc.settings.sources import Text


class Posts(Section):
    """How free-text posts become records."""

    gazetteer: FilePath | None = None
    """Your place names: a table with a name, latitude and longitude, or a GIS layer. By default GeoNames towns."""
    countries: Annotated[list[Text], BeforeValidator(listed)] = Field(default_factory=list)
    """Codes or names of the countries whose places are looked for. By default all; `region` also narrows the towns."""
    place_radius_m: PositiveFloat = 5_000
    """The radius of a place in your gazetteer that has no size of its own."""
    max_spread_m: PositiveFloat = 100_000
    """Candidate places this close to their centre give one wide circle. Farther apart, they give no coordinates."""
    day_first: bool | None = None
    """Whether 03/04/2024 is 3 April. If unset, such a date in a text becomes the span between its two readings."""
    assume_posting_day: bool = False
    """Date a post that mentions no time by its day of posting. Only for groups that post on the day they see."""
