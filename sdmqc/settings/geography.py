"""Settings of the geographic checks."""

from sdmqc.settings.section import Section


class Geography(Section):
    """What the geographic checks compare a place with."""
