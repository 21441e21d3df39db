from pathlib import Path

import click

from sdmqc.cli import options
from sdmqc.errors import InputError


@click.command("init")
@click.argument("paths", metavar="[NAME=]PATH...", nargs=-1, required=True)
@click.option("--to", type=options.PATH, default="sdmqc.yaml", show_default=True, help="The file to write.")
@click.option("--out", type=options.PATH, help="The output folder to name in it.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def command(paths: tuple[str, ...], to: Path, out: Path | None, force: bool) -> None:
    """Write a commented settings file that fits these files, and say what could not be guessed.

    \b
    sdmqc init otters.csv
    """
    from sdmqc.ingest.proposal import as_yaml, propose

    if to.exists() and not force:
        raise InputError(f"{to} exists. Name another file with --to, or replace it with --force.")
    sources = options.by_source(paths)
    proposals = propose(sources)
    try:
        to.write_text(as_yaml(proposals, to.resolve().parent, out and out.resolve()), encoding="utf-8")
    except OSError as error:
        raise InputError(f"{to} cannot be written: {error.strerror}. Name another file with --to.") from None

    for name, proposal in proposals.items():
        formats = ", ".join(dict.fromkeys(proposal.formats.values()))
        click.echo(f"Source {name}: {formats}; role {proposal.source.role}. {proposal.role_reason or ''}".strip())
    questions = dict.fromkeys(question.text for proposal in proposals.values() for question in proposal.questions)
    for question in questions:
        click.echo(f"TO DO: {question}")
    run = "sdmqc run" if to == Path("sdmqc.yaml") else f"sdmqc run --config {to}"
    click.echo(f"Wrote {to}. {'Settle each TO DO in it, then run' if questions else 'Next, run'} `{run}`.")
