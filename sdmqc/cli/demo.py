from pathlib import Path

import click

from sdmqc.cli import options


@click.command("demo")
@options.out
def command(out: Path) -> None:
    """Simulate a scheme with known errors, curate it for two nights, and say where the report is."""
    from sdmqc.demo.nights import errors_found, run_demo
    from sdmqc.store.folder import Folder

    folder = Folder(out.resolve())
    click.echo(f"Simulating an amphibian atlas in {folder.simulated}")
    summary = run_demo(folder)
    click.echo(f"\n{'Planted error':<22}{'records':>8}{'caught':>8}")
    for kind, planted, caught in errors_found(folder):
        click.echo(f"{kind:<22}{planted:>8,}{caught:>8,}")
    click.echo(f"\n{summary}")
