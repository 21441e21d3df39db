"""Settings of `sdmqc extract`."""

from sdmqc.settings.section import Section


class Posts(Section):
    """How free-text posts become records."""
