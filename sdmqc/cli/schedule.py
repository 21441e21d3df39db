from pathlib import Path

import click

from sdmqc.cli import options


@click.command("schedule")
@click.option("--cron", metavar="EXPR", required=True, help="When to run, such as '0 2 * * *'.")
@click.option("--timezone", default="UTC", show_default=True, help="The zone of --cron, such as Europe/Paris.")
@click.option("--port", default=4200, show_default=True, help="Of the server that starts if PREFECT_API_URL is unset.")
@options.config
@options.out
def command(cron: str, timezone: str, port: int, config: Path | None, out: Path) -> None:
    """Run nightly under Prefect, until stopped.

    A night uses the settings of the folder's latest run or, given --config, those of that file.
    """
    from sdmqc.orchestration.schedule import serve
    from sdmqc.settings.loading import chosen, load_settings

    if config:
        folder = load_settings(options.typed({"out": out}), config=config).out
        parameters = {"config": str(config.resolve()), "settings": {"out": str(folder)}}
    else:
        settings = options.latest_settings(out)
        folder, parameters = settings.out, {"settings": chosen(settings)}
    serve(f"{folder.parent.name}-{folder.name}", cron, timezone, port, parameters)
