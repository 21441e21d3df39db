"""When the organism was seen. A date is a span of days, no narrower than the words allow."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

import regex
from dateparser.languages.loader import default_loader
from dateutil.relativedelta import relativedelta

from sdmqc.posts.text import Phrases, Span, Text, longest_first
from sdmqc.posts.words import LANGUAGES, commonness, key_of

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_UNITS = ("day", "week", "month", "year")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "un": 1, "dos": 2, "deux": 2}
_DAYS_AGO = {
    0: "this morning,this afternoon,this evening,tonight,esta mañana,esta tarde,esta noche,ce matin,ce soir,今早,今晚",
    1: "last night,anoche,昨晚,昨夜",
}
_LINKS = {"st", "nd", "rd", "th", "er", "of", "de", "del", ",", "."}
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_NUMERIC = regex.compile(
    rf"""(?<![\d.,/])(?:
        {_YEAR} (?P<mark>[-/.]) (?P<month>\d\d?) (?P=mark) (?P<day>\d\d?)
      | (?:{_YEAR}\s?年\s?)? (?P<month>\d\d?)\s?月 (?:\s?(?P<day>\d\d?)\s?[日號号])? | {_YEAR}年
      | (?P<either>\d\d?) (?P<mark>[-/.]) (?P<other>\d\d?) (?P=mark) (?:{_YEAR}|(?P<short_year>\d\d))
      | (?P<month>0[1-9]|1[0-2])/{_YEAR} | {_YEAR}[-/](?P<month>0[1-9]|1[0-2])
    )(?![.,/-]?\d)""",
    regex.VERBOSE,
)


class Days(NamedTuple):
    first: date
    last: date

    def __str__(self) -> str:
        """ISO 8601, as Darwin Core asks.

        >>> print(_days(2024, 2, 29), _days(2024, 2), _days(2024), Days(date(2024, 2, 1), date(2024, 2, 3)))
        2024-02-29 2024-02 2024 2024-02-01/2024-02-03
        """
        year, month = self.first.year, self.first.month
        shorter = {_days(year): f"{year}", _days(year, month): f"{year}-{month:02}"}
        return shorter.get(self, f"{self.first}" if self.first == self.last else f"{self.first}/{self.last}")


class When(NamedTuple):
    span: Span
    days: Days | None
    """None where the words give a time that cannot be worked out."""
    relative: bool = False


def find_dates(text: Text, posted: date | None, day_first: bool | None, taken: list[Span]) -> list[When]:
    found = [*_in_figures(text, posted, day_first), *_in_words(text, posted), *_relative(text, posted)]
    return [
        when
        for when in longest_first(found)
        if not text.follows("since", when.span) and not any(when.span.overlaps(span) for span in taken)
    ]


def date_of(text: Text, mention: Span, dates: list[When]) -> tuple[Days | None, str]:
    """The days and their words: from the mention's sentence if it has any, and stated rather than relative."""
    near = text.in_sentence_of(mention, dates) or dates
    near = [when for when in near if not when.relative] or near
    known = [when.days for when in near if when.days]
    words = "; ".join(dict.fromkeys(text.written(when.span) for when in near))
    if not known:
        return None, words
    first, last = max(days.first for days in known), min(days.last for days in known)
    agreed = Days(first, last) if first <= last else None
    return agreed or Days(min(days.first for days in known), max(days.last for days in known)), words


def _days(year: int, month: int | None = None, day: int | None = None) -> Days:
    first = date(year, 1 if month is None else month, 1 if day is None else day)
    return Days(first, first if day else first + relativedelta(month=month or 12, day=31))


def _latest(posted: date | None, year: int | None, month: int | None, day: int | None) -> Days | None:
    """Without a year, the last such date up to the post's. A day's grace allows for time zones."""
    for candidate in [year] if year else [posted.year, posted.year - 1] if posted else []:
        with suppress(ValueError):
            days = _days(candidate, month, day)
            if not posted or days.first <= posted + timedelta(1):
                return days
    return None


def _in_figures(text: Text, posted: date | None, day_first: bool | None) -> Iterator[When]:
    for match in _NUMERIC.finditer(text.plain):
        year, month, day, either, other = (
            int(match[part]) if match[part] else None for part in ("year", "month", "day", "either", "other")
        )
        if match["short_year"]:
            year = 2000 + int(match["short_year"])
            year -= 100 * (year > (posted or date.today()).year)
        readings = [
            _latest(posted, year, *pair) for pair in ([(other, either), (either, other)] if either else [(month, day)])
        ]
        possible = [days for days in readings if days]
        if len(possible) == 2 and day_first is not None:
            possible = [possible[not day_first]]
        yield When(text.span_at(*match.span()), Days(min(possible).first, max(possible).last) if possible else None)


