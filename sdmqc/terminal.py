"""Progress on the terminal. It goes to standard error, and shows only where someone is watching."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

Item = TypeVar("Item")

console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def tracked(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    columns = TextColumn(f"{label:<28}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        yield from progress.track(items, total=total)
