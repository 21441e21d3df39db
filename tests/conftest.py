import csv
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import mkdtemp

import pytest

REAL_DATA = Path(os.environ.get("SDMQC_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture
def real_data():
    """Other people's data, which the project does not contain."""
    if not REAL_DATA.is_dir():
        pytest.skip("SDMQC_TEST_DATA names no folder of real data sets")
    return REAL_DATA


@pytest.fixture
def write_csv(tmp_path):
    """Write a list of dicts as a CSV file in the test's folder."""

    def write(rows, name="records.csv"):
        path = tmp_path / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture
def night_after(tmp_path):
    """Run the stages up to and including one, and give the night to look at."""
    from sdmqc.night.opening import open_night
    from sdmqc.pipeline import DRY_RUN
    from sdmqc.settings.loading import load_settings

    with ExitStack() as nights:

        def run(last, **settings):
            out = mkdtemp(dir=tmp_path)
            night = nights.enter_context(open_night(load_settings({"out": out}, settings)))
            for stage in DRY_RUN[: DRY_RUN.index(last) + 1]:
                stage(night)
            return night

        yield run
