"""Find a column however its header is written."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# "Latitude (WGS84)" is a latitude, but "Accuracy (km)" is not an accuracy in metres.
_ASIDE = re.compile(r"[(\[](?!(km|ft|feet|mi|miles)[)\]]).*[)\]]\s*$", re.IGNORECASE)
# Latin accents and punctuation. The marks of other scripts tell words apart.
_NOT_SPELLING = re.compile(r"[\x00-/:-@\[-`{-\xbf\u02b9-\u036f\u2000-\u206f\u3000-\u3002\ufeff]")
_NAMESPACE = re.compile(r"^(https?://\S+/|(dwc|dc|dcterms|gbif):)")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORDS_FOR = {
    "latitude": {"lat", "latitude", "latitud"},
    "longitude": {"lon", "long", "lng", "longitude", "longitud"},
    "date": {"date", "datetime", "fecha"},
}
# A secret place, a Latin name, the far end of a walk, or a day on which the record was handled.
_ANOTHER_SENSE = re.compile(
    r"priv|true|exact|nam|nom|naam|\b(end|fin|to|stop)\b|type|precis|accura|julian|birth|embargo"
    r"|ident|\bdet|ent(er|ry)|input|saisie|creat|add|modif|edit|updat|load|port\b|ported|submi|verif|valid|georef|publi"
)


def folded(text: str) -> str:
    """Only the letters and digits, without case or accents.

    >>> folded("Nom d'espèce (2)")
    'nomdespece2'
    """
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKD", text).casefold())


def find_column(columns: Iterable[str], *spellings: str) -> str | None:
    """The column with the earliest of these spellings, ignoring case, spaces, punctuation and a note in brackets.

    >>> find_column(["Y", "Latitude (WGS84)"], "latitude", "y")
    'Latitude (WGS84)'
    """
    columns = tuple(columns)
    known = _by_spelling(columns)
    found = (spelling if spelling in columns else known.get(folded(spelling)) for spelling in spellings)
    return next(filter(None, found), None)


def guess_column(columns: Iterable[str], subject: str) -> str | None:
    """The only column whose header speaks of a latitude, a longitude or a date.

    >>> guess_column(["SightDate", "Date entered"], "date"), guess_column(["Lat_deg", "Lat_min"], "latitude")
    ('SightDate', None)
    """
    words = {column: [word.lower() for word in _WORD.findall(column)] for column in columns}
    found = [c for c, own in words.items() if _WORDS_FOR[subject] & {*own} and not _ANOTHER_SENSE.search(" ".join(own))]
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=64)
def _by_spelling(columns: tuple[str, ...]) -> dict[str, str]:
    bare = {folded(_ASIDE.sub("", _NAMESPACE.sub("", column))): column for column in reversed(columns)}
    return bare | {folded(column): column for column in reversed(columns)}
