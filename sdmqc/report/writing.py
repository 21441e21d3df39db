"""Write the report: the overview, and a page that shows any one taxon."""

import json
from pathlib import Path

from sdmqc.geography.grid import SQUARE_NAME
from sdmqc.night import Night
from sdmqc.report import maps
from sdmqc.report.pages import HERE, environment
from sdmqc.store import sql

# Taxa share data files, since 20,000 files would take longer to write than the rest of the night.
TAXA_PER_FILE = 25
TEMPLATES = environment()


def write_report(night: Night) -> None:
    folder, settings = night.staging.report, night.settings
    (folder / "taxa").mkdir(parents=True, exist_ok=True)
    with night.staging.open_curated() as db:
        db.execute(f"SET VARIABLE first_year = {settings.period.first_year}")
        db.execute(f"SET VARIABLE last_year = {settings.period.last_year}")
        db.execute(f"CREATE {SQUARE_NAME}")
        db.execute(sql.beside(__file__, "summaries.sql"))
        facts = {query.stem: sql.rows(db, query.read_text(encoding="utf-8")) for query in (HERE / "queries").iterdir()}
        run = facts["runs"][-1]
        context = facts | {
            "run": run,
            "settings": settings,
            "chosen": json.dumps(json.loads(run["settings"]), indent=2, ensure_ascii=False),
            "basemap": maps.basemap(db),
            "coverage": maps.coverage(db),
            "gaps": maps.located(db, facts["gaps"]),
            "taxa_per_file": TAXA_PER_FILE,
        }
        _write_taxa(db, folder / "taxa")
    for page in ("index.html", "taxon.html"):
        (folder / page).write_text(TEMPLATES.get_template(page).render(context), encoding="utf-8")


def _write_taxa(db: sql.Database, folder: Path) -> None:
    """As scripts, which a page opened from disk may load where it may not fetch JSON."""
    files = db.sql(
        f"""SELECT number // {TAXA_PER_FILE}, string_agg(to_json(page), ',' ORDER BY number)
            FROM ({sql.beside(__file__, "taxon.sql")}) AS page GROUP BY ALL"""
    )
    for number, pages in files.fetchall():
        (folder / f"{number}.js").write_text(f"showTaxon([{pages}]);", encoding="utf-8")
