"""Predictions for the study region, as a GeoTIFF for each taxon."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import rasterio
from rasterio.windows import Window, subdivide

from sdmqc import terminal
from sdmqc.environment.layers import Environment
from sdmqc.environment.maps import MapGrid
from sdmqc.errors import InputError
from sdmqc.prediction.ensemble import Ensemble
from sdmqc.science.sphere import in_space

NODATA = -9999
PROFILE = {"driver": "GTiff", "count": 1, "dtype": "float32", "nodata": NODATA, "compress": "deflate", "tiled": True}
# Whole tiles of the maps. Thin strips of a wide map would unpack each tile of the environment dozens of times.
WINDOW_SHAPE = 256, 1024


def write_maps(ensembles: Iterable[Ensemble], environment: Environment, grid: MapGrid, folder: Path) -> pd.DataFrame:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made a folder for the maps: {error.strerror}.") from None
    shape = {"width": grid.width, "height": grid.height, "crs": grid.crs.to_wkt(), "transform": grid.transform}
    windows = subdivide(Window(0, 0, grid.width, grid.height), *WINDOW_SHAPE)
    paths, taken = dict[str, Path](), set[str]()
    for ensemble in ensembles:
        paths |= {name: folder / _claim_name(name, taken) for name in ensemble.names}
        with ExitStack() as stack:
            maps = [stack.enter_context(rasterio.open(paths[name], "w", **PROFILE, **shape)) for name in ensemble.names]
            for name, file in zip(ensemble.names, maps, strict=True):
                file.set_band_description(1, f"Suitability for {name}")
            for window in terminal.tracked(windows, "Maps", len(windows)):
                pixels, *where = grid.pixels(window)
                if not len(pixels):
                    continue
                band = np.full((window.height, window.width), NODATA, np.float32)
                suitability = ensemble.suitability(in_space(*where), environment.sample(*where))
                for file, column in zip(maps, suitability.T, strict=True):
                    band.put(pixels, np.nan_to_num(column, nan=NODATA))
                    file.write(band, 1, window=window)
    return pd.DataFrame({"taxon": list(paths), "path": list(paths.values())})


def _claim_name(taxon: str, taken: set[str]) -> str:
    """
    >>> _claim_name("../Larus fuscus?", {"larus_fuscus"})
    'Larus_fuscus_.tif'
    """
    stem = re.sub(r"\W+", "_", taxon).strip("_")[:60] or "taxon"
    while stem.casefold() in taken:
        stem += "_"
    taken.add(stem.casefold())
    return f"{stem}.tif"
