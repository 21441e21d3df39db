"""Split lines of text into rows, so that one bad line never costs its neighbours."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from sdmqc.ingest.reading.header import is_blank
from sdmqc.ingest.reading.table import MAX_ROW_CHARACTERS, Row

MAX_LINES_IN_ROW = 1000
UNCLOSED_QUOTE = "A quotation mark is never closed."
Fits = Callable[[list[str]], bool]

csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    quote: str = '"'
    spaced: bool = False
    """A space follows each delimiter."""

    def split(self, line: str) -> list[str]:
        """The cells of a line whose quotation marks are only text."""
        cells = line.rstrip("\r\n").split(self.delimiter)
        return [cell.lstrip(" ") for cell in cells] if self.spaced else cells

    def parse(self, lines: Iterable[str], *, strict: bool) -> list[str]:
        options = {"delimiter": self.delimiter, "quotechar": self.quote, "skipinitialspace": self.spaced}
        return next(csv.reader(lines, strict=strict, **options))  # type: ignore[arg-type]


def split_rows(lines: Iterable[str], dialect: Dialect, fits: Fits = bool, first_line: int = 1) -> Iterator[Row]:
    r"""The rows that are not blank. `fits` says whether some cells can be a row of this table.

    >>> lines = ['a,"two\n', 'lines"\n', 'b,"open\n', "c,d\n"]
    >>> [(row.line, row.fault or row.cells) for row in split_rows(lines, Dialect(","))]
    [(1, ['a', 'two\nlines']), (3, 'A quotation mark is never closed.'), (4, ['c', 'd'])]
    """
    unread, put_back = iter(lines), deque[str]()

    def following(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while line := put_back.popleft() if put_back else next(unread, ""):
            taken.append(line)
            yield line

    number = first_line
    while line := put_back.popleft() if put_back else next(unread, ""):
        taken, fault = [line], None
        if not dialect.quote or dialect.quote not in line:
            cells = dialect.split(line)
        elif not (cells := _well_quoted(following(taken), taken, dialect, fits)):
            put_back.extendleft(reversed(taken[1:]))
            taken = [line]
            cells, fault = _badly_quoted(line, dialect, fits)
        if not is_blank(cells):
            yield Row(number, cells, "".join(taken), fault)
        number += len(taken)


def _well_quoted(lines: Iterator[str], taken: list[str], dialect: Dialect, fits: Fits) -> list[str]:
    """The cells of the next row if it obeys the rules of CSV, else none."""
    try:
        cells = dialect.parse(islice(lines, MAX_LINES_IN_ROW), strict=True)
    except csv.Error:
        return []
    if len(taken) == 1:
        return cells if fits(cells) or dialect.delimiter != "\t" else []
    # Two stray marks would swallow the rows between them. In a narrow CSV, though, prose can look like a row.
    whole_rows = all(len(dialect.split(line)) == len(cells) for line in taken)
    swallowed = whole_rows and (dialect.delimiter == "\t" or len(cells) > 4)
    return cells if fits(cells) and not swallowed else []


def _badly_quoted(line: str, dialect: Dialect, fits: Fits) -> tuple[list[str], str | None]:
    """Read a line with stray quotation marks by itself."""
    forgiven = dialect.parse([line.rstrip("\r\n") + "\n"], strict=False)
    unclosed = forgiven[-1].endswith("\n")
    as_text = dialect.split(line)
    if dialect.delimiter == "\t" and fits(as_text):
        return as_text, None
    if unclosed:
        return as_text, UNCLOSED_QUOTE
    return as_text if fits(as_text) and not line.startswith(dialect.quote) else forgiven, None
