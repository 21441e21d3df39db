"""The faults that a user can mend. The command line prints them as one line, without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad usage, settings or input. The message names the cause and what to do next."""


class RunHeld(Exception):
    """The gate held the run. The message says why, and the last publication stands."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint to end a message with, or nothing when no known word is close.

    >>> did_you_mean("enviroment", ["environment", "benchmark"])
    " Did you mean 'environment'?"
    """
    close = get_close_matches(word, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"
