"""Settings of the geographic checks."""

from pydantic import Field, PositiveFloat

from sdmqc.settings.section import FilePaths, Section


class Geography(Section):
    """What the geographic checks compare a place with."""

    gazetteer: FilePaths = Field(default_factory=list)
    """Zoos, gardens, museums and other places whose records need a look: tables with `name`, `latitude`, `longitude`
    and optionally `radius_m`, or layers of points or polygons."""
    gazetteer_radius_m: PositiveFloat = 100
    """How far a point of the gazetteer reaches, unless it has a `radius_m`."""
    marine_share: float = Field(default=0.2, ge=0, le=1)
    """A taxon without a `marine` entry on the checklist goes to sea if this share of its other places is at sea."""
