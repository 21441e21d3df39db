"""Whether words that spell a place mean one. Nearly every word and surname is a town somewhere."""

import math
from enum import IntEnum

import regex

from sdmqc.posts.gazetteer import CITY_PEOPLE, TOWN_PEOPLE, Gazetteer, Place
from sdmqc.posts.text import Span, Text
from sdmqc.posts.words import UNSPACED, commonness

# Where the writer or the animal set out from: "drove up from", "an hour north of".
_JOURNEY = regex.compile(
    r"\b(?:hours?|hrs?|minutes|mins|dr[io]ve|driving|flew|flown|travel\w*|migrat\w+|way|c[ao]me|moved|greetings)"
    r"(?: \w+){0,2} (?:from|(?:north|south|east|west|outside) of|outside)$"
)


class Evidence(IntEnum):
    NONE = 0
    BARE = 1
    CUED = 2
    LABELLED = 3
    COORDINATES = 4


def evidence_for(
    text: Text, span: Span, town: Place, gazetteer: Gazetteer, *, addressed: bool, known: set[int]
) -> Evidence:
    """`addressed` if a region follows; `known` are the words of other names, whose capitals are accounted for."""
    after_colon = Span(span.start - (text.words[span.start - 1] == ":"), span.end)
    labelled = text.follows("place_label", after_colon) and (after_colon != span or not text.before(span))
    is_road = text.precedes("road", span) and text.after(span).istitle()
    is_origin = _JOURNEY.search(" ".join(text.lower[max(span.start - 5, 0) : span.start]))
    if is_road or is_origin or (text.follows("elsewhere", after_colon) and not labelled):
        return Evidence.NONE
    if gazetteer.is_own:
        return Evidence.LABELLED if labelled else _for_own_place(text, span)
    if UNSPACED.match(text.words[span.start]):
        return Evidence.LABELLED if labelled else _for_unspaced(text, span, town)
    if text.tags[span.start] is not None:
        least_people = CITY_PEOPLE if gazetteer.is_worldwide and not addressed else TOWN_PEOPLE
        return Evidence(text.stands_alone(span) and town.people >= least_people and _excess_use(text, span, town) < 0)
    if not _is_whole_name(text, span, town, known):
        return Evidence.NONE
    return Evidence.LABELLED if labelled else _for_town(text, span, town, gazetteer.is_worldwide, addressed)


def _for_own_place(text: Text, span: Span) -> Evidence:
    written = text.written(span)
    plain = written.isascii() and (len(written) < 3 or commonness(written) > 4)
    marked = text.stands_alone(span) or not (written.islower() or text.opens_sentence(span.start))
    return Evidence.CUED if marked or not plain else Evidence.NONE


def _for_unspaced(text: Text, span: Span, town: Place) -> Evidence:
    if _excess_use(text, span, town) > 0.5:
        return Evidence.NONE
    is_led = text.follows("at", span) or text.follows("county", span)
    if is_led or text.precedes("at_after", span) or text.stands_alone(span):
        return Evidence.CUED
    return Evidence(span.size > 2 or town.people >= (CITY_PEOPLE if text.before(span) else TOWN_PEOPLE))


def _for_town(text: Text, span: Span, town: Place, is_worldwide: bool, addressed: bool) -> Evidence:
    written, excess = text.written(span), _excess_use(text, span, town)
    cued = text.follows("at", span) and text.before(span).lower() != "on"  # What a bee is on is a plant.
    sizeable = town.people >= TOWN_PEOPLE
    if written[0].islower():
        believed = excess < 0 and (addressed or (cued and sizeable and text.plain.islower()))
        return Evidence.CUED if believed else Evidence.NONE
    if addressed:
        return Evidence.CUED
    if is_worldwide and not sizeable and (len(written) < 5 or not cued):
        return Evidence.NONE
    if cued and excess < (1.2 if sizeable else 0):
        return Evidence.CUED
    return Evidence(excess < 0 and (text.stands_alone(span) or town.people >= CITY_PEOPLE or not is_worldwide))


def _excess_use(text: Text, span: Span, town: Place) -> float:
    """How much more a word is used than a town of that size explains, in powers of ten: "Bath", but not "Leeds"."""
    word = "".join(text.lower[span.start : span.end])
    # A city is talked about ten times as much in a smaller language of its own.
    use = max(commonness(word, ("en",)), commonness(word) - (town.people >= CITY_PEOPLE))
    return use - max(math.log10(town.people + 1) - 0.6, 2.9)


def _in_lower_case(text: Text, span: Span) -> bool:
    """Whether the writer does without capitals, in the whole post or in an address such as "bend, oregon"."""
    address = text.words[span.end : span.end + 2]
    return text.plain.islower() or (address[:1] == [","] and address[-1].islower() and text.stands_alone(span))


def _is_whole_name(text: Text, span: Span, town: Place, known: set[int]) -> bool:
    """Not "Jack London", "Richmond Park" or "Rincón de Osa", nor words that only run together into a town."""
    written, before, after = text.written(span), text.before(span), text.after(span)
    if text.precedes("product", span) or span in text.cues["camera"] or span in text.cues["sighting"]:
        return False
    if len(written) < 5 and (before.isdigit() or written[1].isupper()):  # an acronym, or the end of "A7R IV"
        return False
    if written.split()[-1].islower() and town.name.split()[-1].istitle() and not _in_lower_case(text, span):
        return False

    def is_capital(index: int) -> bool:
        return 0 <= index < len(text.words) and index not in known and text.words[index][0].isupper()

    particles = text.cues["particle"]
    continues = (before and is_capital(span.start - 1)) or any(
        cue.end == span.start and is_capital(cue.start - 1) for cue in particles
    )
    if continues and not (text.follows("at", span) or text.follows("part_of_town", span)):
        return False
    runs_on = (len(after) > 1 and is_capital(span.end)) or any(
        cue.start == span.end and is_capital(cue.end) for cue in particles
    )
    return not runs_on or text.precedes("part_of_town", span) or text.precedes("camera", span)
