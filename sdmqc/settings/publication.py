"""Settings of what is published."""

from pydantic import PositiveFloat

from sdmqc.settings.section import Section


class Privacy(Section):
    """What may leave in `public/`."""

    credit_observers: bool = False
    """Publish observers' names instead of pseudonyms. Set it only with their consent."""
    publish_remarks: bool = False
    """Publish the remarks of ordinary records. They are free text, and often name people."""
    square_m: PositiveFloat = 10_000
    """The side of the square that sensitive and hidden records are blurred to."""


class Scheme(Section):
    """The recording scheme, as the report and the archive name it."""

    name: str = "Species records"
    """The title of the report and of the archive."""
    publisher: str | None = None
    """The organisation that the archive names as its creator."""
