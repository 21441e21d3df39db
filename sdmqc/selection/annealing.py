"""Anneal each taxon that has a benchmark."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from sdmqc.environment.tables import matrix, variables
from sdmqc.night import Night
from sdmqc.science.maxent import Features, Floats
from sdmqc.settings.selection import Annealing
from sdmqc.store import sql
from sdmqc.workers import Failure, run_jobs, seed_for

MEASURES = "benchmark_likelihood", "benchmark_selected"


@dataclass(frozen=True)
class Annealed:
    likelihood: Floats
    selected: np.ndarray
    summary: dict[str, Any]
    trace: list[tuple[int, float, float, int]]


def anneal_taxa(night: Night) -> None:
    """Make `annealing` and `annealing_trace`, and measure `benchmark_likelihood` and `benchmark_selected`."""
    db, settings = night.db, night.settings.annealing
    db.execute(
        sql.beside(__file__, "annealing.sql").format(
            measured=night.joined({"status", "excluded", "cell", "in_validation_cell"}.__contains__),
            surveys_serve=settings.surveys_as_benchmark,
            min_cells=settings.min_benchmark_cells,
        )
    )
    ready = db.sql("SELECT taxon, presences FROM annealing WHERE reason IS NULL ORDER BY taxon").fetchall()
    if ready:
        _anneal(night, dict(ready))
    else:
        lacking = f"no taxon has benchmark records in {settings.min_benchmark_cells} cells"
        night.cannot_measure(*MEASURES, because=lacking if variables(db)[0] else "no environment was given")
        if sql.scalar(db, "SELECT 1 FROM records WHERE role = 'benchmark'"):
            night.note(f"No taxon was annealed: {night.unmeasured[MEASURES[0]]}.")
    night.measure("annealing", "FROM annealed_records")
    db.execute("DROP TABLE annealed_records")


def _anneal(night: Night, presences: dict[str, int]) -> None:
    db, (names, categorical) = night.db, variables(night.db)
    renamed = ", ".join(f"environment_values.{sql.name(name)} AS value_{index}" for index, name in enumerate(names))
    records = db.sql(
        f"""SELECT row_id, is_benchmark, is_candidate, annealing_records.cell, {renamed}
            FROM annealing_records JOIN environment_values USING (row_id)
            WHERE annealing_records.taxon IN (SELECT taxon FROM annealing WHERE reason IS NULL)
            ORDER BY annealing_records.taxon, annealing_records.record_id"""
    ).fetchnumpy()
    row_ids, *columns = records.values()
    ends = np.cumsum(list(presences.values()))
    rows = {taxon: slice(end - count, end) for (taxon, count), end in zip(presences.items(), ends, strict=True)}
    shared = matrix(db, "background"), categorical, night.settings.annealing
    jobs = (
        (taxon, ([column[own] for column in columns], *shared, seed_for(night.settings.seed, "annealing", taxon)))
        for taxon, own in rows.items()
    )

    likelihood, selected = np.full(len(row_ids), np.nan), np.zeros(len(row_ids), bool)
    summaries, trace = [], []
    for taxon, result in run_jobs(_anneal_taxon, jobs, night.settings.compute, label="Annealing", total=len(rows)):
        if isinstance(result, Failure):
            db.execute("UPDATE annealing SET status = 'failed', reason = ? WHERE taxon = ?", [result.reason, taxon])
            night.note(f"The annealing of {taxon} failed: {result.reason}")
            continue
        likelihood[rows[taxon]], selected[rows[taxon]] = result.likelihood, result.selected
        summaries.append({"taxon": taxon} | result.summary)
        trace += [(taxon, *point) for point in result.trace]

    if summaries:
        scored, candidate = ~np.isnan(likelihood), records["is_candidate"]
        measures = {"row_id": row_ids, "likelihood": likelihood, "selected": pa.array(selected, mask=~candidate)}
        db.from_arrow(pa.table(measures).filter(scored)).insert_into("annealed_records")
        db.from_arrow(pa.table(list(zip(*trace, strict=True)), names=list("abcde"))).insert_into("annealing_trace")
        night.store("annealed_taxa", pa.Table.from_pylist(summaries))
        results = ", ".join(f"{column} = result.{column}" for column in summaries[0] if column != "taxon")
        db.execute(f"UPDATE annealing SET {results} FROM annealed_taxa AS result WHERE result.taxon = annealing.taxon")


def _anneal_taxon(
    columns: list[np.ndarray], background: Floats, categorical: np.ndarray, settings: Annealing, seed: int
) -> Annealed:
    """A cell counts once in the benchmark. Candidates that share a cell and its values are selected together."""
    import pandas as pd

    from sdmqc.science.annealing import Search

    is_benchmark, is_candidate, cell, *values = columns
    table, one_per_cell = np.column_stack(values), np.unique(cell[is_benchmark], return_index=True)[1]
    benchmark = table[is_benchmark][one_per_cell]
    transform = Features.fit(background, categorical, settings.features, around=benchmark).transform
    places = transform(table)
    alike = pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate([cell, *values]))), index=False).to_numpy()
    _, first, candidate = np.unique(alike[is_candidate], return_index=True, return_inverse=True)

    search = Search(transform(benchmark), places[is_candidate][first], transform(background), settings.penalty)
    selection = search.run(settings.cooling_rate, settings.steps, settings.stop_at, seed)
    selected = np.zeros(len(cell), bool)
    selected[is_candidate] = selection.selected[candidate]
    summary = {
        "selected": int(selected.sum()),
        "benchmark_objective": selection.benchmark_objective,
        "objective": selection.objective,
        "steps": selection.steps,
    }
    return Annealed(np.exp(selection.benchmark_model.log_likelihood(places)), selected, summary, selection.trace)
