import http.server
import threading

import numpy as np
import pytest
import rasterio

from sdmqc.environment.layers import open_environment
from sdmqc.settings.loading import load_settings


@pytest.fixture
def write_raster(tmp_path):
    """By default the north-west corner is at 10°E 50°N and a pixel is one degree."""

    def write(name, pixels, corner=(10, 50), size=1, crs="EPSG:4326", dtype="float32", after=None, **profile):
        bands = np.array(pixels, dtype, ndmin=3)
        profile |= dict(zip(["count", "height", "width"], bands.shape, strict=True))
        transform = rasterio.Affine(size, 0, corner[0], 0, -size, corner[1])
        (tmp_path / name).parent.mkdir(exist_ok=True)
        with rasterio.open(tmp_path / name, "w", crs=crs, transform=transform, dtype=dtype, **profile) as raster:
            raster.write(bands)
            if after:
                after(raster)
        return tmp_path / name

    return write


@pytest.fixture
def environment_of():
    return lambda *paths, **layers: open_environment(load_settings({"environment": paths, "layers": layers}))


@pytest.fixture
def server():
    """The address of a server on this machine, and the requests that it has had."""
    requests = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return False

    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}/file.tif", requests
        running.shutdown()
