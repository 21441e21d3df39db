"""From posts to Darwin Core records, one for each post and taxon."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from heapq import nsmallest
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import pandas as pd

from sdmqc.errors import InputError
from sdmqc.ingest.interpreting.checklist import Checklist, read_checklist
from sdmqc.posts.dates import When, date_of, find_dates
from sdmqc.posts.gazetteer import Gazetteer, open_gazetteer
from sdmqc.posts.names import Kind, Mention, Names, names_of
from sdmqc.posts.places import Location, find_places, home_country, place_of
from sdmqc.posts.reading import Post, read_posts
from sdmqc.posts.stance import Stance, stances
from sdmqc.posts.taxa import find_taxa
from sdmqc.posts.text import Span, Text
from sdmqc.settings import Settings
from sdmqc.settings.posts import Posts
from sdmqc.terminal import tracked

MAX_POST_CHARACTERS = 20_000
_SAMPLED_POSTS = 5_000
COLUMNS = (
    *("occurrenceID", "post_id", "scientificName", "verbatimIdentification", "matched_as", "identificationQualifier"),
    *("occurrenceStatus", "decimalLatitude", "decimalLongitude", "geodeticDatum", "coordinateUncertaintyInMeters"),
    *("countryCode", "locality", "verbatimLocality", "georeferenceSources", "georeferenceRemarks"),
    *("eventDate", "verbatimEventDate", "eventRemarks", "posted"),
    *("recordedBy", "basisOfRecord", "references", "occurrenceRemarks"),
)
_NUMBERS = {"decimalLatitude": "float64", "decimalLongitude": "float64", "coordinateUncertaintyInMeters": "Int64"}


class Extraction(NamedTuple):
    records: pd.DataFrame
    skipped: pd.DataFrame
    """The posts that gave no record: `post_id`, `reason` and `text`."""


@dataclass(frozen=True)
class Extractor:
    names: Names
    gazetteer: Gazetteer
    settings: Posts

    def extract(self, posts: list[Post]) -> Extraction:
        records: list[dict[str, Any]] = []
        skipped = []
        home = home_country(Text(text) for text in _sample(posts)) if self.gazetteer.is_worldwide else None
        for post in tracked(posts, "Reading posts", len(posts)):
            if len(post.text) > MAX_POST_CHARACTERS:
                skipped.append((post.id, f"The text is longer than {MAX_POST_CHARACTERS:,} characters.", post.text))
                continue
            text = Text(post.text)
            mentions, passed_over = find_taxa(text, self.names)
            if mentions:
                records += self._records(post, text, mentions, home)
            else:
                reason = "; ".join(dict.fromkeys(passed_over)) or "No name of the checklist is in the text"
                skipped.append((post.id, f"{reason}." if post.text else "The post has no text.", post.text))
        return Extraction(
            pd.DataFrame(records, columns=COLUMNS).astype(dict.fromkeys(COLUMNS, "str") | _NUMBERS),
            pd.DataFrame(skipped, columns=["post_id", "reason", "text"], dtype="str"),
        )

    def _records(self, post: Post, text: Text, mentions: list[Mention], home: str | None) -> Iterator[dict[str, Any]]:
        names = [mention.span for mention in mentions]
        dates = find_dates(text, post.posted, self.settings.day_first, names)
        spots = find_places(text, self.gazetteer, names + [when.span for when in dates if when.days])
        by_taxon = defaultdict(list)
        for mention, stance in zip(mentions, stances(text, mentions), strict=True):
            by_taxon[mention.taxon].append((mention, stance))
        for taxon, said in by_taxon.items():
            span = said[0][0].span
            yield {
                "occurrenceID": f"{post.id}:{taxon.replace(' ', '_')}",
                "post_id": post.id,
                "scientificName": taxon,
                **_identification(text, said),
                **self._where(place_of(text, span, spots, self.settings.max_spread_m, home)),
                **self._when(text, span, dates, post.posted),
                "posted": post.posted and str(post.posted),
                "recordedBy": post.author,
                "basisOfRecord": "HumanObservation",
                "references": post.link,
                "occurrenceRemarks": post.text,
            }

    def _where(self, location: Location) -> dict[str, Any]:
        terms: dict[str, Any] = {
            "countryCode": location.country,
            "locality": location.locality,
            "verbatimLocality": location.words,
            "georeferenceRemarks": location.remark,
        }
        if not location.circle:
            return terms
        return terms | {
            "decimalLatitude": location.circle.latitude,
            "decimalLongitude": location.circle.longitude,
            "geodeticDatum": "WGS84",
            "coordinateUncertaintyInMeters": math.ceil(location.circle.radius_m),
            "georeferenceSources": self.gazetteer.source if location.locality else "coordinates in the post",
        }

    def _when(self, text: Text, span: Span, dates: list[When], posted: date | None) -> dict[str, Any]:
        days, words = date_of(text, span, dates)
        if days:
            return {"eventDate": str(days), "verbatimEventDate": words}
        if words or text.cues["earlier"]:
            words = words or text.written(text.cues["earlier"][0])
            return {"verbatimEventDate": words, "eventRemarks": "The post's words fit no day up to its posting."}
        if posted and self.settings.assume_posting_day:
            return {"eventDate": str(posted), "eventRemarks": "The day of posting; the text gives no date."}
        return {"eventRemarks": "The text gives no date."}


def extract_file(path: Path, settings: Settings, stored: Checklist | None = None) -> Extraction:
    checklist = read_checklist(settings.checklist) if settings.checklist else stored
    if not checklist:
        raise InputError("Posts are searched for the names of a checklist. Give one with --checklist.")
    posts = read_posts(path, settings.posts.day_first)
    return Extractor(names_of(checklist), open_gazetteer(settings), settings.posts).extract(posts)


def _sample(posts: list[Post]) -> list[str]:
    """Some of the distinct texts: the same whatever their order, and nearly the same when a few are added."""
    texts = {post.text for post in posts if len(post.text) <= MAX_POST_CHARACTERS}
    return nsmallest(_SAMPLED_POSTS, texts, key=lambda text: (crc32(text.encode()), text))


def _identification(text: Text, said: list[tuple[Mention, Stance]]) -> dict[str, Any]:
    """One sure name settles which taxon is meant, but one doubtful sentence puts the sighting in doubt."""
    surest = min((mention for mention, _ in said), key=lambda mention: (bool(mention.doubt), mention.name.kind))
    # "No otters today #otter": a hashtag is a topic, and contradicts nothing.
    in_prose = [stance for mention, stance in said if text.tags[mention.span.start] is None or stance.denied]
    doubts = dict.fromkeys(filter(None, [surest.doubt, *(stance.doubt for _, stance in said)]))
    kind = Kind.COMMON if surest.name.kind == Kind.PLURAL else surest.name.kind
    return {
        "verbatimIdentification": " | ".join(dict.fromkeys(text.written(mention.span) for mention, _ in said)),
        "matched_as": "near miss" if surest.misspelt else kind.name.lower(),
        # The question mark is Darwin Core's usual sign of doubt, which other software knows too.
        "identificationQualifier": f"? {'; '.join(doubts)}" if doubts else None,
        "occurrenceStatus": "absent" if in_prose and all(stance.denied for stance in in_prose) else "present",
    }
