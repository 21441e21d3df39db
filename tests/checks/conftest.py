from collections import defaultdict

import pytest

from sdmqc.judging.engine import check_records

FLAWLESS = {
    "scientificName": "Bufo bufo",
    "decimalLatitude": "47.31234",
    "decimalLongitude": "1.51234",
    "coordinateUncertaintyInMeters": "10",
    "eventDate": "2021-05-17",
}


class Judged:
    """What the record checks made of some named records."""

    def __init__(self, night):
        self.night = night
        self.status = dict(night.db.sql("SELECT occurrenceID, status FROM measured").fetchall())
        self.not_run = dict(night.db.sql("SELECT check_name, not_run FROM check_results").fetchall())
        self.reasons = defaultdict(dict)
        flags = night.db.sql("SELECT check_name, occurrenceID, reason FROM flags JOIN records USING (row_id)")
        for check, name, reason in flags.fetchall():
            self.reasons[check][name] = reason

    def __getitem__(self, check):
        assert check in self.not_run
        return set(self.reasons[check])

    def having(self, status):
        return {name for name in self.status if self.status[name] == status}


@pytest.fixture
def judge(night_after, write_csv):
    """Run records, given by name as changes to a flawless one, from a CSV file through the record checks."""

    def run(records, role="records", **settings):
        rows = [FLAWLESS | {"occurrenceID": name} | changes for name, changes in records.items()]
        return Judged(night_after(check_records, **{role: write_csv(rows)}, **settings))

    return run


@pytest.fixture
def at():
    """The changes that put a record at a place."""

    def place(latitude, longitude, country="", uncertainty_m=10, **others):
        latitude, longitude = (each if isinstance(each, str) else f"{each:.5f}" for each in (latitude, longitude))
        where = {"decimalLatitude": latitude, "decimalLongitude": longitude, "countryCode": country}
        return where | {"coordinateUncertaintyInMeters": uncertainty_m} | others

    return place


@pytest.fixture
def scatter(at):
    """Records at random within some degrees of a place."""
    import numpy as np

    def records(name, count, latitude, longitude, degrees, **others):
        offsets = np.random.default_rng(count).uniform(-degrees, degrees, (count, 2))
        return {f"{name} {i}": at(latitude + y, longitude + x, **others) for i, (y, x) in enumerate(offsets)}

    return records
