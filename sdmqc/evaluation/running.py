"""An evaluation from start to end: choose the taxa, plan, fit, summarise, publish."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from sdmqc import terminal
from sdmqc.errors import InputError, did_you_mean
from sdmqc.evaluation.common import CommonTest
from sdmqc.evaluation.conclusions import conclude
from sdmqc.evaluation.design import fit_rows
from sdmqc.evaluation.engine import Workshop
from sdmqc.evaluation.holdout import Fold, curate_without, hold_out
from sdmqc.evaluation.lin import Lin
from sdmqc.evaluation.matutini import Matutini
from sdmqc.evaluation.report import write_report
from sdmqc.evaluation.study import Records, Study, Taxon, presence_cells, read_study, read_survey_sites, read_taxon
from sdmqc.evaluation.tables import add_rows, open_results, publish_results
from sdmqc.settings import Evaluation, Settings
from sdmqc.store import sql
from sdmqc.store.folder import Folder
from sdmqc.workers import Failure, run_jobs

Plan = tuple[CommonTest, *tuple[Lin | Matutini, ...]]
NAMES_SHOWN = 12


@dataclass(frozen=True)
class Evaluated:
    """What an evaluation found. Its figures are in the `evaluation` tables of `curated.duckdb`."""

    conclusions: list[tuple[str, str]]
    """Each taxon that was evaluated, with its conclusion."""
    skipped: dict[str, str]
    """The other taxa, each with the reason."""
    fits: int
    failed_fits: int
    report: Path

    def __str__(self) -> str:
        lines = [f"{taxon}\n  {conclusion}" for taxon, conclusion in self.conclusions]
        for reason in dict.fromkeys(self.skipped.values()):
            names = [taxon for taxon, why in self.skipped.items() if why == reason]
            more = f" and {len(names) - NAMES_SHOWN:,} more, named in the report" if len(names) > NAMES_SHOWN else ""
            lines.append(f"{reason}\n  {', '.join(names[:NAMES_SHOWN])}{more}")
        return "\n".join(
            [*lines, f"{self.fits:,} fits, of which {self.failed_fits:,} failed.", f"Report: {self.report}"]
        )


def run_evaluation(settings: Settings) -> Evaluated:
    out, home = Folder(settings.out), Folder(settings.out / "evaluation")
    with out.open_curated() as db:
        study, cells = read_study(db, settings), presence_cells(db)
        names, skipped = _choose_taxa(cells, settings.evaluation)
        _check_test_set(db, settings.evaluation.test_set)
        sites = read_survey_sites(db, study)
        taxa = {name: read_taxon(db, study, name, sites) for name in names}

    # The evaluation's own lock: the nightly run may publish while the models are fitted.
    with home.lock(), open_results() as results:
        folds = {name: hold_out(study, taxon) for name, taxon in taxa.items()}
        curated = curate_without(folds, study, home.root / ".night")
        jobs = [(name, (study, taxon, folds[name], curated[name])) for name, taxon in taxa.items()]
        plans: dict[str, Plan] = {}
        for name, plan in run_jobs(_plan, jobs, settings.compute, label="Selecting records", total=len(jobs)):
            if isinstance(plan, Failure):
                skipped[name] = f"Skipped, as the selection failed ({plan.reason})."
            else:
                plans[name] = plan
        workshop = Workshop(home.root / "jobs")
        trials = {
            (name, protocol.name, key): trial
            for name, plan in plans.items()
            for protocol in plan
            for key, trial in protocol.trials.items()
        }
        workshop.run(trials, settings.compute)

        verdicts = {
            name: _summarise(results, name, plan, workshop)
            for name, plan in terminal.tracked(plans.items(), "Comparing", len(plans))
        }
        every = verdicts | {name: ("skipped", reason) for name, reason in skipped.items()}
        rows = [(name, study.run_id, cells[name], *verdict) for name, verdict in every.items()]
        add_rows(results, "taxa", pd.DataFrame(rows, columns=results.table("evaluation_taxa").columns))
        report = write_report(results, study, home.root)
        publish_results(results, out)
        workshop.sweep()
        counts = "SELECT coalesce(sum(fits), 0), coalesce(sum(fits) FILTER (error IS NOT NULL), 0) FROM evaluation_fits"
        fits, failed = results.sql(counts).fetchall()[0]
    return Evaluated([(name, text) for name, (_, text) in verdicts.items()], skipped, fits, failed, report)


def _choose_taxa(cells: dict[str, int], settings: Evaluation) -> tuple[list[str], dict[str, str]]:
    for name in settings.taxa:
        if name not in cells:
            raise InputError(f"There is no taxon {name!r} among the records.{did_you_mean(name, cells)}")
    names = list(dict.fromkeys(settings.taxa or cells))
    enough = [name for name in names if cells[name] >= settings.min_presence_cells]
    chosen = enough if settings.taxa else enough[: settings.max_taxa]
    beyond = f"Skipped, as not among the {settings.max_taxa} best recorded. Use --taxon, or raise evaluation.max_taxa."
    scarce = f"Skipped, with presences in fewer than {settings.min_presence_cells} cells of the environment."
    skipped = dict.fromkeys(enough[len(chosen) :], beyond)
    return chosen, skipped | {name: scarce for name in names if cells[name] < settings.min_presence_cells}


def _check_test_set(db: sql.Database, wanted: str | None) -> None:
    known = [name for (name,) in db.sql("SELECT DISTINCT test_set FROM validation_sites ORDER BY 1").fetchall()]
    if wanted and wanted not in known:
        hint = f"The sets are {', '.join(known)}." if known else "Give `sdmqc run` surveys with coordinates first."
        raise InputError(f"evaluation.test_set: there is no survey set {wanted!r}. {hint}")


def _plan(study: Study, taxon: Taxon, folds: list[Fold], curated: list[Records]) -> Plan:
    papers: list[type[Lin | Matutini]] = [Lin, Matutini]
    wanted = study.settings.evaluation.protocols
    common = CommonTest(study, taxon.name, folds, curated)
    return common, *(paper(study, taxon) for paper in papers if paper.name in wanted)


def _summarise(results: sql.Database, name: str, plan: Plan, workshop: Workshop) -> tuple[str, str]:
    """Add a taxon's rows to the results, and give its verdict and conclusion."""
    for protocol in plan:
        outcomes = {key: workshop.outcome((name, protocol.name, key)) for key in protocol.trials}
        if outcomes:
            fits = pd.concat(fit_rows(key[0], protocol.trials[key].models, each) for key, each in outcomes.items())
            fits = fits.groupby(["training_set", "model", "error"], as_index=False, dropna=False, sort=False).sum()
            gathered: dict[str, list[pd.DataFrame]] = {"fits": [fits]}
            for topic, rows in protocol.results(outcomes):
                gathered.setdefault(topic, []).append(rows)
            for topic, frames in gathered.items():
                add_rows(results, topic, pd.concat(frames), taxon=name, protocol=protocol.name)
    comparisons = sql.rows(results, "FROM evaluation_comparisons WHERE taxon = ?", name)
    return conclude(comparisons, plan[0])
