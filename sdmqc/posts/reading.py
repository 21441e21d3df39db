"""The user's table of posts."""

import re
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from dateutil import parser

from sdmqc.errors import InputError
from sdmqc.ingest.headers import find_column
from sdmqc.ingest.tables import read_table

_SPELLINGS = {
    "id": ("id", "post_id", "status_id", "tweet_id", "uri"),
    "text": ("text", "full_text", "content", "message", "caption", "body", "post", "description"),
    "author": ("author", "recordedBy", "user", "username", "handle", "account", "acct", "observer"),
    "posted": (
        *("posted", "date_posted", "posted_at", "posted_on", "post_date"),
        *("created_at", "created", "published", "date", "timestamp"),
    ),
    "link": ("link", "url", "permalink"),
}
_TWO_WAYS = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d\d")


class Post(NamedTuple):
    id: str
    text: str
    author: str | None = None
    posted: date | None = None
    link: str | None = None


def read_posts(path: Path, day_first: bool | None) -> list[Post]:
    """Each post once. One without an id is known by its content."""
    table = read_table(path)
    columns = {field: find_column(table, *spellings) for field, spellings in _SPELLINGS.items()}
    if not columns["text"]:
        raise InputError(f"{path.name} has no column named 'text'. Its columns are {', '.join(table)}.")
    cells = pd.DataFrame({field: table[column] if column else "" for field, column in columns.items()})
    cells = cells.fillna("").drop_duplicates()
    days = _days_posted(cells["posted"], path, day_first)
    posts = []
    for key, text, author, posted, link in zip(*(cells[field].tolist() for field in _SPELLINGS), strict=True):
        key = key or link or sha256(repr((text, author, posted)).encode()).hexdigest()[:16]
        posts.append(Post(key, text, author or None, days.get(posted), link or None))
    return posts


def _days_posted(cells: pd.Series, path: Path, day_first: bool | None) -> dict[str, date]:
    distinct = cells[cells != ""].drop_duplicates()
    pairs = [(int(match[1]), int(match[2])) for match in map(_TWO_WAYS.match, distinct.tolist()) if match]
    if day_first is None and any(one != other for one, other in pairs):
        day_first, month_first = (max(numbers) > 12 for numbers in zip(*pairs, strict=True))
        if day_first == month_first:
            raise InputError(f"{path.name}: dates of posting may have the day or the month first. Set posts.day_first.")
    days = {}
    for line, cell in distinct.items():
        try:
            days[cell] = _day(cell, bool(day_first))
        except (ValueError, OverflowError):
            raise InputError(
                f"{path.name}, line {line}: {cell!r} is not a day. Write it as 2024-06-12, or leave it blank."
            ) from None
    return days


def _day(cell: str, day_first: bool) -> date:
    """The day as written, in the writer's own time zone.

    >>> print(_day("2024-06-02T23:30:00-05:00", True), _day("2/6/24 9:15", True), _day("1717372800", True))
    2024-06-02 2024-06-02 2024-06-03
    """
    if re.match(r"(19|20)\d\d-\d\d-\d\d", cell):
        return date.fromisoformat(cell[:10])
    if re.fullmatch(r"1\d{9}(\d{3}|\.\d+)?", cell):
        return pd.Timestamp(int(cell[:10]), unit="s").date()
    # A part that the cell lacks would come from the default, so two defaults must agree.
    one, other = (
        parser.parse(cell, default=default, dayfirst=day_first and bool(_TWO_WAYS.match(cell)), ignoretz=True).date()
        for default in (pd.Timestamp("2000-01-01"), pd.Timestamp("2004-03-03"))
    )
    if one != other or one.year < 1900:
        raise ValueError(cell)
    return one
