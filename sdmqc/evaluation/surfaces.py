"""Maps of suitability as SVG paths, from values at evenly scattered points."""

from itertools import groupby

import numpy as np
from scipy.spatial import KDTree

from sdmqc.evaluation.engine import Floats

# After ColorBrewer's YlGnBu, by Cynthia Brewer: its lightness falls steadily, so it also reads in grey.
RAMP = ("#f7fcd0", "#dff2b2", "#b4e2b6", "#7fcdbb", "#41b6c4", "#1d91c0", "#225ea8", "#253494")
SIDE_PIXELS = 110


class Surface:
    """A coarse raster over the points. Each pixel takes the mean of its three nearest, and is blank far from any."""

    def __init__(self, xy_m: Floats) -> None:
        tree = KDTree(xy_m)
        # In a random scatter, nearly every place is nearer to a point than the typical point is to its fifth neighbour.
        reach_m = float(np.median(tree.query(xy_m, [min(6, len(xy_m))])[0])) or 1.0
        extent_m = np.ptp(xy_m, axis=0) + 2 * reach_m
        self.top_left_m = np.array([xy_m[:, 0].min() - reach_m, xy_m[:, 1].max() + reach_m])
        self.pixel_m = extent_m.max() / SIDE_PIXELS * np.array([1, -1])
        self.columns, self.rows = np.ceil(extent_m / self.pixel_m[0]).astype(int)
        pixels = np.stack(np.meshgrid(range(self.columns), range(self.rows)), axis=-1)
        distance_m, self.nearest = tree.query(self.top_left_m + self.pixel_m * (pixels + 0.5), [1, 2, 3][: len(xy_m)])
        self.covered = distance_m[..., 0] <= reach_m

    def shaded(self, suitability: Floats) -> dict[str, str]:
        """For each colour, a path that strokes its runs of pixels."""
        shades = np.minimum(suitability[self.nearest].mean(axis=-1) * len(RAMP), len(RAMP) - 1).astype(int)
        paths = dict.fromkeys(RAMP, "")
        for row, line in enumerate(np.where(self.covered, shades, -1)):
            for shade, run in groupby(range(self.columns), line.__getitem__):
                columns = list(run)
                if shade >= 0:
                    paths[RAMP[shade]] += f"M{columns[0]} {row}.5h{len(columns)}"
        return paths

    def dots(self, xy_m: Floats) -> str:
        """A path of points, to the nearest half pixel."""
        spots = np.unique(np.round((xy_m - self.top_left_m) / self.pixel_m * 2) / 2, axis=0)
        return "".join(f"M{across:g} {down:g}h0" for across, down in spots)
