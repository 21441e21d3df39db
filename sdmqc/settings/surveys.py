"""Settings of observer classes, detectability, absences and validation sets."""

from sdmqc.settings.section import Section


class Observers(Section):
    """How observers are classed."""


class Absences(Section):
    """When a taxon that was not seen counts as absent."""


class Validation(Section):
    """Which survey sites are set aside to test models."""
