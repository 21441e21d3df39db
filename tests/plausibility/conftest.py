import numpy as np
import pandas as pd
import pytest

from sdmqc.judging.engine import check_evidence

NAMES = np.array(["Bufo bufo", "Rana temporaria", "Hyla arborea", "Triturus cristatus"])


@pytest.fixture
def scheme():
    """Simulated records in central France, in May and June. Each taxon lives in its own band from west to east."""

    def simulate(count=400, taxa=4, observers=40):
        random = np.random.default_rng(0)
        taxon = np.arange(count) % taxa
        return pd.DataFrame(
            {
                "occurrenceID": [f"r{number}" for number in range(count)],
                "scientificName": NAMES[taxon],
                "decimalLongitude": (2 + 0.3 * (taxon + random.random(count))).round(5),
                "decimalLatitude": random.uniform(46.8, 47.1, count).round(5),
                "eventDate": pd.Timestamp("2023-05-01") + pd.to_timedelta(random.integers(0, 60, count), "D"),
                "individualCount": random.integers(1, 6, count),
                "recordedBy": [f"observer {number}" for number in random.integers(0, observers, count)],
            }
        )

    return simulate


@pytest.fixture
def judge(night_after, tmp_path):
    """The verdicts on a frame of records, by occurrenceID. Other frames become files for the settings of their name."""

    def run(records, **settings):
        settings["records"] = records
        for name, frame in settings.items():
            if isinstance(frame, pd.DataFrame):
                settings[name] = tmp_path / f"{name}.csv"
                frame.to_csv(settings[name], index=False)
        run.night = night_after(check_evidence, **settings)
        query = """SELECT occurrenceID, status, plausibility, check_name, reason FROM measured
                   LEFT JOIN (FROM flags WHERE check_name IN ('implausible_record', 'too_few_records_to_judge'))
                   USING (row_id) ORDER BY occurrenceID"""
        return run.night.db.sql(query).df().set_index("occurrenceID")

    return run
