"""Where the organism was. A word becomes a place only with evidence, and rival places widen the circle."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from sdmqc.posts.circles import Circle, apart_m, coordinates_in, covering
from sdmqc.posts.evidence import Evidence, evidence_for
from sdmqc.posts.gazetteer import CITY_PEOPLE, TOWN_PEOPLE, Gazetteer, Place
from sdmqc.posts.regions import Region, postal_codes, regions
from sdmqc.posts.text import Span, Text, longest_first
from sdmqc.posts.words import UNSPACED, commonness

# A town outranks its namesakes when it has this many times the people of each.
_DOMINANCE = 10
_HOME_POSTS, _HOME_SHARE = 10, 0.85
_FAMOUS_WORDS = 4.2  # On the Zipf scale: "San Diego", but not "Santa Rosa".
_NEAR_M = 10_000
_SAME_AREA_M = 50_000
_OFFSET = regex.compile(r"(\d+(?:\.\d+)?) (km|kilomet\w+|miles?|mi)(?: \w+){0,3}$")
_CLAUSE_BREAKS = {"and", "then", "but", ";", ",", "y", "et", "und"}


class Spot(NamedTuple):
    """Words that name a place, and the places that they may mean."""

    span: Span
    places: list[Place]
    evidence: Evidence = Evidence.NONE
    anchored: bool = True
    """False if the whole world was searched and the post does not say which part of it is meant."""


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
    known = {index for span in taken for index in range(*span)}
    spots, named = _longest_names(text, gazetteer, known)
    known |= {index for each in named for index in range(*each.span)}
    believed = []
    for span, places, *_ in spots:
        addressed = _is_addressed(text, span, named)
        town = max(places, key=lambda place: place.people)
        evidence = evidence_for(text, span, town, gazetteer, addressed=addressed, known=known)
        if evidence and (gazetteer.is_own or addressed or not _is_region(text, Spot(span, places), named)):
            believed.append(_narrowed(text, Spot(span, places, evidence), named))
    # In "Ithaca, New York", the second is the state.
    wider = {each.span for each in named for spot in believed if spot.places and _qualifies(text, each.span, spot.span)}
    believed = [spot for spot in believed if spot.span not in wider]
    if gazetteer.is_worldwide:
        believed = [spot._replace(anchored=_is_anchored(spot, believed, named)) for spot in believed]
    points = [
        Spot(text.span_at(*at), [Place("", point)], Evidence.COORDINATES) for at, point in coordinates_in(text.plain)
    ]
    return points + [spot for spot in believed if not _is_elsewhere(text, spot, believed)]


def _longest_names(text: Text, gazetteer: Gazetteer, taken: set[int]) -> tuple[list[Spot], list[Named]]:
    spots = [Spot(span, places) for span, places in gazetteer.phrases.find(text)]
    for index, word in enumerate(text.words):
        if word in gazetteer.initials:
            spots.append(Spot(Span(index, index + 1), gazetteer.initials[word]))
    named = list(_regions_in(text))
    found: list[Spot | Named] = [*spots, *named]
    spans = {each.span for each in longest_first([each for each in found if taken.isdisjoint(range(*each.span))])}
    return [spot for spot in spots if spot.span in spans], [each for each in named if each.span in spans]


def _is_addressed(text: Text, span: Span, named: list[Named]) -> bool:
    """Whether a region follows, as after a town. "Montana, USA" is no town's address."""
    states = [region for each in named if each.span == span for region in each.regions if region.state]
    wider = [region for each in named if _qualifies(text, each.span, span) for region in each.regions]
    return bool(wider) and not any(Region(state.country) in wider for state in states)


def _is_elsewhere(text: Text, spot: Spot, spots: list[Spot]) -> bool:
    """In "Central Park, New York City", the first is not the village of that name on the other coast."""
    most = max((place.people for place in spot.places), default=0)
    wider = [place for other in spots if _qualifies(text, other.span, spot.span) for place in other.places]
    cities = [place for place in wider if place.people > most * _DOMINANCE]
    return bool(cities) and not any(_is_near(place, cities) for place in spot.places)


def _is_anchored(spot: Spot, spots: list[Spot], named: list[Named]) -> bool:
    """Whether the post names a region that holds the place, or another place near it."""
    around = [region for each in named if each.span != spot.span for region in each.regions]
    neighbours = [place for other in spots for place in other.places if place not in spot.places]
    return any(_is_near(place, neighbours) or any(_holds(each, place) for each in around) for place in spot.places)


def home_country(texts: Iterable[Text]) -> str | None:
    """The country that nearly all the posts which name a country or a province agree on."""
    named = ({region.country for each in _regions_in(text) for region in each.regions} for text in texts)
    votes = Counter(countries.pop() for countries in named if len(countries) == 1)
    for country, count in votes.most_common(1):
        if count >= max(_HOME_POSTS, _HOME_SHARE * votes.total()):
            return country
    return None


def _is_near(place: Place, others: list[Place]) -> bool:
    return any(apart_m(place.circle, other.circle) < _SAME_AREA_M for other in others)


