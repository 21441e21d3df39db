from itertools import count

import pytest

from sdmqc.ingest.reading import load
from sdmqc.night.opening import open_night
from sdmqc.pipeline import deliver
from sdmqc.settings.loading import load_settings
from sdmqc.settings.sources import Source
from sdmqc.store import sql


@pytest.fixture
def write(tmp_path):
    def write(content, name="records.csv"):
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(tmp_path):
    """The rows of some files without their empty cells, and the delivery that they came in."""
    with sql.connect(threads=1) as db:

        def read(*paths, trusting=False, **source):
            delivery = load(db, Source(paths=list(paths), **source), tmp_path, trusting=trusting)
            rows = [row for table in delivery.tables for row in sql.rows(db, table.query)]
            return [{column: cell for column, cell in row.items() if cell is not None} for row in rows], delivery

        yield read


@pytest.fixture
def nights(tmp_path):
    """Deliver night after night into one warehouse."""
    out, run_ids = {"out": tmp_path / "out"}, count(1)
    with open_night(load_settings(out)) as night:

        def next_night(**settings):
            night.settings, night.run_id, night.notes = load_settings(out, settings), next(run_ids), []
            deliver(night)
            return night

        yield next_night
