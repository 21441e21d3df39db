"""Settings of the environment, the annealing and the spacing."""

from sdmqc.settings.section import Section


class Layers(Section):
    """How the environment is read."""


class Annealing(Section):
    """Lin et al.'s selection against the benchmark."""


class Spacing(Section):
    """How far apart the records of the model set are."""
