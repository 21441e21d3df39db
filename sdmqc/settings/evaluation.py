"""Settings of `sdmqc evaluate`."""

from sdmqc.settings.section import Section


class Evaluation(Section):
    """Which models are fitted and how they are tested."""
