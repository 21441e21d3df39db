"""Find data sets whose places are the centres of a grid's squares."""

import numpy as np

from sdmqc.geography.proximity import Points
from sdmqc.science.sphere import DEGREE_M, Floats, kd_tree

MIN_PLACES = 30
MIN_SHARE = 0.5
WINDOW = 200
SLACK = 0.03


def lattice_m(points: Points) -> Floats:
    """For each point of a data set, the side of the grid it lies on, in metres or in degrees; 0 if there is none.

    Places are gridded if half of them are equally far from their nearest neighbour, and not all along one line.
    """
    places, place_of = points.distinct()
    window = _window(places)
    for plane in (Points.in_space, _in_degrees):
        if _side_m(plane(window)) and (side_m := _side_m(spread := plane(places))):
            nearest_m = kd_tree(spread).query(spread, k=2)[0][:, 1]
            return np.where(nearest_m[place_of] >= side_m * (1 - SLACK), side_m, 0)
    return np.zeros(len(points))


def _window(places: Points) -> Points:
    """Neighbouring places from the middle, which clear most data sets at once. A random sample would have gaps."""
    if len(places) <= WINDOW:
        return places
    middle = places[len(places) // 2]
    apart = np.maximum(np.abs(places.longitude - middle.longitude), np.abs(places.latitude - middle.latitude))
    return places[apart <= np.partition(apart, WINDOW)[WINDOW]]


def _in_degrees(points: Points) -> Floats:
    return np.column_stack([points.longitude, points.latitude]) * DEGREE_M


def _side_m(places: Floats) -> float:
    if len(places) < MIN_PLACES:
        return 0
    distance_m, neighbour = kd_tree(places).query(places, k=4)
    side_m = float(np.quantile(distance_m[:, 1], MIN_SHARE / 2, method="nearest"))
    regular = np.abs(distance_m[:, 1] - side_m) <= SLACK * side_m
    if regular.mean() < MIN_SHARE:
        return 0
    steps = places[neighbour[regular, 1:]] - places[regular, None]
    square = np.abs(np.vecdot(steps[:, :1], steps[:, 1:])) < 0.2 * side_m**2
    return float(f"{np.median(distance_m[regular, 1]):.2g}") if square.any(axis=1).mean() > 0.2 else 0
