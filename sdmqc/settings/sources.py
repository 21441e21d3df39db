"""Settings that say how a source's files are read."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from sdmqc.errors import did_you_mean
from sdmqc.settings.section import FilePaths, Section, Words, listed

Role = Literal["opportunistic", "benchmark", "survey"]

# What a column can mean: Darwin Core's terms, and a few that it lacks.
TERMS = (
    *("occurrenceID", "scientificName", "acceptedNameUsage", "verbatimScientificName", "vernacularName"),
    *("taxonRank", "taxonGroup", "family", "order", "class"),
    *("identificationQualifier", "identificationVerificationStatus"),
    *("decimalLatitude", "decimalLongitude", "geodeticDatum", "gridReference", "footprintWKT"),
    *("coordinateUncertaintyInMeters", "countryCode", "locality", "hidden"),
    *("eventDate", "endDate", "year", "month", "day", "recordedBy", "recordedByID"),
    *("occurrenceStatus", "individualCount", "basisOfRecord", "captive"),
    *("license", "rightsHolder", "link", "occurrenceRemarks", "dataset"),
    *("eventID", "parentEventID", "locationID", "samplingProtocol", "sampleSizeValue", "sampleSizeUnit"),
    "complete_list",
)


def _known_term(term: str) -> str:
    if term not in TERMS:
        hint = did_you_mean(term, TERMS) or f" The terms are {', '.join(TERMS)}."
        raise ValueError(f"there is no term {term!r}.{hint}")
    return term


def _as_typed(value: Any) -> Any:
    """Undo YAML's reading of `no`, `2021-05-01` and an empty value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, dict | list) else "" if value is None else str(value)


Term = Annotated[str, AfterValidator(_known_term)]
Text = Annotated[str, BeforeValidator(_as_typed)]


class Source(Section):
    """A named set of files that is delivered, and withdrawn from, as a whole."""

    paths: FilePaths = Field(default_factory=list)
    """Files or folders. With none, the source stays as stored."""
    role: Role = "opportunistic"
    """What the records are for."""
    sheet: str | None = None
    """The worksheet of a workbook. By default the largest visible one, and others with the same columns."""
    encoding: str | None = None
    """The text encoding, such as `big5`. By default UTF-8, UTF-16 or Windows-1252, whichever fits."""
    columns: dict[Term, Text] = Field(default_factory=dict)
    """The column that holds each term, such as `scientificName: Art`. An empty value leaves the term unread."""
    constants: dict[Term, Text] = Field(default_factory=dict)
    """A value for every row that has none, such as `scientificName: Lutra lutra`."""
    values: dict[Term, dict[Text, Text]] = Field(default_factory=dict)
    """For a term, what its values stand for, such as `occurrenceStatus: {seen: present}`. Letter case is ignored."""
    where: str | None = None
    """An SQL condition on the source's own columns. Other rows are counted, but not stored."""
    crs: str | None = None
    """The projection or datum of the coordinates, such as `EPSG:2154`. The easting goes in `decimalLongitude`."""
    day_first: bool | None = None
    """Whether 03/04/2021 is 3 April. By default the column's other dates decide."""
    observer_separator: str | None = Field(default=None, min_length=1)
    """What stands between the members of a team. By default `|`, `;`, `、`, `&` or `and`, but never a comma."""
    placeholder_uncertainties_m: Annotated[tuple[float, ...], BeforeValidator(listed)] = (301, 999, 3036, 9999)
    """Uncertainties that software fills in when none is known. They are read as unknown, as 0 is."""
    taxon_columns: Words = Field(default_factory=list)
    """In a wide table, the columns that each hold one taxon's detections or counts. By default found for surveys."""
    posts: bool = False
    """The files are free-text posts, from which records are extracted."""

    @field_validator("crs")
    @classmethod
    def _known_to_proj(cls, crs: str | None) -> str | None:
        if crs is None:
            return None
        from pyproj import CRS
        from pyproj.exceptions import CRSError

        crs = f"EPSG:{crs}" if crs.isdecimal() else crs
        try:
            system = CRS.from_user_input(crs)
        except CRSError:
            system = None
        if not system or not (system.is_projected or system.is_geographic):
            raise ValueError(f"{crs!r} is not a known projection. Give its code, such as EPSG:2154.")
        return crs
