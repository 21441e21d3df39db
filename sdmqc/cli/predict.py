from pathlib import Path

import click

from sdmqc.cli import options


@click.command("predict")
@click.argument("sites", type=options.PATH, required=False)
@click.option("--to", type=options.PATH, required=True, help="The CSV file; without SITES, the folder for GeoTIFFs.")
@click.option("--taxon", "taxa", metavar="NAME", multiple=True, help="Only this taxon; may be repeated.")
@options.assignments
@options.out
def command(sites: Path | None, to: Path, taxa: tuple[str, ...], assignments: tuple[str, ...], out: Path) -> None:
    """Predict suitability from the model set, corrected for where people look.

    SITES is a table of locationID, decimalLongitude and decimalLatitude. Suitability runs from 0 to 1, and is 0.5
    where a taxon is as likely to be recorded as it is on the whole. It ranks places; it is no probability of presence.

    \b
    sdmqc predict ponds.csv --to suitability.csv
    sdmqc predict --taxon "Bufo bufo" --to maps
    """
    from sdmqc.errors import counted
    from sdmqc.prediction import predict
    from sdmqc.settings.loading import from_assignments

    settings = from_assignments(assignments)
    settings.update(out=out, taxa=taxa)
    made = predict(sites, to, **settings)
    count = made["taxon"].nunique()
    where = f" at {counted(len(made) // count, 'site')}" if sites else ""
    click.echo(f"Suitability for {count:,} {'taxon' if count == 1 else 'taxa'}{where} is in {to}.")
