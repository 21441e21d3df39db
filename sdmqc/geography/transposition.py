"""Swapped axes and lost signs: which change would bring a stray place home."""

from typing import NamedTuple

import numpy as np
import shapely

from sdmqc.geography.proximity import Area, Indices, Points, along_ground_m

MAP_ERROR_M = 5000
MIN_BULK = 3


class Slip(NamedTuple):
    remedy: str
    swap: bool
    east: int
    north: int


# The signs apply after the swap. Simpler slips come first.
SLIPS = [
    Slip("Changing the sign of the longitude", False, -1, 1),
    Slip("Changing the sign of the latitude", False, 1, -1),
    Slip("Swapping latitude and longitude", True, 1, 1),
    Slip("Changing both signs", False, -1, -1),
    Slip("Swapping the axes and changing one sign", True, -1, 1),
    Slip("Swapping the axes and changing one sign", True, 1, -1),
    Slip("Swapping the axes and changing both signs", True, -1, -1),
]


def likely_slip(strays: Points, home: Area) -> Indices:
    """For each stray the index of the first slip that explains it, or -1."""
    found = np.full(len(strays), -1)
    for index, slip in enumerate(SLIPS):
        x, y = (strays.latitude, strays.longitude) if slip.swap else (strays.longitude, strays.latitude)
        moved = Points(slip.east * x, slip.north * y)
        tried = np.flatnonzero(moved.on_earth() & (found < 0))
        tried = tried[np.argsort(moved.latitude[tried])]
        found[tried[home.distance_m(moved[tried], MAP_ERROR_M) <= MAP_ERROR_M]] = index
    return found


def bulk_of(points: Points) -> Area | None:
    """The surroundings of the records, without those far from the rest. A world-wide scheme leaves none out."""
    if len(points) < MIN_BULK:
        return None
    sample = points[:: len(points) // 20_000 + 1]
    places = sample.in_space()
    centre = places[np.argmin(np.linalg.norm(places - np.median(places, axis=0), axis=1))]
    distance_m = along_ground_m(places - centre)
    core = sample[distance_m <= 3 * np.quantile(distance_m, 0.7, method="lower") + 100_000]
    east, north = np.unique(np.rint([core.longitude, core.latitude]), axis=1)
    return Area(shapely.box(east - 1, north - 1, east + 1, north + 1))
