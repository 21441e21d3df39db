"""Find a column however its header is written."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# "Latitude (WGS84)" is a latitude, but "Accuracy (km)" is not an accuracy in metres.
_ASIDE = re.compile(r"[(\[](?!(km|ft|feet|mi|miles)[)\]]).*[)\]]\s*$", re.IGNORECASE)
_NAMESPACE = re.compile(r"^(https?://\S+/|(dwc|dc|dcterms|gbif):)")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Only the letters and digits, without case or accents.

    >>> folded("Nom d'espèce (2)")
    'nomdespece2'
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def find_column(columns: Iterable[str], *spellings: str) -> str | None:
    """The column with the earliest of these spellings, ignoring case, spaces, punctuation and a note in brackets.

    >>> find_column(["Y", "Latitude (WGS84)"], "latitude", "y")
    'Latitude (WGS84)'
    """
    columns = list(columns)
    bare = {folded(_ASIDE.sub("", _NAMESPACE.sub("", column))): column for column in reversed(columns)}
    known = bare | {folded(column): column for column in reversed(columns)}
    found = (spelling if spelling in columns else known.get(folded(spelling)) for spelling in spellings)
    return next(filter(None, found), None)
