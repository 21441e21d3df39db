import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from sdmqc.cli import options
from sdmqc.errors import InputError


# A query may begin with a comment, which looks like an option.
@click.command("sql", context_settings={"ignore_unknown_options": True})
@click.argument("query")
@options.out
def command(query: str, out: Path) -> None:
    """Query the published tables: a table on a terminal, CSV in a pipe.

    \b
    sdmqc sql "SELECT check_name, count(*) FROM flags GROUP BY ALL"
    """
    import duckdb

    from sdmqc.store.folder import Folder
    from sdmqc.store.spreadsheet import write_csv
    from sdmqc.store.sql import first_line

    with Folder(out).open_curated() as db, TemporaryDirectory() as scratch:
        try:
            table = db.sql(query)
            if table is None:
                return
            if sys.stdout.isatty():
                table.show(max_width=shutil.get_terminal_size().columns, max_rows=100)
                return
            write_csv(db, table.sql_query(), Path(scratch, "answer.csv"))
        except duckdb.Error as error:
            raise InputError(first_line(error)) from None
        with Path(scratch, "answer.csv").open("rb") as answer:
            shutil.copyfileobj(answer, sys.stdout.buffer)
