"""Settings of the plausibility score and of prediction."""

from sdmqc.settings.section import Section


class Plausibility(Section):
    """How the evidence on a record is weighed."""
