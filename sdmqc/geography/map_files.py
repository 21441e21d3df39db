"""Read vector map files with GDAL, which is kept off the network."""

import os
import warnings
from pathlib import Path
from typing import Any

from sdmqc.errors import InputError

# Some files send GDAL to a server, as GeoJSON with a linked projection does. A malformed proxy stops it,
# as long as no host is exempt from proxies.
OFFLINE = {"GDAL_HTTP_PROXY": "offline://", "GDAL_HTTPS_PROXY": "offline://"}


def read_map_layers(path: Path) -> list[tuple[dict[str, Any], Any, Any, list[Any]]]:
    """Each layer that has shapes, as pyogrio gives it: its description, identifiers, WKB and columns."""
    import pyogrio
    from pyogrio.errors import DataLayerError, DataSourceError

    before = {option: pyogrio.get_gdal_config_option(option) for option in OFFLINE}
    pyogrio.set_gdal_config_options(OFFLINE)
    exemptions = {name: os.environ.pop(name) for name in ("no_proxy", "NO_PROXY") if name in os.environ}
    try:
        with warnings.catch_warnings(action="ignore"):
            names = [name for name, kind in pyogrio.list_layers(path) if kind]
            return [pyogrio.raw.read(path, layer=name, force_2d=True) for name in names]
    except (DataSourceError, DataLayerError):
        raise InputError(
            f"{path.name} cannot be read as a map layer. Give a GeoPackage, GeoJSON or shapefile."
        ) from None
    finally:
        pyogrio.set_gdal_config_options(before)
        os.environ.update(exemptions)
