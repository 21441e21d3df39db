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
from sdmqc.posts.words import LANGUAGES, commonness, folded, key_of

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_PLAN_WORDS = 5
_UNITS = ("day", "week", "month", "year")
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "un": 1, "dos": 2, "deux": 2}
_DAYS_AGO = {
    0: "this morning,this afternoon,this evening,tonight,esta mañana,esta tarde,esta noche,ce matin,ce soir,今早,今晚",
    1: "last night,anoche,昨晚,昨夜",
}
_LINKS = {"st", "nd", "rd", "th", "er", "of", "de", "del", ",", "."}
# Times, lenses, cameras ("Z8") and short years ("May '23") stand beside months too.
_NOT_A_DAY_AFTER = regex.compile(r":\d| ?(?:mm|km|am|pm|°)(?!\w)")
_NOT_A_DAY_BEFORE = regex.compile(r"(?r)['’]|\d:|\b\p{L}{1,2}|[/#]")
_AUTHOR = regex.compile(r"\p{Lu}\w*|[,&.]|and|et|al")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_ANY_YEAR = rf"(?:{_YEAR}|(?P<minguo>1[01]\d))"
_HAN = r"\d\d?|[一二三四五六七八九十]{1,3}"
_HAN_DIGITS = "〇一二三四五六七八九"
_ONES, _ROMAN = ["", *_HAN_DIGITS[1:]], "I II III IV V VI VII VIII IX X XI XII"
_NUMERALS = {
    tens + one: 10 * ten + n for ten, tens in enumerate(["", "十", "二十", "三十"]) for n, one in enumerate(_ONES)
}
_NUMERALS |= {numeral: n for n, numeral in enumerate(_ROMAN.split(), 1)}
_NUMERIC = regex.compile(
    rf"""(?=[\d十{_HAN_DIGITS}]) (?<![\d.,/\#a-zA-Z_])(?:
        {_ANY_YEAR} (?P<mark>[-/.:]) (?P<month>\d\d?) (?P=mark) (?P<day>\d\d?)
      | (?=20){_YEAR} (?P<month>0[1-9]|1[0-2]) (?P<day>[0-3]\d)
      | (?P<day>\d\d?) [-./] (?P<month>[IVX]{{1,4}}) [-./] {_YEAR}
      | (?:(?:{_ANY_YEAR}|(?P<year>[{_HAN_DIGITS}]{{4}}))\s?年\s?)?
        (?P<month>{_HAN})\s?月 (?:\s?(?P<day>{_HAN})\s?[日號号])? | {_YEAR}年
      | (?P<either>\d\d?) (?P<mark>[-/.]) (?P<other>\d\d?) (?P=mark) (?:{_YEAR}|(?P<short_year>\d\d))
      | (?P<month>0[1-9]|1[0-2])[/.]{_YEAR} | {_YEAR}[-/](?P<month>0[1-9]|1[0-2])
      # Chinese puts the month first, but 1/30 is as likely a shutter speed.
      | (?<=\p{{Han}}\W{{0,3}}|^(?=.{{3,8}}\p{{Han}})) (?P<month>1[0-2]|01|0?[2-9]) / (?P<day>[0-3]?\d)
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
    relative, years = list(_relative(text, posted)), list(_years(text, posted, taken))
    # "3 May last year": a year given apart says which 3 May is meant.
    ends = [when.days.last for when in relative + years if when.days and (when.days.last - when.days.first).days > 360]
    clock = _Clock(posted, min(ends, default=posted))
    # "Today's picture is from the archives" was not taken today.
    if any(not any(cue.overlaps(when.span) for when in relative) for cue in text.cues["earlier"]):
        relative = [when for when in relative if not when.days or when.days.last != posted]
    found = [*_in_figures(text, clock, day_first), *_in_words(text, clock), *relative, *years]
    return [
        when
        for when in longest_first(found)
        if not _is_of_something_else(text, when) and not any(when.span.overlaps(span) for span in taken)
    ]


def _is_of_something_else(text: Text, when: When) -> bool:
    """ "Since May", "today's photo" and "I'll be back on Saturday" do not date the sighting."""
    span = when.span
    ahead = (cue for cue in text.cues["future"] if text.sentences[cue.start] == text.sentences[span.start])
    is_planned = any(0 <= span.start - cue.end <= _PLAN_WORDS for cue in ahead)
    has_year = any(map(_is_year, text.keys[span.start : span.end]))
    return (is_planned and not has_year) or text.follows("since", span) or text.precedes("feature", span)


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


class _Clock(NamedTuple):
    posted: date | None
    until: date | None
    """A date without a year is the last such date up to this one."""

    def days(self, year: int | None, month: int | None = None, day: int | None = None) -> Days | None:
        for candidate in [year] if year else [self.until.year, self.until.year - 1] if self.until else []:
            with suppress(ValueError):
                days = _days(candidate, month, day)
                if not self.posted or (days.first - self.posted).days <= 1:  # A day's grace for time zones.
                    return days
        return None


def _in_figures(text: Text, clock: _Clock, day_first: bool | None) -> Iterator[When]:
    for match in _NUMERIC.finditer(text.plain):
        parts = {part: _number(figures) for part, figures in match.groupdict().items() if figures and part != "mark"}
        year = parts["minguo"] + 1911 if "minguo" in parts else parts.get("year")
        if "short_year" in parts:
            year = _in_full(parts["short_year"], clock)
        if "either" in parts:
            orders = [(parts["other"], parts["either"]), (parts["either"], parts["other"])]
            possible = [days for order in orders if (days := clock.days(year, *order))]
            if len(possible) == 2 and day_first is not None:
                possible = [possible[not day_first]]
            days = Days(min(possible).first, max(possible).last) if possible else None
        else:
            days = clock.days(year, parts.get("month"), parts.get("day"))
        yield When(text.span_at(*match.span()), days)


def _number(figures: str) -> int:
    """
    >>> [_number(figures) for figures in ("07", "XII", "二十八", "二〇二四")]
    [7, 12, 28, 2024]
    """
    digits = figures.translate(str.maketrans(_HAN_DIGITS, "0123456789"))
    return int(digits) if digits.isdecimal() else _NUMERALS.get(figures, 0)


def _in_full(short_year: int, clock: _Clock) -> int:
    return 2000 + short_year - 100 * (2000 + short_year > (clock.posted or date.today()).year)


def _years(text: Text, posted: date | None, names: list[Span]) -> Iterator[When]:
    """ "In 2019", or 2019 on a line of its own; not ISO 2000, ©2024 or an author's "Linnaeus, 1958"."""
    for index, key in enumerate(text.keys):
        if _is_year(key) and text.tags[index] is None and not any(_cites(text, name, index) for name in names):
            span = Span(index, index + 1)
            alone = (
                text.stands_alone(span)
                and text.words[index - 1] not in "/©"
                and text.plain_after(index)[:1] not in (")", "+")
            )
            is_season = regex.match(r"[/–-]\d", text.plain_after(index))  # "winter 2022/23"
            if ((alone and not text.before(span)) or text.follows("during", span)) and not is_season:
                yield When(span, _Clock(posted, posted).days(int(key)))


def _cites(text: Text, name: Span, year_at: int) -> bool:
    is_binomial = name.size > 1 and text.words[name.end - 1].islower() and not commonness(text.words[name.end - 1])
    authors = text.words[name.end : year_at]
    return is_binomial and bool(text.after(name)) and authors[-1:] == [","] and all(map(_AUTHOR.fullmatch, authors))


def _in_words(text: Text, clock: _Clock) -> Iterator[When]:
    months, weekdays, _ = _calendar()
    for index, key in enumerate(text.keys):
        if key in months:
            yield from _around_month(text, index, clock)
        elif key in weekdays and text.tags[index] is None and text.follows("during", span := Span(index, index + 1)):
            days_back = (clock.posted.weekday() - weekdays[key]) % 7 if clock.posted else 0
            days_back = days_back or 7 * (text.before(span).lower() == "last")
            yield When(span, _ago(clock.posted, days_back, "day"), relative=True)


def _around_month(text: Text, index: int, clock: _Clock) -> Iterator[When]:
    word = text.keys[index]
    month, is_clear = _calendar()[0][word]
    day_at, year_at = _number_beside(text, index, -1), _number_beside(text, index, 1)
    if not _is_day(text, day_at) and _is_day(text, year_at):
        day_at, year_at = year_at, _number_beside(text, year_at, 1)
        ranged = text.plain_after(day_at)[:1] in "-–" and _is_day(text, year_at)
        other_at, year_at = (year_at, _number_beside(text, year_at, 1)) if ranged else (day_at, year_at)
    else:
        other_at = _number_beside(text, day_at, -1)
        ranged = _is_day(text, other_at) and text.plain_after(other_at)[:1] in "-–"
        other_at = other_at if ranged else day_at
    days_at = [day_at, other_at] if _is_day(text, day_at) else []
    year = _year_at(text, year_at, clock)
    parts = [index, *days_at, *[year_at] * bool(year)]
    span = Span(min(parts), max(parts) + 1)
    # "3 may be" and "set 2000" are not dates.
    in_english = _MONTHS.split()[month - 1].startswith(word)
    is_clear = is_clear or (in_english and not text.words[index].islower())
    is_month = in_english or commonness(word, ("en",)) < 5
    if (year and (days_at or is_month)) or (is_clear and (days_at or year or text.follows("during", span))):
        ends = [clock.days(year, month, int(text.keys[at])) for at in days_at] or [clock.days(year, month)]
        opening = _calendar()[0].get(folded(text.before(span)))
        if opening and not days_at and text.plain_before(index).endswith("-"):  # "Jan-Feb 2023"
            span = Span(span.start - 1, span.end)
            ends.append(clock.days(year and year - (opening[0] > month), opening[0]))
        known = [days for days in ends if days]
        yield When(span, Days(min(known).first, max(known).last) if known == ends else None)


def _number_beside(text: Text, index: int, step: int) -> int:
    """The index of the next word on one side, past any "th of"; or of this word, if there is none."""
    for beside in range(index + step, index + 4 * step, step):
        if 0 <= beside < len(text.words) and (
            text.lower[beside] not in _LINKS or (step, text.lower[beside]) == (-1, ",")
        ):
            return beside
    return index


def _is_day(text: Text, index: int) -> bool:
    word = text.keys[index]
    if not (len(word) <= 2 and word.isdecimal() and 1 <= int(word) <= 31):
        return False
    return not _NOT_A_DAY_AFTER.match(text.plain_after(index)) and not _NOT_A_DAY_BEFORE.match(text.plain_before(index))


def _year_at(text: Text, index: int, clock: _Clock) -> int | None:
    word = text.keys[index]
    if len(word) == 2 and word.isdecimal() and text.plain_before(index).endswith(("'", "’", "-")):
        return _in_full(int(word), clock)
    return int(word) if _is_year(word) and not _NOT_A_DAY_AFTER.match(text.plain_after(index)) else None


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
    months = {}
    weekdays: dict[str, int] = {}
    relative = {key_of(phrase): (count, "day") for count, phrases in _DAYS_AGO.items() for phrase in phrases.split(",")}
    counts = _COUNTS | {str(count): count for count in range(1, 31)}
    for language in (*LANGUAGES, "ru", "uk", "el"):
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
