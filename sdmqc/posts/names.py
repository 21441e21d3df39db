"""Every way in which a post may write the names of a checklist."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sdmqc.ingest.interpreting.checklist import Checklist
from sdmqc.posts.text import Phrases, Span
from sdmqc.posts.words import commonness, folded, key_of, words_of

_RANKS = {"subsp.", "var.", "f."}
_IRREGULAR_PLURALS = {"goose": "geese", "mouse": "mice", "louse": "lice", "y": "ies", "f": "ves", "us": "i"}
# People leave these out: "Kingfisher" for "Common Kingfisher".
_RANGE_WORDS = {"common", "eurasian", "european", "northern", "western", "eastern", "american"}


class Kind(IntEnum):
    """How a taxon was named, from the surest way down."""

    SCIENTIFIC = 0
    SYNONYM = 1
    COMMON = 2
    PLURAL = 3
    ABBREVIATED = 4
    SHORTENED = 5
    GENUS = 6


class Name(NamedTuple):
    kind: Kind
    spelling: str
    taxa: tuple[str, ...]


@dataclass(frozen=True)
class Mention:
    span: Span
    name: Name
    doubt: str = ""
    misspelt: bool = False

    @property
    def taxon(self) -> str:
        return self.name.taxa[0]


class Names:
    """An index of (taxon, name, kind) entries, and of their plurals and short forms."""

    def __init__(self, entries: Iterable[tuple[str, str, Kind]]) -> None:
        self.by_key: dict[str, Name] = {}
        vocabulary: set[str] = set()
        for taxon, spelling, kind in sorted(set(entries)):
            vocabulary.update(map(folded, words_of(spelling)))
            for key, name in _forms(taxon, spelling, kind):
                self._add(key, name)
        self.phrases = Phrases(self.by_key)
        # One slip leaves the start or the end of a word alone, so only words that share one need comparing.
        self._alike = defaultdict(list)
        for word in sorted(filter(str.isalpha, vocabulary)):
            for length in range(len(word) - 2, len(word) + 3):
                for end in _ends(word, length):
                    self._alike[end].append(word)
        self.corrections = cache(self._corrections)

    def _add(self, key: str, name: Name) -> None:
        known = self.by_key.get(key)
        if known is None or name.kind < known.kind:
            self.by_key[key] = name
        elif name.kind == known.kind and name.taxa[0] not in known.taxa:
            self.by_key[key] = known._replace(taxa=known.taxa + name.taxa)

    def _corrections(self, word: str) -> list[tuple[int, str]]:
        """The words of names that are one slip away, or two for a long word, with the nearest first."""
        alike = [other for end in _ends(word, len(word)) for other in self._alike.get(end, ())]
        close = process.extract(word, alike, scorer=OSA.distance, score_cutoff=1 + (len(word) > 6), limit=12)
        return sorted({(slips, match) for match, slips, _ in close if slips})


def _ends(word: str, length: int) -> list[tuple[str, int]]:
    letters = 1 + (length > 5)
    return [(f"{word[:letters]}-", length), (f"-{word[-letters - 1 :]}", length)]


def _forms(taxon: str, spelling: str, kind: Kind) -> Iterator[tuple[str, Name]]:
    first, *rest = words = [key_of(word) for word in spelling.split() if word not in _RANKS] or [""]
    yield "".join(words), Name(kind, spelling, (taxon,))
    if kind == Kind.COMMON:
        forms = [(Kind.PLURAL, plural) for plural in _plurals(words)]
        if first in _RANGE_WORDS and rest and (len(rest) > 1 or commonness(rest[0]) < 3.3):
            forms += [(Kind.SHORTENED, short) for short in ["".join(rest), *_plurals(rest)]]
        yield from ((key, Name(form, spelling, (taxon,))) for form, key in forms)
    elif rest:
        yield first[:1] + "".join(rest), Name(Kind.ABBREVIATED, spelling, (taxon,))
        if kind == Kind.SCIENTIFIC:
            genus = spelling.split()[0]
            yield first, Name(Kind.GENUS, genus, (genus,))


def _plurals(words: list[str]) -> set[str]:
    """English and German change the last word; Romance languages change the first, or all.

    >>> "canadageese" in _plurals(["canada", "goose"]), "saposcomunes" in _plurals(["sapo", "comun"])
    (True, True)
    """
    whole = "".join(words)
    if not whole.isascii():
        return set()
    plurals = {whole + ("es" if whole.endswith(("s", "x", "ch", "sh", "o")) else "s"), whole + "s"}
    plurals |= {whole.removesuffix(one) + many for one, many in _IRREGULAR_PLURALS.items() if whole.endswith(one)}
    if whole.endswith("e"):
        plurals.add(whole + "n")
    if len(words) > 1:
        spanish = [word + ("s" if word.endswith(tuple("aeiou")) else "es") for word in words]
        plurals |= {"".join(spanish), "s".join(words) + "s", spanish[0] + "".join(words[1:])}
        plurals.add(words[0] + "s" + "".join(words[1:]))
    return plurals


def names_of(checklist: Checklist) -> Names:
    entries = []
    for entry in checklist.entries:
        taxon = entry.name.full
        # A checklist may hold common names only.
        entries.append((taxon, taxon, Kind.COMMON if taxon in entry.common_names else Kind.SCIENTIFIC))
        entries += [(taxon, name, Kind.SYNONYM) for name in entry.synonyms if not name.isupper()]
        entries += [(taxon, name, Kind.COMMON) for name in entry.common_names]
    return Names(entries)
