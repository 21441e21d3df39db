from pathlib import Path
from typing import Any

import click

from sdmqc.cli import options


@click.command("run")
@click.argument("paths", metavar="[NAME=]PATH...", nargs=-1)
@click.option("--benchmark", type=options.PATH, multiple=True, help="Trusted records.")
@click.option("--benchmark-where", metavar="SQL", help="Trusted records among the others.")
@click.option("--surveys", type=options.PATH, multiple=True, help="Protocol visits.")
@click.option("--environment", type=options.PATH, multiple=True, help="Rasters, a folder, polygons or points.")
@click.option("--checklist", type=options.PATH, help="The scheme's taxa, with synonyms and settings.")
@click.option("--region", type=options.PATH, help="A polygon layer of the study region.")
@options.config
@options.preset
@options.assignments
@click.option("--append", is_flag=True, help="Add and update records, but withdraw none.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and store nothing.")
@click.option("--force", is_flag=True, help="Publish even if the gate holds the run.")
@click.option("--prefect", is_flag=True, help="Run the stages as a Prefect flow.")
@options.out
def command(paths: tuple[str, ...], config: Path | None, assignments: tuple[str, ...], **given: Any) -> None:
    """Curate records, and publish them with their flags and a report.

    A PATH is a file or a folder. The paths of one source are the whole of that source, and paths without
    NAME= form one source.

    \b
    sdmqc run gbif.csv --benchmark-where "basisOfRecord = 'PRESERVED_SPECIMEN'" --environment climate/
    """
    from sdmqc.api import run
    from sdmqc.settings.loading import from_assignments, merged

    sources = options.by_source(paths)
    settings = merged(from_assignments(assignments), options.typed(given))
    click.echo(run(sources.pop("records", []), sources, config=options.settings_file(config), **settings))
