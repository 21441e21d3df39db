"""Many points against polygons and landmarks, in space, where the date line and the poles are no special case."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from sdmqc.geography.region import Geometries
from sdmqc.science.sphere import DEGREE_M, Floats, geodesic_m, in_space, kd_tree

Indices = NDArray[np.intp]
LONGEST_EDGE_DEGREES = 0.1


def along_ground_m(chord: Floats) -> Floats:
    """The distance on the ground that a vector between two places spans.

    >>> (along_ground_m(in_space([179.5], [0]) - in_space([-179.5], [0])) // 1000).tolist()
    [111.0]
    """
    return geodesic_m(np.sqrt(np.vecdot(chord, chord)))


@dataclass(frozen=True)
class Points:
    """Places sorted by latitude, then longitude, so that those near a polygon or a landmark lie in one slice."""

    longitude: Floats
    latitude: Floats

    def __len__(self) -> int:
        return len(self.latitude)

    def __getitem__(self, chosen: Any) -> "Points":
        return Points(self.longitude[chosen], self.latitude[chosen])

    def in_space(self) -> Floats:
        return in_space(self.longitude, self.latitude)

    def distinct(self) -> tuple["Points", Indices]:
        """Each place once, and for each point the index of its place."""
        new = (np.diff(self.latitude, prepend=np.nan) != 0) | (np.diff(self.longitude, prepend=np.nan) != 0)
        return self[new], np.cumsum(new) - 1

    def on_earth(self) -> NDArray[np.bool_]:
        return (np.abs(self.latitude) <= 90) & (np.abs(self.longitude) <= 180)

    def near(self, longitude: float, latitude: float, radius_m: float) -> tuple[Indices, Floats]:
        """The points within a radius of a place, and their distances."""
        reach = 1.01 * radius_m / DEGREE_M  # A degree of latitude is shortest at the equator.
        first, last = self.latitude.searchsorted([latitude - reach, latitude + reach])
        apart = np.abs(self.longitude[first:last] - longitude)
        narrowing = np.cos(np.radians(min(abs(latitude) + reach, 90)))
        close = first + np.flatnonzero(np.minimum(apart, 360 - apart) * narrowing <= reach)
        if not len(close):
            return close, np.empty(0)
        distance_m = along_ground_m(self[close].in_space() - in_space(longitude, latitude))
        return close[distance_m <= radius_m], distance_m[distance_m <= radius_m]


@dataclass(frozen=True)
class Area:
    """Polygons in degrees, none of which crosses the date line."""

    polygons: Geometries

    def locate(self, points: Points) -> Indices:
        """For each point the index of the first polygon that holds it, or -1."""
        found = np.full(len(points), -1)
        west, south, east, north = shapely.bounds(self.polygons).T
        first, last = points.latitude.searchsorted(south), points.latitude.searchsorted(north, "right")
        for index in np.flatnonzero(first < last):
            longitude = points.longitude[first[index] : last[index]]
            boxed = first[index] + np.flatnonzero((longitude >= west[index]) & (longitude <= east[index]))
            if len(boxed := boxed[found[boxed] < 0]):
                shapely.prepare(self.polygons[index])
                held = shapely.intersects_xy(self.polygons[index], points.longitude[boxed], points.latitude[boxed])
                found[boxed[held]] = index
        return found

    def distance_m(self, points: Points, limit_m: float = np.inf) -> Floats:
        """How far outside each point is: 0 inside, and perhaps infinity beyond the limit."""
        distance_m = np.zeros(len(points))
        outside = self.locate(points) < 0
        distance_m[outside] = self.distance_to_edge_m(points[outside], limit_m)
        return distance_m

    def distance_to_edge_m(self, points: Points, limit_m: float = np.inf) -> Floats:
        """How far each point is from the nearest outline, to within 2% or so."""
        if not len(points):
            return np.empty(0)
        starts, edges, tree = self._edges
        places = points.in_space()
        bound_m = limit_m + LONGEST_EDGE_DEGREES * DEGREE_M
        distance_m = np.full(len(points), np.inf)
        for nearest in tree.query(places, k=4, eps=0.1, distance_upper_bound=bound_m)[1].T:
            found = nearest < len(edges)
            offset, edge = places[found] - starts[nearest[found]], edges[nearest[found]]
            along = np.clip(np.vecdot(offset, edge) / np.maximum(np.vecdot(edge, edge), 1e-9), 0, 1)
            distance_m[found] = np.minimum(distance_m[found], along_ground_m(offset - along[:, None] * edge))
        return distance_m

    @cached_property
    def _edges(self) -> tuple[Floats, Floats, Any]:
        """The start and the vector of each short edge, and an index of their midpoints."""
        rings = shapely.segmentize(shapely.get_rings(self.polygons), LONGEST_EDGE_DEGREES)
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        corners = in_space(*corners.T)
        joined = ring[1:] == ring[:-1]
        starts, edges = corners[:-1][joined], np.diff(corners, axis=0)[joined]
        return starts, edges, kd_tree(starts + edges / 2)
