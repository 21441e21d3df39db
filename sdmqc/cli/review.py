from pathlib import Path

import click

from sdmqc.cli import options
from sdmqc.errors import counted


@click.group("review")
def command() -> None:
    """Decide on doubtful records in a spreadsheet."""


@command.command("export")
@click.argument("file", type=options.PATH)
@options.out
def export(file: Path, out: Path) -> None:
    """Write the review queue to a .csv or .xlsx FILE, with empty decision, reviewer and comment columns."""
    from sdmqc.review.sheet import export_queue
    from sdmqc.store.folder import Folder

    waiting = export_queue(Folder(out), file)
    click.echo(
        f"{file} lists {counted(waiting, 'record')}. Enter accept or reject, then run `sdmqc review import {file}`."
    )


@command.command("import")
@click.argument("file", type=options.PATH)
@options.out
def import_(file: Path, out: Path) -> None:
    """Take in the decisions in FILE, and publish again. A row without a decision stays in the queue."""
    from sdmqc.nightly.curation import import_decisions
    from sdmqc.store.folder import Folder

    click.echo(import_decisions(Folder(out), file) or f"{file} holds no new decision.")
