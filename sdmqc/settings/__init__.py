"""Every setting, typed, with its default."""

from datetime import date
from pathlib import Path
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PositiveFloat, PositiveInt, model_validator

from sdmqc.settings.evaluation import Evaluation
from sdmqc.settings.geography import Geography
from sdmqc.settings.judging import CheckSettings, Gate
from sdmqc.settings.plausibility import Plausibility
from sdmqc.settings.posts import Posts
from sdmqc.settings.publication import Privacy, Scheme
from sdmqc.settings.section import FilePath, FilePaths, Section
from sdmqc.settings.selection import Annealing, Layers, Spacing
from sdmqc.settings.sources import Role, Source
from sdmqc.settings.surveys import Absences, Observers, Validation


class Period(Section):
    """The years of the atlas. Other years stay out of the model set and the coverage map."""

    first_year: int = Field(default=date.min.year, ge=date.min.year, le=date.max.year)
    """The first year that counts."""
    last_year: int = Field(default=date.max.year, ge=date.min.year, le=date.max.year)
    """The last year that counts."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.first_year > self.last_year:
            raise ValueError(f"first_year {self.first_year} is after last_year {self.last_year}.")
        return self


class Grid(Section):
    """The one grid behind atlas squares, blurred places and model cells."""

    crs: str | None = None
    """A projection in metres, fixed at the first run. By default an equal-area one centred on the records."""
    origin: tuple[float, float] = (0, 0)
    """A corner of the squares, in that projection; fixed at the first run."""
    square_m: PositiveFloat = 10_000
    """The side of an atlas square."""
    cell_m: PositiveFloat | None = None
    """The side of a model cell. By default the environment's cell size, or 1 km where there is none."""


class Compute(Section):
    """What a run may use. No result depends on these."""

    workers: PositiveInt | None = None
    """Local cores; by default all."""
    memory_gb: PositiveFloat = 4
    """DuckDB's share of memory. Past it, tables spill to disk; a stage that cannot gets twice as much."""
    dask_address: str | None = None
    """A Dask scheduler that takes the work for each taxon and each replicate."""


class Settings(Section):
    """The top level of `sdmqc.yaml`."""

    records: FilePaths = Field(default_factory=list)
    """Files or folders of the source named `records`."""
    benchmark: FilePaths = Field(default_factory=list)
    """Trusted records: the source named `benchmark`."""
    surveys: FilePaths = Field(default_factory=list)
    """Protocol visits: the source named `surveys`."""
    benchmark_where: Annotated[str | None, BeforeValidator(lambda sql: "false" if sql is False else sql)] = None
    """An SQL condition that marks trusted records among the others. It is remembered; `false` clears it."""
    environment: FilePaths = Field(default_factory=list)
    """Rasters, a folder of them, a polygon layer or a table of points."""
    checklist: FilePath | None = None
    """The scheme's taxa, with synonyms, common names and settings for each."""
    region: FilePath | None = None
    """A polygon layer of the study region. By default the surroundings of the records."""
    out: FilePath = Field(default=Path("sdmqc-out"), validate_default=True)
    """The output folder."""
    preset: str | None = None
    """`lin2017` or `matutini2021`: a paper's values, which your own settings outrank."""
    append: bool = False
    """Add and update records, but withdraw none."""
    dry_run: bool = False
    """Show what would change, and store nothing."""
    force: bool = False
    """Publish even if the gate holds the run."""
    prefect: bool = False
    """Run the stages as a Prefect flow."""
    seed: int = Field(default=0, ge=0)
    """Seeds every random draw."""

    sources: dict[str, Source] = Field(default_factory=dict)
    checks: dict[str, CheckSettings] = Field(default_factory=dict)
    scheme: Scheme = Scheme()
    period: Period = Period()
    grid: Grid = Grid()
    geography: Geography = Geography()
    layers: Layers = Layers()
    observers: Observers = Observers()
    absences: Absences = Absences()
    validation: Validation = Validation()
    annealing: Annealing = Annealing()
    plausibility: Plausibility = Plausibility()
    spacing: Spacing = Spacing()
    gate: Gate = Gate()
    privacy: Privacy = Privacy()
    evaluation: Evaluation = Evaluation()
    posts: Posts = Posts()
    compute: Compute = Compute()

    def all_sources(self) -> dict[str, Source]:
        """`sources`, with the three shorthands `records`, `benchmark` and `surveys` filled in."""
        sources = dict(self.sources)
        shorthands: dict[str, Role] = {"records": "opportunistic", "benchmark": "benchmark", "surveys": "survey"}
        for name, role in shorthands.items():
            if getattr(self, name) or name in sources:
                source = sources.get(name, Source())
                role = role if source.role == "opportunistic" else source.role
                sources[name] = source.model_copy(update={"paths": getattr(self, name) or source.paths, "role": role})
        return sources

    def delivered_paths(self) -> list[Path]:
        return [path for source in self.all_sources().values() for path in source.paths]
