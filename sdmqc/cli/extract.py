from pathlib import Path
from typing import Any

import click

from sdmqc.cli import options


@click.command("extract")
@click.argument("posts", type=options.PATH)
@click.option("--checklist", type=options.PATH, help="The taxa to look for, with synonyms and common names.")
@click.option("--to", type=options.PATH, required=True, metavar="FILE", help="The CSV file to write.")
@click.option("--gazetteer", type=options.PATH, help="Your place names; by default GeoNames towns.")
@click.option("--country", "countries", metavar="CODE", multiple=True, help="Look only for towns of this country.")
@click.option("--region", type=options.PATH, help="Look only for towns in this polygon layer.")
@options.config
@options.assignments
@options.out
def command(posts: Path, to: Path, config: Path | None, assignments: tuple[str, ...], out: Path, **given: Any) -> None:
    """Turn free-text posts into Darwin Core records.

    POSTS is a table with the columns id and text, and optionally author, posted and link. Posts that give no
    record are listed, with the reason, beside FILE. The settings of the latest run in --out apply, if there is one.

    \b
    sdmqc extract posts.csv --checklist birds.csv --country TW --to records.csv
    """
    from sdmqc.posts.files import extract_to, skipped_file
    from sdmqc.settings.loading import from_assignments, load_settings
    from sdmqc.store.folder import Folder

    typed = options.typed(given)
    where = {key: typed.pop(key) for key in ("gazetteer", "countries") if key in typed}
    stored = Folder(out).latest_settings() if Folder(out).curated.is_file() else None
    settings = load_settings(
        from_assignments(assignments), typed, {"posts": where}, config=options.settings_file(config), stored=stored
    )
    records, skipped = extract_to(posts, to, settings)
    click.echo(f"Records: {len(records):,}, in {to}")
    click.echo(f"  in doubt, for review: {records.identificationQualifier.count():,}")
    click.echo(f"  without a place: {records.decimalLatitude.isna().sum():,}")
    click.echo(f"  without a date: {records.eventDate.isna().sum():,}")
    click.echo(f"Posts without a taxon: {len(skipped):,}, in {skipped_file(to)}")
    narrowed = settings.posts.gazetteer or settings.posts.countries or settings.region
    if records.decimalLatitude.hasnans and not narrowed:
        click.echo("Few of the world's towns are safe to guess. To place more, give --country or --gazetteer.")
