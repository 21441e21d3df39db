"""Which taxa a post names."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from sdmqc.posts.names import Kind, Mention, Name, Names
from sdmqc.posts.senses import EVERYDAY, doubt_of, objection_to
from sdmqc.posts.text import Span, Text, longest_first
from sdmqc.posts.words import UNSPACED, commonness

_MAX_NAME_WORDS = 5
# The dot may be left out, but not after a letter that is a word: "A major find".
_ABBREVIATION = regex.compile(
    r"(?![AI] )\p{Lu}[. ]\s*(?:(?:cf|aff)\.? )?\p{Ll}{2}|\p{Ll}\.\s*\p{Ll}{4}|\p{Lu}\.\s*\p{Lu}{4}"
)


def find_taxa(text: Text, names: Names) -> tuple[list[Mention], list[str]]:
    """The mentions of taxa in reading order, and why any other matches were passed over."""
    exact = [Mention(span, name) for span, name in names.phrases.find(text) if _written_as(text, span, name)]
    candidates = longest_first([*exact, *_near_misses(text, names, exact)])
    scientific = [mention for mention in candidates if mention.name.kind <= Kind.SYNONYM and mention.span.size > 1]
    mentions, passed_over = [], []
    for mention in (_resolved(candidate, candidates) for candidate in candidates):
        confirmed = any(other.taxon == mention.taxon for other in scientific)
        if objection := "" if confirmed else objection_to(text, mention, candidates):
            passed_over.append(f"'{text.written(mention.span)}' {objection}")
        elif confirmed or mention.doubt:
            mentions.append(mention)
        else:
            mentions.append(replace(mention, doubt=doubt_of(text, mention, candidates)))
    return [_unguessed(text, mention) for mention in mentions], passed_over


def _unguessed(text: Text, mention: Mention) -> Mention:
    """A name that several taxa still share stands for itself: a reviewer could accept a guess, but not change it."""
    name = mention.name
    if len(name.taxa) == 1:
        return mention
    shared = name.spelling if name.kind <= Kind.PLURAL else " ".join(text.written(mention.span).split())
    return replace(mention, name=name._replace(taxa=(shared,)))


def _written_as(text: Text, span: Span, name: Name) -> bool:
    """Keys have no spaces, so "he Ron" must be told from "heron", and "a minor" from "A. minor"."""
    written = text.written(span)
    if name.kind == Kind.ABBREVIATED:
        return bool(_ABBREVIATION.match(written))
    if UNSPACED.match(written):
        return len(written) > 1 or text.stands_alone(span)
    if len(name.spelling) < 3:
        return span.size == 1 and text.stands_alone(span)
    if name.kind <= Kind.SYNONYM and " " in name.spelling and commonness(written):
        return False  # "minimum" is not the frog Mini mum
    if name.kind == Kind.GENUS:
        return span.size == 1
    pieces = written.split()
    return len(pieces) <= len(name.spelling.replace("-", " ").split()) or min(map(len, pieces)) > 2


def _near_misses(text: Text, names: Names, exact: list[Mention]) -> Iterator[Mention]:
    """Names that would match if one uncommon word were spelt differently, or a subgenus left out."""
    settled = {index for mention in exact if mention.span.size > 1 for index in range(*mention.span)}
    for index, word in enumerate(text.keys):
        if word == "(" and index and text.keys[index + 2 : index + 3] == [")"]:
            name = names.by_key.get("".join(text.keys[index - 1 : index + 4 : 4]))
            if name and name.kind <= Kind.SYNONYM and index + 3 < len(text.keys):
                yield Mention(Span(index - 1, index + 4), name)
        if len(word) > 3 and index not in settled and word.isalpha() and commonness(text.lower[index]) < EVERYDAY:
            for slips, correction in names.corrections(word):
                yield from _corrected(text, names, index, correction, slips)
                yield from _corrected_twice(text, names, index, correction) if slips == 1 else ()


def _corrected(text: Text, names: Names, index: int, correction: str, slips: int) -> Iterator[Mention]:
    keys = text.keys
    for start in range(index, max(index - _MAX_NAME_WORDS, -1), -1):
        key = "".join(keys[start:index])
        for end in range(index + 1, min(start + _MAX_NAME_WORDS, len(keys)) + 1):
            key += correction if end == index + 1 else keys[end - 1]
            name, span = names.by_key.get(key), Span(start, end)
            if not name or name.kind > Kind.ABBREVIATED or not _written_as(text, span, name):
                continue
            # Two slips turn many English words into others; a lone word has no neighbour to vouch for it.
            if slips > 1 and (name.kind > Kind.SYNONYM or span.size == 1):
                continue
            if span.size > 1 or (len(key) > 6 and name.kind >= Kind.COMMON and not commonness(text.lower[index])):
                yield Mention(span, name, f"near miss for '{name.spelling}'", misspelt=True)


def _corrected_twice(text: Text, names: Names, index: int, genus: str) -> Iterator[Mention]:
    epithet = text.after(Span(index, index + 1))
    if genus in names.by_key and text.words[index].istitle() and epithet.islower() and not commonness(epithet):
        for _, correction in names.corrections(text.keys[index + 1]):
            if (name := names.by_key.get(genus + correction)) and name.kind <= Kind.SYNONYM:
                yield Mention(Span(index, index + 2), name, f"near miss for '{name.spelling}'", misspelt=True)


def _resolved(mention: Mention, candidates: list[Mention]) -> Mention:
    """Narrow a name that several taxa share by the post's other names."""
    if len(mention.name.taxa) == 1:
        return mention
    named = {other.taxon for other in candidates if len(other.name.taxa) == 1}
    genera = {taxon.split()[0] for taxon in named} if mention.name.kind == Kind.ABBREVIATED else set()
    taxa = [taxon for taxon in mention.name.taxa if taxon in named]
    taxa = taxa or [taxon for taxon in mention.name.taxa if taxon.split()[0] in genera]
    return replace(mention, name=mention.name._replace(taxa=tuple(taxa) or mention.name.taxa))
