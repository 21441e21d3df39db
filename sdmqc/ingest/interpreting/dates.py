"""Dates as people and programs write them, read as a first and a last day. No day is ever invented."""

import calendar
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from sdmqc.ingest.headers import folded

_MONTH_NAMES = (
    "january janvier enero januar januari janeiro gennaio i",
    "february fevrier febrero februar februari fevereiro febbraio ii",
    "march mars marzo marz maart mrt mrz marco iii",
    "april avril abril aprile iv",
    "may mai mayo mei maio maggio v",
    "june juin junio juni junho giugno vi",
    "july juillet julio juli julho luglio vii",
    "august aout agosto augustus viii",
    "september septembre septiembre setembro settembre ix",
    "october octobre octubre oktober outubro ottobre x",
    "november novembre noviembre novembro xi",
    "december decembre diciembre dezember dezembro dicembre xii",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, start=1)
    for name in names.split()
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_FILLER = re.compile(
    r"(?<=\d)(st|nd|rd|th|er)\b|\b(of|de|(mon|tue|tues|wed|wednes|thu|thur|thurs|fri|sat|satur|sun)(day)?)\b"
    r"|\b(lun|mar|mercre|jeu|vendre|same)di\b|\bdimanche\b"
    r"|\b(mon|diens|donners|frei|sams|sonn)tag\b|\bmittwoch\b|['’](?=\d\d$)|[年月日]|z$",
    re.IGNORECASE,
)
_RANGE_MARKS = re.compile(r"\s+(?:to|au|bis|-)\s+|\s*[–—]\s*|/|-")
_NUMERIC = re.compile(r"(\d\d?)([/.\- ]) ?(\d\d?)\2 ?(\d{4}|\d\d)\b")
_SPREADSHEET_EPOCH = date(1899, 12, 30)


class Span(NamedTuple):
    date_start: date | None = None
    date_end: date | None = None


def read_dates(start: str | None, end: str | None = None, day_first: bool = True) -> Span:
    """The days that a date, or a pair of dates, can mean. The time of day has been cut off.

    >>> [str(day) for day in read_dates("2020-02")]
    ['2020-02-01', '2020-02-29']
    >>> [str(day) for day in read_dates("2017-09-10/15")]
    ['2017-09-10', '2017-09-15']
    >>> read_dates("2021-02-30")
    Span(date_start=None, date_end=None)
    """
    first = _span(start, day_first) if start else None
    last = _span(end, day_first) if end else first
    return Span(first[0], last[1]) if first and last and first[0] <= last[1] else Span()


def order_votes(dates: Iterable[tuple[str, str | None]]) -> tuple[list[str], list[str], list[str]]:
    """Of these (date, month column) pairs, the dates that must be day first, must be month first, and could be either.

    >>> order_votes([("26/9/24", None), ("3/4/24", "3"), ("5/6/24", None), ("7/7/24", None), ("2024-01-02", None)])
    (['26/9/24'], ['3/4/24'], ['5/6/24'])
    """
    day_first: list[str] = []
    month_first: list[str] = []
    either: list[str] = []
    for text, month in dates:
        match = _NUMERIC.match(_FILLER.sub("", text).strip(" ,"))
        # Nobody who puts the month first writes full stops.
        if not match or match[2] == "." or int(match[1]) == int(match[3]):
            continue
        as_day, as_month = (_span(text, order) for order in (True, False))
        if as_day and as_month and month and month.isdecimal():
            as_day, as_month = (span if span[0].month == int(month) else None for span in (as_day, as_month))
        if as_day and as_month:
            either.append(text)
        elif as_day or as_month:
            (day_first if as_day else month_first).append(text)
    return day_first, month_first, either


def _span(text: str, day_first: bool) -> tuple[date, date] | None:
    if len(text) > 80:
        return None
    text = _FILLER.sub(" ", unicodedata.normalize("NFKC", text)).strip(" ,")
    # Archives write an unknown day or month as ?? or xx.
    text = re.sub(r"(?i)\?\?|\bxx\b", "00", text)
    if decade := re.fullmatch(r"([12]\d\d0)['’]?s", text):
        return date(int(decade[1]), 1, 1), date(int(decade[1]) + 9, 12, 31)
    if single := _days(_parts(text, day_first)):
        return single
    for mark in _RANGE_MARKS.finditer(text):
        before, after = text[: mark.start()], text[mark.end() :]
        # In 2021-02-30 the hyphens belong to a date that does not exist.
        if mark[0] in before + after and not (_parts(before, day_first)[2:] and _parts(after, day_first)[2:]):
            continue
        opening, closing = _ends(before, after, day_first)
        first, last = _days(opening), _days(closing)
        if first and last and first[0] <= last[1]:
            return first[0], last[1]
    return None


def _ends(before: str, after: str, day_first: bool) -> tuple[list[int], list[int]]:
    """The two ends of a range. In 2017-09-10/15 and in 10-15 May 2017, one borrows from the other."""
    opening, closing = _parts(before, day_first), _parts(after, day_first)
    if len(opening) == 1 and re.fullmatch(r"[2-9]\d|1[4-9]", after) and opening[0] % 100 < int(after):
        return opening, [opening[0] // 100 * 100 + int(after)]  # 1980-85
    if len(opening) > 1 and re.fullmatch(r"\d\d(-\d\d)?", after):
        short = [int(number) for number in after.split("-")]
        return opening, opening[: -len(short)] + short
    if closing[2:] and re.fullmatch(r"\d\d?\.?", before):
        return [*closing[:2], int(before.rstrip("."))], closing
    if closing and not opening and re.search(r"[^\W\d]", before):
        return _parts(f"{before} {closing[0]}", day_first), closing
    return opening, closing


def _parts(text: str, day_first: bool) -> list[int]:
    """The year, month and day, as far as they are given; nothing if this is not one date."""
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return list((_SPREADSHEET_EPOCH + timedelta(int(text[:5]))).timetuple()[:3])
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)?(\d{6}|\.0)?", text):
        return [int(number) for number in compact.groups()[:3] if number]
    # "-1980" is some time up to that year.
    if re.search(r"[^\w\s/.,-]|^-\d{4}$", text) or ("/" in text and "-" in text):
        return []
    words = re.findall(r"[^\W\d_]+|\d+", text.removesuffix(".0"))
    numbers = [word for word in words if word.isdecimal()]
    months = [_MONTHS.get(folded(word), -1) for word in words if not word.isdecimal()]
    if not numbers or len(words) > 3 or len(months) > 1 or -1 in months:
        return []
    year_first = len(numbers[0]) == 4
    year, *rest = numbers if year_first else numbers[::-1]
    if any(len(number) > 2 for number in rest) or not (len(year) == 4 or (len(year) == 2 and len(words) == 3)):
        return []
    if not (year_first or day_first or "." in text):
        rest.reverse()
    return [int(year) if len(year) == 4 else _latest_year_ending(int(year)), *months, *map(int, rest)]


def _latest_year_ending(digits: int) -> int:
    this_year = date.today().year
    return this_year - (this_year - digits) % 100


def _days(parts: list[int]) -> tuple[date, date] | None:
    """The first and last day of a year, month or day. Databases write an unknown month or day as 00."""
    year, month, day = (*parts, 0, 0, 0)[:3]
    try:
        if month:
            return date(year, month, day or 1), date(year, month, day or calendar.monthrange(year, month)[1])
        return None if day else (date(year, 1, 1), date(year, 12, 31))
    except ValueError:
        return None
