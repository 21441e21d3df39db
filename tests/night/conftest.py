import random

import duckdb
import pytest
from click.testing import CliRunner

from sdmqc.cli import main


def sighting(number, **changes):
    """A faultless toad near Utrecht, at least 2 km from those with other numbers under 400."""
    rng = random.Random(number)
    return {
        "occurrenceID": f"r{number}",
        "scientificName": "Bufo bufo",
        "decimalLatitude": f"{51.6 + 0.03 * (number % 20) + rng.uniform(0, 0.008):.5f}",
        "decimalLongitude": f"{5.0 + 0.045 * (number // 20) + rng.uniform(0, 0.008):.5f}",
        "coordinateUncertaintyInMeters": "10",
        "eventDate": f"2024-03-{1 + number % 28:02}",
        "recordedBy": f"recorder {number % 7}",
    } | changes


class Scheme:
    """An output folder, driven through the command line as its user drives it."""

    sighting = staticmethod(sighting)

    def __init__(self, out, write_csv):
        self.out, self.write_csv = out, write_csv

    def sightings(self, count):
        return [sighting(number) for number in range(count)]

    def command(self, *arguments, status=0):
        result = CliRunner().invoke(main, [*map(str, arguments), "--out", str(self.out)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def run(self, rows, *arguments, status=0):
        return self.command("run", self.write_csv(rows), *arguments, status=status)

    def decide(self, status=0, **decisions):
        rows = [{"record_id": f"records:{key}", "decision": made, "reviewer": "ed"} for key, made in decisions.items()]
        return self.command("review", "import", self.write_csv(rows, "decisions.csv"), status=status)

    def sql(self, query):
        with duckdb.connect() as db:
            db.execute(f"ATTACH '{self.out / 'curated.duckdb'}' (READ_ONLY); USE curated")
            return db.sql(query).fetchall()

    def statuses(self):
        return dict(self.sql("SELECT occurrenceID, status FROM records"))

    def flagged(self, check):
        query = f"SELECT occurrenceID, reason FROM flags JOIN records USING (record_id) WHERE check_name = '{check}'"
        return dict(self.sql(query))

    def publication(self):
        files = [self.out / "curated.duckdb", *(self.out / "public").iterdir()]
        return {file.name: file.read_bytes() for file in files}


@pytest.fixture
def scheme(tmp_path, write_csv, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Scheme(tmp_path / "out", write_csv)
