"""Where the organism was. A word becomes a place only with evidence, and rival places widen the circle."""

import math
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import regex

from sdmqc.posts.circles import Circle, apart_m, coordinates_in, covering
from sdmqc.posts.gazetteer import CITY_PEOPLE, Gazetteer, Place
from sdmqc.posts.regions import Region, regions, states
from sdmqc.posts.text import Span, Text, longest_first
from sdmqc.posts.words import UNSPACED, commonness, key_of

# A town outranks its namesakes when it has this many times the people of each.
_DOMINANCE = 10
_NEAR_M = 10_000
_SAME_AREA_M = 50_000
_OFFSET = regex.compile(r"(\d+(?:\.\d+)?) (km|kilomet\w+|miles?|mi)(?: \w+){0,3}$")
_CLAUSE_BREAKS = {"and", "then", "but", ";", ",", "y", "et", "und"}


class Evidence(IntEnum):
    NONE = 0
    BARE = 1
    CUED = 2
    LABELLED = 3
    COORDINATES = 4


class Spot(NamedTuple):
    """Words that name a place, and the places that they may mean."""

    span: Span
    places: list[Place]
    evidence: Evidence = Evidence.NONE


class Named(NamedTuple):
    span: Span
    regions: list[Region]


class Location(NamedTuple):
    circle: Circle | None = None
    locality: str | None = None
    country: str | None = None
    words: str | None = None
    remark: str | None = None


def find_places(text: Text, gazetteer: Gazetteer, taken: list[Span]) -> list[Spot]:
    """`taken` are the names and dates: the "Dartford" of a Dartford Warbler is no place."""
    used = {index for span in taken for index in range(*span)}
    spots = [Spot(span, places) for span, places in gazetteer.phrases.find(text)]
    spots += [
        Spot(Span(at, at + 1), gazetteer.initials[w]) for at, w in enumerate(text.words) if w in gazetteer.initials
    ]
    found: list[Spot | Named] = [*spots, *_regions_in(text)]
    found = [each for each in found if used.isdisjoint(range(*each.span))]
    spans = {each.span for each in longest_first(found)}
    named = [each for each in found if isinstance(each, Named) and each.span in spans]
    known = used | {index for each in named for index in range(*each.span)}
    spots = [
        _narrowed(spot._replace(evidence=_evidence(text, spot, named, known, gazetteer.is_own)), named, text)
        for spot in spots
        if spot.span in spans and (gazetteer.is_own or not _is_region(spot, named))
    ]
    written = [
        Spot(text.span_at(*characters), [Place("", circle)], Evidence.COORDINATES)
        for characters, circle in coordinates_in(text.plain)
    ]
    return written + [spot for spot in spots if spot.evidence]


def place_of(text: Text, mention: Span, spots: list[Spot], max_spread_m: float) -> Location:
    if not spots:
        return Location(remark="The post names no known place.")
    own = _closest(text, mention, spots)
    best = max(spot.evidence for spot in own)
    # "La Selva, Sarapiquí": places in the same area settle each other's namesakes, and the smallest is meant.
    leads = list({text.written(spot.span): spot for spot in own if spot.evidence == best}.values())
    words = "; ".join(text.written(spot.span) for spot in leads)
    if not all(spot.places for spot in leads):
        return Location(words=words, remark="No place of that name is known in the region that the post names.")
    chosen = [_candidates(spot, spots) for spot in leads]
    places = _innermost(list(dict.fromkeys(place for each in chosen for place in each)), chosen)
    circle = covering([place.circle for place in places])
    countries = {place.country for place in places}
    country = countries.pop() if len(countries) == 1 else None
    if len(places) > 1 and circle.radius_m - max(place.circle.radius_m for place in places) > max_spread_m:
        return Location(None, None, country, words, f"{len(places)} places fit, too far apart to choose.")
    remark = f"The circle covers {len(places)} places that fit." if len(places) > 1 else None
    if not remark and len(leads) == 1 and len(leads[0].places) > 1:
        remark = f"The likeliest of {len(leads[0].places)} places of that name."
    circle = circle._replace(radius_m=circle.radius_m + max(_offset_m(text, spot) for spot in leads))
    return Location(circle, "; ".join(dict.fromkeys(place.name for place in places)) or None, country, words, remark)


