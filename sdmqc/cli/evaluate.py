from pathlib import Path
from typing import Any

import click

from sdmqc.cli import options


@click.command("evaluate")
@click.option("--taxon", "taxa", metavar="NAME", multiple=True, help="Only this taxon; may be repeated.")
@click.option("--replicates", type=int, metavar="N", help="Random splits of each training set; by default 10.")
@options.config
@options.preset
@options.assignments
@options.out
def command(
    taxa: tuple[str, ...], replicates: int | None, config: Path | None, assignments: tuple[str, ...], **given: Any
) -> None:
    """Show whether curation helped, by the protocols of Lin et al. and Matutini et al.

    Conclusions come from one test set that took no part in selection: the surveys, or else held-out blocks
    of the benchmark. Settings default to the latest run's, and an interrupted evaluation resumes.

    \b
    sdmqc evaluate --taxon "Bufo bufo" --replicates 50
    """
    from sdmqc.evaluation import evaluate
    from sdmqc.settings.loading import from_assignments, merged

    settings = merged(from_assignments(assignments), options.typed(given))
    click.echo(evaluate(taxa=taxa, replicates=replicates, config=options.settings_file(config), **settings))
