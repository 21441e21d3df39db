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

    A night uses the settings file or, if that names no records, the files and settings of the latest run.
    """
    from sdmqc.orchestration.schedule import serve
    from sdmqc.settings.loading import load_settings
    from sdmqc.store.folder import Folder

    file = options.settings_file(config)
    settings = load_settings(options.typed({"out": out}), config=file)
    as_last_run = not settings.delivered_paths()
    if as_last_run:
        Folder(settings.out).latest_settings()  # Fail now, not in the night, if there is none.
    parameters = {"config": file and str(file.resolve()), "settings": {"out": str(settings.out)}}
    serve(
        f"{settings.out.parent.name}-{settings.out.name}",
        cron,
        timezone,
        port,
        parameters | {"as_last_run": as_last_run},
    )
