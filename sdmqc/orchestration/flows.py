"""The Prefect flows. Each runs the same code as its command, and fails if the gate holds the run."""

from collections.abc import Callable
from pathlib import Path
from textwrap import indent
from typing import Any

from prefect import flow, task
from prefect.artifacts import create_markdown_artifact
from prefect.cache_policies import NO_CACHE
from prefect.settings import PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS, temporary_settings
from prefect.states import Failed

from sdmqc.errors import InputError, RunHeld
from sdmqc.night import Night, Stage
from sdmqc.nightly.curation import curate
from sdmqc.nightly.summary import Summary
from sdmqc.settings import Settings
from sdmqc.settings.loading import chosen, load_settings
from sdmqc.store.folder import Folder

RETRY_DELAYS_S = [2.0, 60.0]


@flow(name="sdmqc-nightly", persist_result=False)
def nightly(config: str | None = None, settings: dict[str, Any] | None = None, as_last_run: bool = False) -> Any:
    """Curate with the settings of the file `config`, read anew each night, and `settings` over them.

    `as_last_run` puts the latest run's files and settings beneath both.
    """
    try:
        summary = with_retries(lambda: curate(_settings(config, settings, as_last_run), as_task))
    except (RunHeld, InputError) as cause:
        _show("sdmqc-summary", str(cause))
        # Returned, since Prefect would log a traceback for what is no fault of the program.
        return Failed(message=str(cause), data=cause)
    _show("sdmqc-summary", str(summary))
    return summary


@flow(name="sdmqc-evaluation", persist_result=False)
def evaluation(config: str | None = None, settings: dict[str, Any] | None = None) -> Any:
    """Evaluate the latest publication, and give the path of the report."""
    from sdmqc.evaluation import evaluate

    try:
        evaluated = evaluate(config=config, **settings or {})
    except InputError as cause:
        _show("sdmqc-evaluation", str(cause))
        return Failed(message=str(cause), data=cause)
    _show("sdmqc-evaluation", str(evaluated))
    return evaluated.report


def with_retries(night: Callable[[], Summary]) -> Summary:
    """The whole night again, from a fresh copy of the warehouse: a stage that failed may have half changed its own."""
    return _in_task(night, name="night", retries=len(RETRY_DELAYS_S), retry_delay_seconds=RETRY_DELAYS_S)


def as_task(stage: Stage, night: Night) -> None:
    _in_task(lambda: stage(night), name=stage.__name__, description=stage.__doc__)


def _in_task(work: Callable[[], Any], **options: Any) -> Any:
    refusals: list[Exception] = []

    # A closure, so that Prefect neither hashes nor walks the night and its connection.
    def attempt() -> Any:
        try:
            return work()
        except (InputError, RunHeld) as refusal:  # Trying again would not mend it.
            refusals.append(refusal)

    result = task(cache_policy=NO_CACHE, **options)(attempt)()
    if refusals:
        raise refusals[0]
    return result


def run_nightly(settings: Settings) -> Summary:
    """Run the flow now, on the configured server or else on a temporary one."""
    # A first temporary server migrates its database, which outlasts Prefect's default patience.
    with temporary_settings({PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS: 180}):
        return nightly(settings=chosen(settings))


def _settings(config: str | None, own: dict[str, Any] | None, as_last_run: bool) -> Settings:
    file = Path(config) if config else None
    loaded = load_settings(own or {}, config=file)
    return load_settings(own or {}, config=file, stored=Folder(loaded.out).latest_settings()) if as_last_run else loaded


def _show(key: str, text: str) -> None:
    # Indented, it is a code block, in which names and reasons stay text.
    create_markdown_artifact(indent(text, "    "), key=key)