def _regions_in(text: Text) -> Iterator[Named]:
    for span, found in regions().find(text):
        written = text.written(span)
        if not (written[0].islower() and text.tags[span.start] is None and commonness(written) > 5) and (
            len(written) > 3 or written.isupper() or not written.isascii()
        ):
            if not found[0].is_province or not written[0].islower():
                yield Named(span, found)
    for index, word in enumerate(text.words):
        if word in states() and index and (text.words[index - 1] == "," or text.words[index - 1].istitle()):
            yield Named(Span(index, index + 1), states()[word])


def _is_region(spot: Spot, named: list[Named]) -> bool:
    """ "Norfolk" is a county before it is a town elsewhere, but "Madrid" is the city of its own province."""
    meanings = [region for each in named if each.span == spot.span for region in each.regions]
    if not meanings or any(each.span.start - spot.span.end in (0, 1) for each in named):
        return False
    if not meanings[0].is_province:
        return not any(
            place.people > 10 * CITY_PEOPLE and place.country == meanings[0].country for place in spot.places
        )
    is_seat = any(
        _holds(region, place) for region in meanings for place in spot.places if place.people > CITY_PEOPLE / 5
    )
    return not is_seat and max(place.people for place in spot.places) < 5 * CITY_PEOPLE


def _holds(region: Region, place: Place) -> bool:
    return place.country in (region.country, None) and (not region.state or place.state in (region.state, None))


def _narrowed(spot: Spot, named: list[Named], text: Text) -> Spot:
    """Keep the places in a region that the post names. "Monteverde, Costa Rica" is never the one in Italy."""
    places = spot.places
    for each in named:
        inside = [place for place in places if any(_holds(region, place) for region in each.regions)]
        adjoins = each.span.start - spot.span.end in (0, 1) and text.words[spot.span.end] not in ("and", "y", "&")
        if each.span != spot.span and (inside or adjoins):
            places = inside
    countries = [region for each in named for region in each.regions if not each.regions[0].is_province]
    if countries and not any(_holds(region, place) for region in countries for place in places):
        places = [place for place in places if place.people >= 5 * CITY_PEOPLE and spot.evidence >= Evidence.CUED]
    return spot._replace(places=places)


def _evidence(text: Text, spot: Spot, named: list[Named], known: set[int], is_own: bool) -> Evidence:
    span, written = spot.span, text.written(spot.span)
    label = Span(span.start - (text.words[span.start - 1] == ":"), span.end)
    labelled = (
        text.follows("place_label", label)
        and not text.before(label).isalpha()
        or (label != span and text.follows("place_label", label))
    )
    qualified = any(each.span.start - span.end in (0, 1) and not text.tags[each.span.start] for each in named)
    cued = text.follows("at", span)
    if text.follows("elsewhere", label) and not labelled:
        return Evidence.NONE
    if is_own:
        plain = span.size == 1 and commonness(written) > 4 or len(written) < 3 and written.isascii()
        marked = labelled or text.stands_alone(span) or (not written.islower() and not text.opens_sentence(span.start))
        return Evidence.NONE if plain and not marked else Evidence.LABELLED if labelled else Evidence.CUED
    town = max(spot.places, key=lambda place: place.people)
    # How much more often the word is used than a town of that size would explain.
    everyday = commonness("".join(text.lower[span.start : span.end])) - max(math.log10(town.people + 1) - 0.6, 2.9)
    if UNSPACED.match(written):
        cued = cued or text.precedes("at_after", span) or text.stands_alone(span)
        plausible = everyday < 0.5 and (cued or len(written) > 2 or town.people >= CITY_PEOPLE)
        return Evidence.LABELLED if labelled else Evidence(plausible * (1 + cued))
    if text.tags[span.start] is None and not _is_whole_name(text, spot, town, known):
        return Evidence.NONE
    if labelled:
        return Evidence.LABELLED
    if written[0].islower() and text.tags[span.start] is None:
        casual = text.plain.islower() and span.size == 1 and everyday < 0 and town.people > CITY_PEOPLE / 5
        return Evidence.CUED if casual and (cued or qualified) else Evidence.NONE
    if qualified or (cued and everyday < (1.2 if town.people > CITY_PEOPLE / 5 else 0.3)):
        return Evidence.CUED
    if text.tags[span.start] is not None:
        return Evidence(everyday < 0 and town.people >= CITY_PEOPLE / 2 and text.stands_alone(span))
    return Evidence(everyday < 0 and (text.stands_alone(span) or town.people >= CITY_PEOPLE))


