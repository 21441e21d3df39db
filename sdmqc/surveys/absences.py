"""Absences that can be trusted (Matutini et al. 2021, section 1.2.2)."""

from itertools import chain

import pyarrow as pa

from sdmqc.bundled import WAREHOUSE
from sdmqc.geography.grid import Grid
from sdmqc.night import Night
from sdmqc.surveys.names import as_used
from sdmqc.surveys.scripts import run_script
from sdmqc.surveys.validation import set_nothing_aside, set_sites_aside
from sdmqc.surveys.visits import find_visits

MAX_UNCERTAINTY_M = 1000


def infer_absences(night: Night) -> None:
    """Make `site_status`, the tables of visits and detectability, and the validation sets."""
    if not find_visits(night):
        night.db.execute("DROP TABLE IF EXISTS site_status")
        night.db.execute((WAREHOUSE / "published" / "site_status.sql").read_text(encoding="utf-8"))
        set_nothing_aside(night, because="there are no survey visits")
        return
    from sdmqc.surveys.detectability import estimate_detectability

    settings = night.settings.absences
    estimate_detectability(night)
    _project_sites(night)
    _store_targets(night)
    run_script(night, "evidence.sql", site_m=settings.site_m, reach_m=settings.site_m + MAX_UNCERTAINTY_M)
    run_script(night, "status.sql", **settings.model_dump(include={"confidence", "max_probability_present"}))
    set_sites_aside(night)


def _project_sites(night: Night) -> None:
    placed = "SELECT site, decimalLongitude, decimalLatitude FROM survey_sites WHERE decimalLatitude IS NOT NULL"
    site, longitude, latitude = night.db.sql(placed).fetchnumpy().values()
    x_m, y_m = Grid.of(night.db).project(longitude, latitude)
    night.store("survey_points", pa.table({"site": site, "x_m": x_m, "y_m": y_m}))


def _store_targets(night: Night) -> None:
    """A target without a taxon vouches for its detectability group and the easier ones."""
    listed = night.settings.absences.target_species
    by_taxon = listed.items() if isinstance(listed, dict) else [(None, listed)]
    named = [(taxon, target) for taxon, targets in by_taxon for target in targets]
    used = as_used(night, chain(*named), "absences.target_species")
    pairs = [{"taxon": used.get(taxon), "target": used.get(target)} for taxon, target in named]
    night.store("survey_targets", pa.Table.from_pylist(pairs, pa.schema({"taxon": "string", "target": "string"})))
