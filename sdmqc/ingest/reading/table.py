"""What every reader returns: a table of text, and an account of the rows it could not read."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from sdmqc.store import sql

MAX_ROW_CHARACTERS = 2_000_000


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str = ""
    fault: str | None = None


@dataclass(frozen=True)
class File:
    """A file on disk. An unpacked one keeps the name that its user knows, and the delivered file it came from."""

    path: Path
    name: str
    origin: Path


@dataclass(eq=False)
class Table:
    """`query` gives the `columns` as text, with null for an empty cell."""

    file: File
    columns: list[str]
    query: str
    lines: Sequence[int] | None = None
    """Where each row starts in the file, if that is known."""
    quarantined: list[Row] = field(default_factory=list)
    ends_mid_row: bool = False
    notes: list[str] = field(default_factory=list)

    def count(self, db: sql.Database) -> int:
        return sql.scalar(db, f"SELECT count(*) FROM ({self.query})")


def spool(file: File, columns: list[str], rows: Iterable[Row], scratch: Path) -> Table:
    """Write rows out in a form that DuckDB cannot misread. Those with a fault are set aside."""
    path, lines, quarantined = scratch / uuid4().hex, array("q"), []
    with path.open("w", encoding="utf-8", errors="replace", newline="") as out:
        for row in rows:
            if row.fault:
                quarantined.append(row._replace(cells=[]))
                continue
            cells = [cell.replace('"', '""') for cell in row.cells] if '"' in "".join(row.cells) else row.cells
            out.write('"' + '","'.join(cells) + '"\n')
            lines.append(row.line)
    return Table(file, columns, "FROM " + read_csv(path, columns, ",", '"'), lines, quarantined)


def read_csv(path: Path, columns: list[str], delimiter: str, quote: str, skip: int = 0, null: str = "") -> str:
    """A call of DuckDB's reader that guesses nothing."""
    types = ", ".join(f"{sql.text(column)}: 'VARCHAR'" for column in columns)
    return f"""read_csv(
        {literal_path(path)}, columns = {{{types}}}, auto_detect = false, header = false, skip = {skip},
        delim = {sql.text(delimiter)}, quote = {sql.text(quote)}, escape = {sql.text(quote)}, comment = '',
        nullstr = {sql.text(null)}, compression = 'none', hive_partitioning = false,
        max_line_size = {MAX_ROW_CHARACTERS * 4}, buffer_size = {MAX_ROW_CHARACTERS * 8})"""


def literal_path(path: Path) -> str:
    """DuckDB takes every path for a pattern.

    >>> print(literal_path(Path("b[1].csv")))
    'b[[]1].csv'
    """
    return sql.text("".join(f"[{character}]" if character in "*?[" else character for character in str(path)))
