"""A post as a row of words, and the search for many phrases in it at once."""

import html
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate
from typing import Generic, NamedTuple, Protocol, TypeVar

import regex
import yaml
from ahocorasick_rs import AhoCorasick

from sdmqc.posts.words import LANGUAGES, UNSPACED, WORD, folded, is_foreign, lowered, words_of

_LINE_BREAK = regex.compile(r"<br\s*/?>|</(?:p|div|li)>|\r\n?|\\n", regex.I)
_MARKUP = regex.compile(r"</?[a-zA-Z][^<>]{0,2000}>|[\p{Cf}\p{Variation_Selector}]")
_ADDRESS = regex.compile(
    r"(?:https?://|www\.|\b[\w-]{1,60}\.(?:com|org|net|social)/)[!-~]+|@[a-zA-Z_][\w.@-]*", regex.A
)
_MAP_POINT = regex.compile(r"map.*?[@=/](-?\d+\.\d+)(?:,|%2C|&mlon=|/)(-?\d+\.\d+)")
_HASHTAG = regex.compile(r"#\w+")
_SENTENCE_ENDS = frozenset(".!?。\n")
# "Bufo cf. bufo" names Bufo bufo.
_SILENT = frozenset({"cf", "aff", "nr"})

Value = TypeVar("Value")


class Span(NamedTuple):
    """The words from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def size(self) -> int:
        return self.end - self.start

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Found(Protocol):
    @property
    def span(self) -> Span: ...


Item = TypeVar("Item", bound=Found)


class Text:
    """A post without its markup, links and handles. Marks of punctuation and emoji count as words."""

    def __init__(self, raw: str) -> None:
        plain = html.unescape(_MARKUP.sub("", _LINE_BREAK.sub("\n", raw)))
        self.plain = _ADDRESS.sub(_without_address, unicodedata.normalize("NFKC", plain))
        self._matches = list(WORD.finditer(self.plain))
        self.words: list[str] = [match[0] for match in self._matches]
        self.lower = [lowered(word) for word in self.words]
        self.keys = ["" if word in _SILENT else folded(word) for word in self.lower]
        self.sentences = list(accumulate((word in _SENTENCE_ENDS for word in self.words), initial=0))
        tag_at = {at: tag.start() for tag in _HASHTAG.finditer(self.plain) for at in range(*tag.span())}
        self.tags = [tag_at.get(match.start()) for match in self._matches]
        self.cues = self._find_cues()

    @cached_property
    def key_edges(self) -> tuple[dict[int, int], dict[int, int]]:
        """For offsets into the joined keys, the span starts and the span ends that fall there."""
        offsets = list(accumulate(map(len, self.keys), initial=0))
        spoken = [index for index, key in enumerate(self.keys) if key]
        return {offsets[index]: index for index in spoken}, {offsets[index + 1]: index + 1 for index in spoken}

    @cached_property
    def languages(self) -> tuple[str, ...]:
        """Those that the post may be in. "Elk" is an everyday word in Dutch, but not in English."""
        return LANGUAGES if any(map(is_foreign, self.lower)) else ("en",)

    def written(self, span: Span) -> str:
        return self.plain[self._matches[span.start].start() : self._matches[span.end - 1].end()]

    def plain_before(self, index: int) -> str:
        start = self._matches[index].start()
        return self.plain[max(start - 5, 0) : start]

    def plain_after(self, index: int) -> str:
        end = self._matches[index].end()
        return self.plain[end : end + 5]

    def span_at(self, start: int, end: int) -> Span:
        """The words that a range of characters of `plain` touches."""
        first = bisect_right(self._matches, start, key=lambda match: match.end())
        return Span(first, bisect_left(self._matches, end, key=lambda match: match.start()))

    def follows(self, cue: str, span: Span) -> bool:
        return any(found.end == span.start for found in self.cues[cue])

    def precedes(self, cue: str, span: Span) -> bool:
        return any(found.start == span.end for found in self.cues[cue])

    def before(self, span: Span) -> str:
        """The word that runs on into the span, or "" where a mark or a hashtag's edge parts them."""
        return self._neighbour(span.start - 1, span.start)

    def after(self, span: Span) -> str:
        return self._neighbour(span.end, span.end - 1)

    def stands_alone(self, span: Span) -> bool:
        return not self.before(span).isalpha() and not self.after(span).isalpha()

    def opens_sentence(self, index: int) -> bool:
        return index == 0 or not self.words[index - 1].isalnum()

    def in_sentence_of(self, span: Span, items: Sequence[Item]) -> list[Item]:
        return [item for item in items if self.sentences[item.span.start] == self.sentences[span.start]]

    def _neighbour(self, index: int, edge: int) -> str:
        if not (0 <= index < len(self.words) and self.words[index].isalnum() and self.tags[index] == self.tags[edge]):
            return ""
        # Where words have no spaces, a space does the work of a comma.
        parted = UNSPACED.match(self.words[edge]) and self.plain_before(max(index, edge)).endswith(" ")
        return "" if parted else self.words[index]

    def _find_cues(self) -> defaultdict[str, list[Span]]:
        automaton, kinds = _cues()
        word_at = {at: index for index, at in enumerate(accumulate((len(w) + 1 for w in self.lower), initial=0))}
        cues = defaultdict(list)
        for pattern, start, end in automaton.find_matches_as_indexes(_spaced(self.lower), overlapping=True):
            cues[kinds[pattern]].append(Span(word_at[start], word_at[end - 1]))
        return cues


class Phrases(Generic[Value]):
    """Finds any of many keys (see `key_of`) as whole words, in one pass (Aho and Corasick 1975)."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._values = [value for key, value in values.items() if key]
        self._automaton = AhoCorasick(key for key in values if key)

    def find(self, text: Text) -> Iterator[tuple[Span, Value]]:
        starts, ends = text.key_edges
        for pattern, start, end in self._automaton.find_matches_as_indexes("".join(text.keys), overlapping=True):
            if start in starts and end in ends:
                span = Span(starts[start], ends[end])
                if len(set(text.tags[span.start : span.end]) - {None}) < 2:  # "#blue #jay" are two tags, not a name
                    yield span, self._values[pattern]


def longest_first(items: Sequence[Item]) -> list[Item]:
    """The items that no longer one overlaps, in reading order. Of equals, the first given stays."""
    kept: list[Item] = []
    taken: set[int] = set()
    for item in sorted(items, key=lambda item: -item.span.size):
        if taken.isdisjoint(range(*item.span)):
            kept.append(item)
            taken.update(range(*item.span))
    return sorted(kept, key=lambda item: item.span)


def _without_address(address: regex.Match) -> str:
    """Of a link to a map, the point stays."""
    point = _MAP_POINT.search(address[0])
    return f"| {point[1]}, {point[2]} |" if point else "|"


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


@cache
def _cues() -> tuple[AhoCorasick, list[str]]:
    lists = yaml.safe_load(files(__package__).joinpath("cues.yaml").read_bytes())
    pairs = [(kind, phrase) for kind, phrases in lists.items() for phrase in phrases.split(",")]
    patterns = [_spaced([lowered(word) for word in words_of(phrase.strip())]) for _, phrase in pairs]
    return AhoCorasick(patterns), [kind for kind, _ in pairs]
