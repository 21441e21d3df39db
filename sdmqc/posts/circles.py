"""A place as a point and a radius (the point-radius method of Darwin Core), and those written as coordinates."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import regex
from pyproj import Geod

from sdmqc.science.sphere import DEGREE_M, in_space

# A phone's fix is no better than this, however many decimals it prints.
_GPS_ERROR_M = 30
_EARTH = Geod(ellps="WGS84")
_ANGLE = r"""(?P<{0}d>\d{{1,3}}(?:[.,]\d+)?) (?:\s?[°o˚]
    (?:\s?(?P<{0}m>\d\d?(?:[.,]\d+)?)\s?['′’] (?:\s?(?P<{0}s>\d\d?(?:[.,]\d+)?)\s?(?:["”]|['′’]{{2}}))?)?)?"""
_Y, _X = _ANGLE.format("y"), _ANGLE.format("x")
_PAIR = regex.compile(
    rf"""(?<![\w.,/$£€])(?=[-−+\dNSlL])(?:
        {_Y}\s?(?P<y>[NS]) [\s,;/]* {_X}\s?(?P<x>[EWO])(?!\w)
      | (?P<y>[NS])\s?{_Y} [\s,;/]* (?P<x>[EWO])\s?{_X}
      | (?i:lat\w*\W{{0,3}}?)? (?P<y>[-−+]?)(?P<yd>\d\d?[.,]\d{{3,}})°? [\s,;/]+
        (?i:(?:lon\w*|lng)\W{{0,3}}?)? (?P<x>[-−+]?)(?P<xd>\d{{1,3}}[.,]\d{{3,}})°?
      | (?i:lat\w*\W{{0,3}}?) (?P<y>[-−+]?){_Y} [\s,;/]+ (?i:(?:lon\w*|lng)\W{{0,3}}?) (?P<x>[-−+]?){_X}
    )""",
    regex.VERBOSE,
)


class Circle(NamedTuple):
    longitude: float
    latitude: float
    radius_m: float = 0


def apart_m(one: Circle, other: Circle) -> float:
    return _EARTH.inv(*one[:2], *other[:2])[2]


def covering(circles: Sequence[Circle]) -> Circle:
    """A circle that holds them all, around the middle of their extent.

    >>> [round(value) for value in covering([Circle(179, 0, 1000), Circle(-179, 0, 1000)])]
    [180, 0, 112319]
    """
    if len(circles) == 1:
        return circles[0]
    points = in_space(*np.array(circles).T[:2])
    x, y, z = points.min(axis=0) + points.max(axis=0)
    latitude = np.arctan2(z, np.hypot(x, y) * (1 - _EARTH.es))
    centre = Circle(*np.degrees([np.arctan2(y, x), latitude]).round(5).tolist())
    return centre._replace(radius_m=max(apart_m(centre, circle) + circle.radius_m for circle in circles))


def coordinates_in(plain: str) -> Iterator[tuple[tuple[int, int], Circle]]:
    """Latitude then longitude, with the characters they take up. The radius follows the last digit written.

    >>> [circle for _, circle in coordinates_in("at 52°30'N 1°15'W, f/5.6, 1/250")]
    [Circle(longitude=-1.25, latitude=52.5, radius_m=1853)]
    """
    for match in _PAIR.finditer(plain):
        (latitude, y_step), (longitude, x_step) = _angle(match, "y"), _angle(match, "x")
        step = min(x_step, y_step)
        in_thousands = regex.fullmatch(r"\d+,\d{3}", match["yd"])
        if not in_thousands and abs(latitude) <= 90 and abs(longitude) <= 180 and (step < 1 or "°" in match[0]):
            yield match.span(), Circle(longitude, latitude, max(round(step * DEGREE_M), _GPS_ERROR_M))


def _angle(match: regex.Match, axis: str) -> tuple[float, float]:
    parts = [match[axis + unit].replace(",", ".") for unit in "dms" if match[axis + unit]]
    if any(float(part) >= 60 for part in parts[1:]):
        return np.inf, 1
    degrees = round(sum(float(part) / 60**place for place, part in enumerate(parts)), 7)
    step = 10 ** -len(parts[-1].partition(".")[2]) / 60 ** (len(parts) - 1)
    return -degrees if match[axis] in ("S", "W", "O", "-", "−") else degrees, step
