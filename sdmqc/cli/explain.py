from pathlib import Path

import click

from sdmqc.cli import options


@click.command("explain")
@click.argument("identifier", metavar="ID")
@options.out
def command(identifier: str, out: Path) -> None:
    """Show one record: its values, flags, reasons and history. ID is a record_id, or the source's own identifier."""
    from sdmqc.history.explanation import explain
    from sdmqc.store.folder import Folder

    click.echo(explain(Folder(out), identifier))
