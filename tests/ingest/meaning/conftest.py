import pytest

from sdmqc.ingest.interpreting.interpretation import interpret
from sdmqc.store import sql

USUAL = {"scientificName": "Bufo bufo", "decimalLatitude": "47.5", "decimalLongitude": "-0.55"}


@pytest.fixture
def interpreted(night_after, write_csv):
    """The night after these rows are interpreted. `source` holds the settings of their source."""

    def run(rows, source=None, **settings):
        return night_after(interpret, sources={"records": {"paths": write_csv(rows), **(source or {})}}, **settings)

    return run


@pytest.fixture
def read(interpreted):
    """The records that these changes to a usual Darwin Core row give, in the same order."""

    def run(*changes, source=None, usual=USUAL, **settings):
        rows = [usual | change | {"position": position} for position, change in enumerate(changes)]
        db = interpreted(rows, source, **settings).db
        return sql.rows(db, "SELECT records.* FROM records JOIN source_rows USING (row_id) ORDER BY position::INT")

    return run


@pytest.fixture
def read_column(read):
    """What one column's texts become in some columns of `records`."""

    def run(column, texts, *results, **options):
        records = read(*({column: text} for text in texts), **options)
        values = [tuple(record[result] for result in results) for record in records]
        return dict(zip(texts, [value if results[1:] else value[0] for value in values], strict=True))

    return run
