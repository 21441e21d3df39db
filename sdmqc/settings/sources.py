"""Settings that say how a source's files are read."""

from typing import Literal

from pydantic import Field

from sdmqc.settings.section import FilePaths, Section

Role = Literal["opportunistic", "benchmark", "survey"]


class Source(Section):
    """A named set of files that is delivered, and withdrawn from, as a whole."""

    paths: FilePaths = Field(default_factory=list)
    """Files or folders. With none, the source stays as stored."""
    role: Role = "opportunistic"
    """What the records are for."""
