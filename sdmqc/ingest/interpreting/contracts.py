"""What later stages may rely on in `records` and `checklist`. A breach is a fault of sdmqc, never of the data."""

from typing import Any

import numpy as np
import pandera.pandas as pa

from sdmqc.ingest.interpreting.checklist import DIFFICULTIES
from sdmqc.store.sql import Database, scalar

SAMPLE_ROWS = 10_000


def _text(*allowed: str, nullable: bool = True, **options: Any) -> pa.Column:
    return pa.Column(str, pa.Check.isin(allowed) if allowed else None, nullable=nullable, **options)


def _number(*checks: pa.Check) -> pa.Column:
    return pa.Column(float, [pa.Check(np.isfinite, name="finite"), *checks], nullable=True)


RECORDS = pa.DataFrameSchema(
    {
        "row_id": pa.Column(int, unique=True),
        "record_id": _text(nullable=False, unique=True),
        "source": _text(nullable=False),
        "role": _text("opportunistic", "benchmark", "survey", nullable=False),
        "taxon": _text(),
        "taxonRank": _text("species", "aggregate", "hybrid", "genus", "higher"),
        "taxonGroup": _text(nullable=False),
        "identificationDifficulty": _text(*DIFFICULTIES),
        "decimalLatitude": _number(),
        "decimalLongitude": _number(),
        "coordinateUncertaintyInMeters": _number(pa.Check.gt(0)),
        "countryCode": pa.Column(str, pa.Check.str_matches("^[A-Z]{2}$"), nullable=True),
        "date_start": pa.Column("datetime64[ms]", nullable=True),
        "date_end": pa.Column("datetime64[ms]", nullable=True),
        "occurrenceStatus": _text("present", "absent", nullable=False),
        "individualCount": _number(),
        "verification": _text("accepted", "unconfirmed", "doubtful", "rejected"),
        "sampleSizeValue": _number(),
    }
    | {flag: pa.Column(bool) for flag in ("shares_key", "sensitive", "hidden", "captive")},
    checks=[
        pa.Check(lambda rows: rows.date_start.isna() == rows.date_end.isna(), name="a date has both ends"),
        pa.Check(lambda rows: ~(rows.date_start > rows.date_end), name="a date starts before it ends"),
        pa.Check(lambda rows: (rows.groupby("taxon").taxonGroup.nunique() == 1).all(), name="a taxon has one group"),
    ],
    name="records",
)

CHECKLIST = pa.DataFrameSchema(
    {
        "taxon": _text(nullable=False, unique=True),
        "sensitive": pa.Column(bool),
        "identificationDifficulty": _text(*DIFFICULTIES),
    },
    name="checklist",
)


def check_contracts(db: Database) -> None:
    for contract in (RECORDS, CHECKLIST):
        validate_sample(db, contract)


def validate_sample(db: Database, contract: pa.DataFrameSchema) -> None:
    """Validate rows spread evenly through the table that the contract is named after; a small table whole."""
    step = scalar(db, f"SELECT count(*) FROM {contract.name}") // SAMPLE_ROWS + 1
    sample = db.sql(f"SELECT {', '.join(contract.columns)} FROM {contract.name} WHERE rowid % {step} = 0")
    contract.validate(sample.to_arrow_table().to_pandas(date_as_object=False))
