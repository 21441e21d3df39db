"""Places as points in space, where a k-d tree finds neighbours without regard to the date line or the poles."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
MEAN_RADIUS_M = 6_371_008.8
DEGREE_M = float(np.radians(MEAN_RADIUS_M))
EQUATORIAL_RADIUS_M = 6_378_137.0
ECCENTRICITY_SQUARED = 0.00669437999014


def in_space(longitude: ArrayLike, latitude: ArrayLike) -> Floats:
    """Metres from the Earth's centre, along three axes, of places on the WGS84 ellipsoid.

    >>> in_space([0, 0], [0, 90]).round().astype(int).tolist()
    [[6378137, 0, 0], [0, 0, 6356752]]
    """
    east, north = np.radians(np.asarray(longitude, float)), np.radians(np.asarray(latitude, float))
    sine = np.sin(north)
    radius = EQUATORIAL_RADIUS_M / np.sqrt(1 - ECCENTRICITY_SQUARED * sine**2)
    ring = radius * np.cos(north)
    return np.column_stack([ring * np.cos(east), ring * np.sin(east), radius * (1 - ECCENTRICITY_SQUARED) * sine])


def chord_m(distance_m: float) -> float:
    """The straight line under a geodesic: right to 2 cm at 100 km, and to 20 m at 1,000 km."""
    half_angle = distance_m / (2 * MEAN_RADIUS_M)
    return float(2 * MEAN_RADIUS_M * np.sin(half_angle)) if half_angle < np.pi / 2 else 3 * MEAN_RADIUS_M


def geodesic_m(chord: Floats) -> Floats:
    """The distance over the ground between points that are `chord` metres apart in space."""
    return 2 * MEAN_RADIUS_M * np.arcsin(np.minimum(chord / (2 * MEAN_RADIUS_M), 1))


def kd_tree(points: Floats) -> Any:
    """SciPy's tree, with the settings that build it fastest."""
    from scipy.spatial import KDTree

    return KDTree(points, leafsize=32, balanced_tree=False, compact_nodes=False)