def _is_whole_name(text: Text, spot: Spot, town: Place, known: set[int]) -> bool:
    """Not "Jack London", "Oxford Road" or "Richmond Park", nor two words that only run together into a town."""
    span, before, after = spot.span, text.before(spot.span), text.after(spot.span)
    if text.precedes("road", span) or text.precedes("product", span):
        return False
    if span.size == 1 and any(cue == span for kind in ("camera", "sighting") for cue in text.cues[kind]):
        return False
    if span.size > 1 and text.words[span.end - 1].islower() and " " in text.written(span):
        if key_of(town.name) != "".join(text.keys[span.start : span.end]) or town.name.split()[-1].istitle():
            return text.plain.islower()
    if before[:1].isupper() and span.start - 1 not in known and not text.follows("at", span):
        if not text.follows("part_of_town", span):
            return False
    runs_on = after[:1].isupper() and len(after) > 1 and span.end not in known and not text.precedes("camera", span)
    return (
        not runs_on
        or text.precedes("part_of_town", span)
        or (town.people >= 5 * CITY_PEOPLE and text.follows("at", span))
    )


def _closest(text: Text, mention: Span, spots: list[Spot]) -> list[Spot]:
    """With "a toad in A and a frog in B", each taxon takes its own place."""
    if written := [spot for spot in spots if spot.evidence == Evidence.COORDINATES]:
        return text.in_sentence_of(mention, written) or written
    sure = [spot for spot in spots if spot.evidence >= Evidence.CUED]
    if len(near := text.in_sentence_of(mention, sure)) < 2 and any(s.evidence == Evidence.LABELLED for s in spots):
        return spots
    introduced = [spot for spot in near if text.follows("at", spot.span)]
    in_clause = [
        spot
        for spot in introduced
        if _CLAUSE_BREAKS.isdisjoint(text.lower[min(spot.span.end, mention.end) : max(spot.span.start, mention.start)])
    ]
    return (in_clause if len(introduced) > 1 else []) or near or spots


def _candidates(spot: Spot, spots: list[Spot]) -> list[Place]:
    places = spot.places
    if len(places) > 1:
        anchors = [p for other in spots if other.places != places and len(other.places) < 4 for p in other.places][:20]
        places = [p for p in places if any(apart_m(p.circle, a.circle) < _SAME_AREA_M for a in anchors)] or places
    most = max(place.people for place in places)
    return [place for place in places if place.people * _DOMINANCE >= most]


def _innermost(places: list[Place], chosen: list[list[Place]]) -> list[Place]:
    """Of a site and the larger place around it, the site."""
    if len(chosen) == 1 or len(places) > len(chosen):
        return places
    smallest = min(places, key=lambda place: place.circle.radius_m)
    around = all(apart_m(smallest.circle, place.circle) <= place.circle.radius_m for place in places)
    return [smallest] if around else places


def _offset_m(text: Text, spot: Spot) -> float:
    """What "near" or "12 km north of" adds to the radius. The centre stays, since bearings in posts are loose."""
    if spot.evidence == Evidence.COORDINATES:
        return 0
    if match := _OFFSET.search(" ".join(text.lower[max(spot.span.start - 5, 0) : spot.span.start])):
        return float(match[1]) * (1609 if match[2].startswith("mi") else 1000)
    return _NEAR_M * text.follows("near", spot.span)
