"""Settings of what is published."""

from sdmqc.settings.section import Section


class Privacy(Section):
    """What may leave in `public/`."""


class Scheme(Section):
    """The recording scheme, as the report and the archive name it."""
