"""Settings of the environment, the annealing and the spacing."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from sdmqc.settings.section import Section, Words, listed

FeatureKinds = Annotated[tuple[Literal["linear", "quadratic", "product", "hinge"], ...], BeforeValidator(listed)]


class Layers(Section):
    """How the environment is read."""

    variables: Words = Field(default_factory=list)
    """The variables to use. By default every band, and every numeric column that is not an identifier."""
    categorical: Words = Field(default_factory=list)
    """Variables whose values are classes, such as land cover. A raster with a colour table needs no mention."""
    crs: str | None = None
    """The projection of files that state none, such as EPSG:27700. By default they must be in degrees."""
    background_points: int = Field(default=10_000, ge=100, le=1_000_000)
    """How many places stand for the study region in the models."""
    surroundings_m: PositiveFloat = 100_000
    """Without a `region`, the study region is everywhere within this distance of a square with an accepted record."""


class Annealing(Section):
    """Lin et al.'s selection against the benchmark."""

    min_benchmark_cells: PositiveInt = 16
    """A taxon is annealed if its benchmark records lie in at least this many cells. The paper asks for over 15."""
    surveys_as_benchmark: bool = True
    """Let presences on surveys serve as benchmark records, unless they lie in validation cells."""
    cooling_rate: float = Field(default=0.5, gt=0, lt=1)
    """Multiplies the temperature after each of 12 equal stages. The paper tries 0.3, 0.4 and 0.5."""
    steps: int = Field(default=100_000, ge=1, le=100_000_000)
    """Moves tried for each taxon."""
    stop_at: float | None = None
    """Stop once the objective, the mean of log(q × background size), is above this."""
    features: FeatureKinds = Field(default=("linear", "quadratic"), min_length=1)
    """Maxent's features: any of `linear`, `quadratic`, `product` and `hinge`."""
    penalty: PositiveFloat = 10
    """The weight of Maxent's squared coefficients. More gives broader niches."""


class Spacing(Section):
    """How far apart the records of the model set are."""

    min_distance_m: NonNegativeFloat | None = None
    """The least geodesic distance between two records of a taxon. By default the cell size."""
    one_per_cell: bool = True
    """Keep at most one record of a taxon in each model cell."""
