"""GDAL rasters, read a window at a time and only where there are places to look up."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import rasterio
from rasterio.enums import ColorInterp
from rasterio.errors import RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from sdmqc.environment.places import Floats, Projection, Values, Variable, without_fillers
from sdmqc.errors import InputError
from sdmqc.settings.selection import Layers

# Only formats that hold their own pixels: others, such as WMS, are a small file that sends GDAL to a server.
DRIVERS = "GTiff AAIGrid AIG EHdr ENVI GRIB GS7BG GSAG GSBG HFA JP2OpenJPEG netCDF PCRaster RRASTER RST SAGA"
GDAL_OPTIONS = {"CPL_VSIL_CURL_ALLOWED_FILENAME": "none", "GDAL_CACHEMAX": 128 * 2**20}
WINDOW_PIXELS = 2**19


@dataclass(frozen=True)
class Band:
    path: Path
    address: str
    number: int
    variable: Variable


@dataclass
class Rasters:
    """The bands that lie on one grid. The pixel of each place is worked out once for them all."""

    projection: Projection
    transform: rasterio.Affine
    shape: tuple[int, int]
    block_width: int
    bands: list[Band]

    def __post_init__(self) -> None:
        self.variables = [band.variable for band in self.bands]
        self.cell_m: float | None = abs(self.transform.determinant) ** 0.5 * self.projection.unit_m
        # Kept open between calls: an ASCII grid is otherwise parsed from its start for each window of a map.
        self._reader = cache(_open)

    def sample(self, longitude: Floats, latitude: Floats) -> Values:
        values = np.full((len(self.bands), len(longitude)), np.nan, np.float32)
        # A window's bands are read in a row, since a file that interleaves them unpacks them all together.
        for window, places, pixels in self._windows(longitude, latitude):
            for band, found in zip(self.bands, values, strict=True):
                with _reading(band.path):
                    raster = self._reader(band.path, band.address)
                    read = raster.read(band.number, window=window, masked=True)
                stored = without_fillers(read.ravel()[pixels].astype(float).filled(np.nan))
                found[places] = stored * raster.scales[band.number - 1] + raster.offsets[band.number - 1]
        return values.T

    @cached_property
    def _window_shape(self) -> tuple[int, int]:
        """A file that is stored in strips is read in strips."""
        width = max(self.block_width, 1024)
        return max(WINDOW_PIXELS // width, 1), width

    def _windows(self, longitude: Floats, latitude: Floats) -> Iterator[tuple[Window, np.ndarray, np.ndarray]]:
        """Each window that holds places, their indices, and their pixels in it."""
        with np.errstate(invalid="ignore"):
            column, row = ~self.transform @ self.projection.from_degrees(longitude, latitude)
        inside = np.flatnonzero((column >= 0) & (column < self.shape[1]) & (row >= 0) & (row < self.shape[0]))
        column, row = column[inside].astype(int), row[inside].astype(int)
        tile = row // self._window_shape[0] * self.shape[1] + column // self._window_shape[1]
        order = np.argsort(tile, kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(tile[order])) + 1) if len(order) else ():
            left, top = column[members].min(), row[members].min()
            across, down = column[members] - left, row[members] - top
            window = Window(left, top, across.max() + 1, down.max() + 1)
            yield window, inside[members], down * window.width + across


def read_rasters(paths: list[Path], settings: Layers) -> list[Rasters]:
    grids: dict[object, tuple[tuple[Projection, rasterio.Affine, tuple[int, int], int], list[Band]]] = {}
    for path in paths:
        for address, name in _datasets(path):
            with _reading(path), _open(path, address) as raster:
                if raster.transform.is_identity:
                    raise InputError(f"{path.name} does not say where it lies. Save it as a GeoTIFF with a projection.")
                if (key := (str(raster.crs), raster.transform, raster.shape)) not in grids:
                    x, y = raster.transform @ np.meshgrid([0, raster.width], [0, raster.height])
                    projection = Projection(raster.crs or settings.crs, (x.min(), y.min(), x.max(), y.max()), path)
                    grids[key] = (projection, raster.transform, raster.shape, raster.block_shapes[0][1]), []
                grids[key][1].extend(_bands(raster, path, address, name, settings))
    return [Rasters(*grid, bands) for grid, bands in grids.values() if bands]


def _datasets(path: Path) -> list[tuple[str, str]]:
    """The address and name of each grid in a file. NetCDF holds several."""
    with _reading(path), _open(path, str(path)) as raster:
        inner = [(address, address.rpartition(":")[2].strip("/")) for address in raster.subdatasets]
    name = path.parent.name if path.suffix.lower() == ".adf" else path.stem  # An ESRI grid is a folder.
    return [pair for pair in inner if not pair[1].endswith(("_bnds", "_bounds"))] or [(str(path), name)]


def _bands(raster: DatasetReader, path: Path, address: str, name: str, settings: Layers) -> Iterator[Band]:
    labels = raster.descriptions
    labelled = all(labels) and len(set(labels)) == raster.count
    for number, label, colours in zip(raster.indexes, labels, raster.colorinterp, strict=True):
        own = name if raster.count == 1 else label if labelled else f"{name}_{number}"
        if colours != ColorInterp.alpha and own in (settings.variables or [own]):
            categorical = own in settings.categorical or colours == ColorInterp.palette
            yield Band(path, address, number, Variable(own, path.name, categorical))


def _open(path: Path, address: str) -> DatasetReader:
    if mosaic := path.suffix.lower() == ".vrt":
        _require_local_parts(path)
    return DatasetReader(address, driver=["VRT"] if mosaic else DRIVERS.split())


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with rasterio.Env(**GDAL_OPTIONS), warnings.catch_warnings(action="ignore"):
            yield
    except (RasterioError, ElementTree.ParseError, RecursionError):
        raise InputError(f"{path.name} cannot be read as a raster. Is it whole? Try saving it as a GeoTIFF.") from None


def _require_local_parts(mosaic: Path) -> None:
    for element in ElementTree.parse(mosaic).iter():
        if element.tag.lower() in ("sourcefilename", "sourcedataset"):
            part = Path(mosaic.parent if element.get("relativeToVRT") == "1" else "", element.text or "")
            if not part.is_file():
                raise InputError(f"{mosaic.name} refers to {element.text}, which is not a local file. Fetch it first.")
            _datasets(part)
