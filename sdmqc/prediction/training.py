"""The model set of a publication, as arrays."""

from dataclasses import dataclass

import numpy as np

from sdmqc.environment.tables import matrix
from sdmqc.errors import InputError, did_you_mean
from sdmqc.plausibility.claims import Background, Claims, Ints, Mask
from sdmqc.science.sphere import in_space
from sdmqc.store import sql

MIN_RECORDS = 5
MODEL_SET = """SELECT taxon, taxonGroup, role, record_id, decimalLongitude, decimalLatitude, environment_values
    FROM model_set JOIN environment_values USING (row_id) ORDER BY taxonGroup, taxon, record_id"""


@dataclass(frozen=True)
class Training:
    """Taxa are numbered in order of group. All are learnt from, whichever are `wanted`."""

    records: Claims
    is_benchmark: Mask
    background: Background
    names: list[str]
    group_of: Ints
    modelled: Ints
    wanted: Ints
    too_few: str | None


def read_training(db: sql.Database, asked: list[str], seed: int) -> Training:
    import pandas as pd

    background = Background.of(db)
    if not len(background.place):
        raise InputError("Prediction needs an environment. Run `sdmqc run` with --environment first.")
    read = db.sql(f"SELECT * EXCLUDE (environment_values), hash(record_id, {seed}) AS key FROM ({MODEL_SET})").df()
    taxon, names = pd.factorize(read["taxon"])
    unused = np.zeros(len(read), int)
    records = Claims(
        taxon,
        in_space(read["decimalLongitude"], read["decimalLatitude"]),
        matrix(db, f"SELECT environment_values.* FROM ({MODEL_SET})"),
        spot=read["key"].to_numpy(),
        **dict.fromkeys(("observer", "fold", "week", "octave"), unused),
    )
    group_of = pd.factorize(read["taxonGroup"])[0][np.unique(taxon, return_index=True)[1]]
    modelled = np.flatnonzero(np.bincount(taxon) >= MIN_RECORDS)
    known = [name for (name,) in db.sql("SELECT DISTINCT taxon FROM accepted ORDER BY taxon").fetchall()]
    chosen = {_as_known(name, known) for name in asked} or set(known)
    wanted = modelled[names[modelled].isin(chosen)]
    too_few = _too_few(sorted(chosen - set(names[wanted])))
    if not len(wanted):
        raise InputError(too_few or "The model set is empty, so nothing can be predicted.")
    is_benchmark = (read["role"] == "benchmark").to_numpy()
    return Training(records, is_benchmark, background, list(names), group_of, modelled, wanted, too_few)


def _as_known(name: str, known: list[str]) -> str:
    for taxon in sorted(known, key=lambda taxon: taxon != name):
        if taxon.casefold() == " ".join(name.split()).casefold():
            return taxon
    raise InputError(f"No accepted record is of the taxon {name!r}.{did_you_mean(name, known)}")


def _too_few(taxa: list[str]) -> str | None:
    listed = ", ".join(taxa[:5]) + (f" and {len(taxa) - 5:,} more" if len(taxa) > 5 else "")
    return f"No model for {listed}: the model set has under {MIN_RECORDS} records of each." if taxa else None
