"""The `sdmqc` command. Each public module here defines one `command`, and imports its work only when it runs."""

import atexit
import gc
import pkgutil
from importlib import import_module
from typing import Any

import click

from sdmqc import __version__
from sdmqc.errors import InputError, RunHeld


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if module.name != "options"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in self.list_commands(ctx) else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from None
        except RunHeld as held:
            click.echo(held, err=True)
            ctx.exit(3)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise BadInput(f"{error.strerror}: {error.filename}" if error.filename else str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="sdmqc")
def main() -> None:
    """Curate citizen-science species records, night after night.

    Exit status: 0 done, 2 bad usage or input, 3 held by the gate.
    """
    # The libraries make many lasting objects, and searching them for garbage would slow every small night.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
