"""Places that are not plain decimal degrees: degrees and minutes, and the national grids of Britain and Ireland."""

import re
import unicodedata
from typing import NamedTuple

_NUMBER = r"\d+(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"(?P<before>[NSEW+-])?\s*(?P<degrees>{_NUMBER})(?![\d.,])\s*(?:[°:D]|DEG)?"
    rf"\s*(?:(?P<minutes>{_NUMBER})(?![\d.,])\s*(?:[':]|(?P<lettered>M))?"
    rf"\s*(?:(?P<seconds>{_NUMBER})\s*(?:\"|''|(?(lettered)S))?)?)?\s*(?P<after>[NSEW])?"
)
_PLAIN_MARKS = str.maketrans("−–º˚′’´″”", "--°°'''\"\"")
# A bare O is east in German and west in French.
_COMPASS = {"N": "NORTH|NORD|NORTE", "S": "SOUTH|SUD|SUR|SUL", "E": "EAST|EST|ESTE|LESTE|OST", "W": "WEST|OUEST|OESTE"}
_GRID_REFERENCE = re.compile(r"([A-HJ-Z]{1,2})(?:((?:\d\d){0,5})|(\d\d)(?:([A-NP-Z])|([NS][EW])))")
_SQUARE_LETTERS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_TETRAD_LETTERS = "ABCDEFGHIJKLMNPQRSTUVWXYZ"
_CHANNEL_ISLANDS = {"WA": 5_500_000, "WV": 5_400_000}


class Angle(NamedTuple):
    degrees: float | None = None
    decimals: int | None = None


class Square(NamedTuple):
    """The centre and the side of a grid square, in its own projection."""

    x: float | None = None
    y: float | None = None
    side_m: float | None = None
    crs: str | None = None


def read_angle(text: str, hemispheres: str) -> Angle:
    """A latitude (`hemispheres` is "NS") or a longitude ("EW"), with the decimals written if it has no minutes.

    >>> read_angle("51°30'36\\"S", "NS"), read_angle("W 0,250", "EW")
    (Angle(degrees=-51.51, decimals=None), Angle(degrees=-0.25, decimals=3))
    """
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS)).upper().lstrip("'")
    for letter, names in _COMPASS.items() if text[-2:].isalpha() else ():
        text = re.sub(f"(?<![A-Z])({names})$", letter, text)
    # Spreadsheets can show a negative number as (1.5) or as 1.5-.
    text = re.sub(r"^\(([\d.,]+)\)$|^([\d.,]+)-$", r"-\1\2", text)
    if re.fullmatch(r"\d{1,3}( \d{3})+([.,]\d+)?", text):
        return Angle(float("".join(text.split()).replace(",", ".")))
    match = _ANGLE.fullmatch(text) if len(text) < 50 else None
    if not match:
        return Angle()
    written = [part.replace(",", ".") for part in match.group("degrees", "minutes", "seconds") if part]
    signs = set(match.group("before", "after")) - {None}
    north_or_east, south_or_west = {"+", hemispheres[0]}, {"-", hemispheres[1]}
    sexagesimal = all(float(part) < 60 for part in written[1:]) and "." not in "".join(written[:-1])
    if not sexagesimal or not (signs <= north_or_east or signs <= south_or_west):
        return Angle()
    degrees = sum(float(part) / 60**place for place, part in enumerate(written))
    decimals = len(written[0].partition(".")[2]) if len(written) == 1 else None
    return Angle(round(degrees if signs <= north_or_east else -degrees, 10), decimals)


def read_grid_reference(text: str) -> Square:
    """A British, Irish or Channel Islands reference, from 100 km to 1 m, with tetrads and quadrants.

    >>> read_grid_reference("SD 63 70")
    Square(x=363500.0, y=470500.0, side_m=1000.0, crs='EPSG:27700')
    """
    match = _GRID_REFERENCE.fullmatch("".join(text.upper().split()))
    # Letters alone are more often a word, such as NA or NO, than a square of 100 km.
    if not match or not (digits := match[2] or match[3]) or not (corner := _corner(match[1])):
        return Square()
    x, y, crs = corner
    half = len(digits) // 2
    side = 10.0 ** (5 - half)
    x, y = x + int(digits[:half]) * side, y + int(digits[half:]) * side
    if tetrad := match[4]:
        side, (east, north) = 2000, divmod(_TETRAD_LETTERS.index(tetrad), 5)
        x, y = x + east * side, y + north * side
    if quadrant := match[5]:
        side = 5000
        x, y = x + ("E" in quadrant) * side, y + ("N" in quadrant) * side
    return Square(x + side / 2, y + side / 2, side, crs)


def _corner(letters: str) -> tuple[float, float, str] | None:
    """The south-west corner of a lettered square. Letters run in rows of five from the north-west."""
    if letters in _CHANNEL_ISLANDS:
        return 500_000, _CHANNEL_ISLANDS[letters], "EPSG:23030"
    row, column = divmod(_SQUARE_LETTERS.index(letters[-1]), 5)
    x, y = column * 100_000, (4 - row) * 100_000
    if len(letters) == 1:
        return x, y, "EPSG:29903"
    row, column = divmod(_SQUARE_LETTERS.index(letters[0]), 5)
    return (x + (column - 2) * 500_000, y + (3 - row) * 500_000, "EPSG:27700") if letters[0] in "HNOST" else None
