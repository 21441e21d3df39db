"""Settings of `sdmqc evaluate`."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from sdmqc.settings.section import FilePath, Section, Words, listed

Protocol = Literal["lin2017", "matutini2021"]
Model = Literal["glm", "gam", "maxent", "svm", "forest"]
Share = Annotated[float, Field(gt=0, lt=1)]


class Evaluation(Section):
    """Which models are fitted and how they are tested."""

    protocols: Annotated[list[Protocol], BeforeValidator(listed)] = Field(default=["lin2017", "matutini2021"])
    """The papers' protocols to run. The common test, from which the conclusions come, always runs."""
    taxa: Words = Field(default_factory=list)
    """The taxa to evaluate. By default the best recorded, up to `max_taxa`."""
    max_taxa: PositiveInt = 25
    """How many taxa are evaluated when none is named."""
    min_presence_cells: int = Field(default=15, ge=5)
    """A taxon or a training set with fewer occupied cells is skipped."""
    max_presence_cells: int = Field(default=2000, ge=50)
    """A larger training set is sampled down to this, afresh for each draw of pseudo-absences."""
    replicates: int = Field(default=10, ge=1, le=10_000)
    """Random splits of each training set: 1,000 in Lin et al., 500 in Matutini et al. The common test takes up to 5."""
    pseudo_absence_draws: int = Field(default=10, ge=1, le=100)
    """Draws of pseudo-absences, which the replicates take in turn. Models of all the records get one fit for each."""
    bootstraps: int = Field(default=200, ge=20, le=2000)
    """Resamples of a test set, for the 95% intervals."""
    models: Annotated[list[Model], BeforeValidator(listed)] = Field(default_factory=list)
    """Any of `glm`, `gam`, `maxent`, `svm`, `forest`. By default each paper's own, and all five on the common test."""
    screen_collinearity: bool = True
    """Drop variables until `max_correlation` and `max_vif` hold."""
    max_correlation: Share = 0.6
    """The limit on Pearson's r between two variables."""
    max_vif: float = Field(default=6, gt=1)
    """The limit on a variable's variance inflation factor."""
    pca_axes: PositiveInt | None = None
    """Replace `pca_variables` by this many principal components. By default there is no PCA."""
    pca_variables: Words = Field(default_factory=list)
    """The variables that enter the PCA; by default all continuous ones."""
    cooling_rates: Annotated[list[Share], BeforeValidator(listed)] = Field(default=[0.3, 0.4, 0.5])
    """The rates at which Lin et al.'s selection is repeated, for their table 1."""
    test_set: str | None = None
    """The survey set that serves as the common test. By default the most filtered one that is large enough."""
    min_test_presences: int = Field(default=10, ge=2)
    """A test set needs this many presences, and as many absences."""
    accessibility: FilePath | None = None
    """A layer that is higher where people can get to. Pseudo-absences `s3` follow the product of the layers given."""
    attractiveness: FilePath | None = None
    """A layer that is higher where people like to go."""
    effort: FilePath | None = None
    """A layer that is higher where recorders are active. With no layer, `s3` follows the taxon group's records."""