def _in_words(text: Text, posted: date | None) -> Iterator[When]:
    months, weekdays, _ = _calendar()
    for index, key in enumerate(text.keys):
        span = Span(index, index + 1)
        if key in months:
            yield from _around_month(text, index, posted)
        elif key in weekdays and text.tags[index] is None and text.follows("during", span):
            back = posted and ((posted.weekday() - weekdays[key]) % 7 or 7 * (text.before(span).lower() == "last"))
            yield When(span, _ago(posted, back or 0, "day"), relative=True)
        elif _is_year(key) and not text.follows("place_label", span):
            alone = (
                text.stands_alone(span) and text.tags[index] is None and "©" not in text.words and not text.before(span)
            )
            if alone or text.follows("during", span):
                yield When(span, _latest(posted, int(key), None, None))


def _around_month(text: Text, index: int, posted: date | None) -> Iterator[When]:
    month, is_clear = _calendar()[0][text.keys[index]]
    start, day = _number_beside(text, index, -1)
    end, following = _number_beside(text, index, 1)
    if not _is_day(day):
        start, day = index, ""
    if not day and _is_day(following):
        day = following
        year_at, following = _number_beside(text, end, 1)
        end = year_at if _is_year(following) else end
    elif not _is_year(following):
        end = index
    year = int(following) if _is_year(following) else None
    span = Span(start, end + 1)
    # "3 may be" and "set 2000" are not dates.
    is_clear = is_clear or (text.words[index].istitle() and _MONTHS.split()[month - 1].startswith(text.keys[index]))
    if (
        (day and year)
        or (year and text.keys[index] in _MONTHS)
        or (is_clear and (day or year or text.follows("during", span)))
    ):
        yield When(span, _latest(posted, year, month, int(day) if day else None))


def _number_beside(text: Text, index: int, step: int) -> tuple[int, str]:
    for beside in range(index + step, index + 4 * step, step):
        if not 0 <= beside < len(text.words):
            break
        if text.lower[beside] not in _LINKS or (step < 0 and text.lower[beside] == ","):
            return beside, text.lower[beside]
    return index, ""


def _is_day(word: str) -> bool:
    return len(word) <= 2 and word.isdecimal() and 1 <= int(word) <= 31


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdecimal() and word.startswith(("19", "20"))


def _relative(text: Text, posted: date | None) -> Iterator[When]:
    for span, (count, unit) in _calendar()[2].find(text):
        if not (text.lower[span.start] == "hier" and text.cues["german"]) and text.tags[span.start] is None:
            yield When(span, _ago(posted, count, unit), relative=True)


def _ago(posted: date | None, count: int, unit: str) -> Days | None:
    """The whole day, week, month or year, but nothing after the post."""
    if posted is None:
        return None
    day = posted - relativedelta(**{f"{unit}s": count})  # type: ignore[arg-type]
    monday = day - timedelta(day.weekday())
    whole = {"week": Days(monday, monday + timedelta(6)), "month": _days(day.year, day.month), "year": _days(day.year)}
    first, last = whole.get(unit, Days(day, day))
    return Days(first, min(last, posted))


@cache
def _calendar() -> tuple[dict[str, tuple[int, bool]], dict[str, int], Phrases[tuple[int, str]]]:
    """Months (with whether the word can mean nothing else), weekdays and relative times, from dateparser's locales."""
    months, weekdays = {}, {}
    relative = {key_of(phrase): (count, "day") for count, phrases in _DAYS_AGO.items() for phrase in phrases.split(",")}
    counts = _COUNTS | {str(count): count for count in range(1, 31)}
    for language in LANGUAGES:
        locale = default_loader.get_locale(language).info
        for number, month in enumerate(_MONTHS.split(), 1):
            for word in filter(str.isalpha, locale[month]):
                months[key_of(word)] = (
                    number,
                    (len(word) > 3 and word not in ("march", "sept")) or commonness(word) < 4.5,
                )
        for number, weekday in enumerate(_WEEKDAYS.split()):
            weekdays |= {key_of(word): number for word in locale[weekday] if len(word) > 4}
        for meaning, phrases in locale["relative-type"].items():
            if match := regex.fullmatch(rf"(\d) ({'|'.join(_UNITS)}) ago", meaning):
                relative |= {key_of(phrase): (int(match[1]), match[2]) for phrase in phrases}
        for unit in _UNITS:
            for pattern in locale["relative-type-regex"].get(rf"\1 {unit} ago", []):
                for word, count in counts.items():
                    relative[key_of(regex.sub(r"\(.*?\)", word, pattern, count=1))] = count, unit
    return months, weekdays, Phrases(relative)
