"""The taxa that a user names in settings and tables."""

from collections.abc import Iterable

from sdmqc.errors import did_you_mean
from sdmqc.ingest.headers import folded
from sdmqc.ingest.interpreting.names import read_name
from sdmqc.night import Night

# A later row wins, so a taxon's own name outranks another's synonym. A name that fits two taxa means neither.
SPELLINGS = """
SELECT name, min(taxon) FROM (
    SELECT DISTINCT taxon, unnest([taxon, scientificName, vernacularName]) AS name FROM records
) WHERE name IS NOT NULL AND taxon IS NOT NULL
GROUP BY name HAVING min(taxon) = max(taxon) ORDER BY name = min(taxon), name"""


def as_used(night: Night, names: Iterable[str | None], setting: str) -> dict[str | None, str]:
    """The taxon for each name, which may be written as in the records, with an author, or as a common name."""
    given = sorted(set(filter(None, names)))
    if not given:
        return {}
    spellings = {folded(name): taxon for name, taxon in night.db.sql(SPELLINGS).fetchall()}
    recorded = "SELECT DISTINCT taxon FROM survey_rows WHERE taxon IS NOT NULL ORDER BY taxon"
    surveyed = [taxon for (taxon,) in night.db.sql(recorded).fetchall()]
    taxa: dict[str | None, str] = {}
    for name in given:
        bare = parsed.taxon if (parsed := read_name(name)) else name
        taxa[name] = spellings.get(folded(name)) or spellings.get(folded(bare), bare)
        if taxa[name] not in surveyed:
            night.note(f"{setting}: no survey has recorded {name!r}.{did_you_mean(name, surveyed)}")
    return taxa