def place_of(text: Text, mention: Span, spots: list[Spot], max_spread_m: float, home: str | None) -> Location:
    """`home` is the country that the other posts are about, if there is one."""
    if not spots:
        return Location(remark="The post names no known place.")
    own = _closest(text, mention, spots)
    best = max(spot.evidence for spot in own)
    # "La Selva, Sarapiquí": places in the same area settle each other's namesakes, and the smallest is meant.
    leads = list({text.written(spot.span): spot for spot in own if spot.evidence == best}.values())
    words = "; ".join(text.written(spot.span) for spot in leads)
    if not all(spot.places for spot in leads):
        return Location(words=words, remark="No place of that name is known in the region that the post names.")
    chosen = [places for spot in leads if (places := _trusted(text, spot, _candidates(spot, spots), home))]
    if not chosen:
        return Location(words=words, remark="Nothing says which country is meant. Set posts.countries or region.")
    places = _innermost(list(dict.fromkeys(place for each in chosen for place in each)), chosen)
    circle = covering([place.circle for place in places])
    countries = {place.country for place in places}
    country = countries.pop() if len(countries) == 1 else None
    if len(places) > 1 and circle.radius_m - max(place.circle.radius_m for place in places) > max_spread_m:
        return Location(None, None, country, words, f"{len(places)} places fit, too far apart to choose.")
    remark = f"The circle covers {len(places)} places that fit." if len(places) > 1 else None
    if not remark and len(leads) == 1 and len(leads[0].places) > 1:
        remark = f"The likeliest of {len(leads[0].places)} places of that name."
    if places[0].people and all(spot.span in text.cues["county"] for spot in leads):
        circle, remark = circle._replace(radius_m=circle.radius_m + _SAME_AREA_M), "The name is also the county's."
    circle = circle._replace(radius_m=circle.radius_m + max(_offset_m(text, spot) for spot in leads))
    return Location(circle, "; ".join(dict.fromkeys(place.name for place in places)) or None, country, words, remark)


def _regions_in(text: Text) -> Iterator[Named]:
    for span, found in regions().find(text):
        written = text.written(span)
        in_address = any(region.state for region in found) and text.words[span.start - 1] == ","
        is_word = written[0].islower() and not in_address and (found[0].is_province or commonness(written) > 5)
        is_long = len(written) > 3 or (len(written) == 3 and commonness(written) < 4)  # "Goa", but not "Bay"
        if not is_word and (is_long or written.isupper() or not written.isascii()):
            yield Named(span, found)
    for index, (previous, word) in enumerate(pairwise(text.words), start=1):
        if not (meanings := postal_codes().get(word.upper() if word in ("Qld", "Tas", "Vic") else word)):
            continue
        span = Span(index, index + 1)
        if (previous == "," or (previous.istitle() and meanings[0].state)) and not text.after(span).isupper():
            yield Named(span, meanings)


def _is_region(text: Text, spot: Spot, named: list[Named]) -> bool:
    """Norfolk is a county before it is a town elsewhere, but Madrid is the city of its own province."""
    meanings = [region for each in named if each.span == spot.span for region in each.regions]
    if not meanings:
        return False
    at_home = max((place.people for place in spot.places if any(_holds(each, place) for each in meanings)), default=0)
    if any(region.state or not region.is_province for region in meanings):
        return at_home < 50 * CITY_PEOPLE
    # In an address, with an unknown village before or after it, the name is the province's.
    start, end = spot.span
    beside = text.words[max(start - 2, 0) : start][::-1], text.words[end : end + 2]
    in_address = any(len(pair) == 2 and pair[0] in ",:" and pair[1].istitle() for pair in beside)
    is_seat = at_home >= TOWN_PEOPLE and not in_address
    return not is_seat and max(place.people for place in spot.places) < 5 * CITY_PEOPLE


def _qualifies(text: Text, wider: Span, span: Span) -> bool:
    """Whether one name follows another as in an address."""
    return wider.start == span.end or (wider.start == span.end + 1 and text.words[span.end] in (",", "(", "-", "in"))


def _holds(region: Region, place: Place) -> bool:
    return place.country in (region.country, None) and (not region.state or place.state in (region.state, None))


def _narrowed(text: Text, spot: Spot, named: list[Named]) -> Spot:
    """Keep the places in a region that the post names. "Monteverde, Costa Rica" is never the one in Italy."""
    places = spot.places
    for each in named:
        inside = [place for place in places if any(_holds(region, place) for region in each.regions)]

        if each.span != spot.span and (inside or _qualifies(text, each.span, spot.span)):
            places = inside
    countries = [region for each in named for region in each.regions if not each.regions[0].is_province]
    if countries and not any(_holds(region, place) for region in countries for place in places):
        places = [place for place in places if place.people >= 5 * CITY_PEOPLE and spot.evidence >= Evidence.CUED]
    return spot._replace(places=places)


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
        anchors = [
            place for other in spots if other.places != places and len(other.places) < 4 for place in other.places
        ]
        places = [place for place in places if _is_near(place, anchors)] or places
    most = max(place.people for place in places)
    return [place for place in places if most < CITY_PEOPLE or place.people * _DOMINANCE >= most]


def _trusted(text: Text, spot: Spot, places: list[Place], home: str | None) -> list[Place]:
    """GeoNames lacks most sites and hamlets, so the only town of a name may well be on the wrong continent."""
    if spot.anchored:
        return places
    if home:
        return [place for place in places if place.country == home]
    ends = not text.after(spot.span).isalpha() or text.precedes("at", spot.span)
    in_prose = text.before(spot.span).isalpha() or not ends
    if spot.evidence == Evidence.BARE and in_prose and text.words[spot.span.start].isascii():
        return []
    most = max(place.people for place in places)
    # A name that two countries use is likely to be some hamlet's too, so only fame vouches for it.
    is_unique = len({place.country for place in spot.places}) == 1
    is_famous = _is_famous(text.lower[spot.span.start : spot.span.end])
    return places if (is_unique and most >= CITY_PEOPLE) or (is_famous and most >= TOWN_PEOPLE) else []


def _is_famous(words: list[str]) -> bool:
    if UNSPACED.match(words[0]):
        return commonness("".join(words)) > 0
    return min(commonness(word, ("en",)) for word in words) > (_FAMOUS_WORDS if len(words) > 1 else 0)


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
