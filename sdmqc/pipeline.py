"""The stages of a night, in order. `sdmqc run` calls them, and the Prefect flow runs the same lists as tasks."""

import duckdb

from sdmqc.environment.background import draw_background
from sdmqc.environment.sampling import sample_environment
from sdmqc.geography.grid import place_on_grid
from sdmqc.geography.measures import measure_geography
from sdmqc.history.changes import trace_changes
from sdmqc.history.runs import log_run
from sdmqc.ingest.interpreting.interpretation import interpret
from sdmqc.ingest.storing.delivery import deliver_sources
from sdmqc.judging.duplicates import find_duplicates
from sdmqc.judging.engine import check_evidence, check_records, check_selection, check_spacing
from sdmqc.judging.gate import run_gate
from sdmqc.judging.verdicts import list_flags
from sdmqc.night import Night, Stage
from sdmqc.observers.classes import class_observers
from sdmqc.plausibility.scoring import score_plausibility
from sdmqc.posts.source import read_posts
from sdmqc.publish.curated import write_curated, write_records
from sdmqc.publish.privacy import mark_withheld
from sdmqc.publish.public import write_public
from sdmqc.publish.source_rows import write_source_rows
from sdmqc.report.writing import write_report
from sdmqc.review.decisions import apply_decisions
from sdmqc.review.queue import rank_queue
from sdmqc.selection.annealing import anneal_taxa
from sdmqc.selection.spacing import space_records
from sdmqc.store.folder import Folder
from sdmqc.store.warehouse import discard_changes
from sdmqc.surveys.absences import infer_absences


def deliver(night: Night) -> None:
    """Store tonight's files, and account for every row in them."""
    try:
        deliver_sources(night, read_posts)
    except duckdb.OutOfMemoryException:
        # The second attempt would find the sources of the first unchanged, and hide their losses from the gate.
        if night.settings.delivered_paths():
            discard_changes(night.db, Folder(night.settings.out).warehouse, night.staging.warehouse)
        raise


READING: list[Stage] = [deliver, interpret]
# Is the record believable?
BELIEVING: list[Stage] = [
    sample_environment,
    place_on_grid,
    measure_geography,
    apply_decisions,
    find_duplicates,
    mark_withheld,
    check_records,
    draw_background,
    class_observers,
    score_plausibility,
    check_evidence,
]
# Is it fit for a distribution model?
SELECTING: list[Stage] = [infer_absences, anneal_taxa, check_selection, space_records, check_spacing]
RANKING: list[Stage] = [list_flags, rank_queue]
GATING: list[Stage] = [trace_changes, run_gate, log_run]
DRY_RUN = READING + BELIEVING + SELECTING + RANKING + GATING

# Each table is written as soon as it is final.
STAGES: list[Stage] = [
    *READING,
    write_source_rows,
    *BELIEVING,
    *SELECTING,
    *RANKING,
    write_records,
    *GATING,
    write_curated,
    write_report,
    write_public,
]
# No other stage reads what these write, so they run beside the rest and use the cores that it leaves idle.
ASIDE = {write_source_rows, write_records, write_curated, write_report}
