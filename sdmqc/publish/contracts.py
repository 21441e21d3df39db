"""What scripts may rely on in the published tables. A breach is a fault of sdmqc, and stops the publication."""

import pandera.pandas as pa


def _one_of(*allowed: str) -> pa.Column:
    return pa.Column(str, pa.Check.isin(allowed))


def _probability(*, nullable: bool) -> pa.Column:
    return pa.Column(float, pa.Check.in_range(0, 1), nullable=nullable)


RECORDS = pa.DataFrameSchema(
    {
        "record_id": pa.Column(str, unique=True),
        "role": _one_of("opportunistic", "benchmark", "survey"),
        "occurrenceStatus": _one_of("present", "absent"),
        "status": _one_of("accepted", "review", "rejected"),
        "plausibility": _probability(nullable=True),
        "benchmark_likelihood": pa.Column(float, pa.Check.ge(0), nullable=True),
        "model_ready": pa.Column(bool),
        "review_rank": pa.Column(nullable=True),
    },
    checks=[
        pa.Check(
            lambda rows: ~rows.model_ready | ((rows.status == "accepted") & (rows.occurrenceStatus == "present")),
            name="the model set holds only accepted presences",
        ),
        pa.Check(lambda rows: (rows.status == "review") == rows.review_rank.notna(), name="the queue is whole"),
    ],
    name="records",
)

FLAGS = pa.DataFrameSchema(
    {
        "record_id": pa.Column(str),
        "check_name": pa.Column(str),
        "effect": _one_of("reject", "review", "exclude", "note"),
        "reason": pa.Column(str),
    },
    unique=["record_id", "check_name"],
    name="flags",
)

SITE_STATUS = pa.DataFrameSchema(
    {
        "locationID": pa.Column(str),
        "taxon": pa.Column(str),
        "status": _one_of("present", "absent", "unconfirmed"),
        "detection_probability": _probability(nullable=False),
        "probability_present": _probability(nullable=False),
    },
    name="site_status",
)
