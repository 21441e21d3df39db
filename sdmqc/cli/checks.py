import textwrap
from pathlib import Path

import click

from sdmqc.cli import options
from sdmqc.errors import InputError, did_you_mean


@click.command("checks")
@click.argument("name", required=False)
@options.config
@options.out
def command(name: str | None, config: Path | None, out: Path) -> None:
    """List the checks, or explain the one called NAME, as the latest run or the settings file has them."""
    from sdmqc.judging.declarations import load_checks
    from sdmqc.settings.loading import load_settings
    from sdmqc.store.folder import Folder

    stored = Folder(out).latest_settings() if Folder(out).curated.exists() else None
    settings = load_settings(config=options.settings_file(config), stored=stored)
    checks = {check.name: check for check in load_checks(settings.checks)}
    if name is None:
        for check in checks.values():
            click.echo(f"{check.name:<30} {check.effect:<8} {check.stage:<10} {check.explanation.split('. ')[0]}")
        return
    if name not in checks:
        raise InputError(f"There is no check {name!r}.{did_you_mean(name, checks)}")
    check = checks[name]
    click.echo(f"{name}\n\n{textwrap.fill(check.explanation, 100)}\n")
    for field, value in check.model_dump(exclude={"name", "family", "explanation"}).items():
        if value:
            click.echo(f"{field + ':':<12} {' '.join(str(value).split())}")
