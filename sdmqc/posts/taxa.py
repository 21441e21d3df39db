"""Which taxa a post names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from sdmqc.posts.names import Kind, Name, Names
from sdmqc.posts.text import Span, Text, longest_first
from sdmqc.posts.words import UNSPACED, commonness

# On the Zipf scale: from "hedgehog" up a name may be a person or a brand, from "knot" up it may mean something
# else altogether, and from "garden" up a capital letter says nothing.
FAMILIAR, EVERYDAY, PLAIN = 3.0, 3.55, 4.7
_MAX_NAME_WORDS = 5
_LABEL_MARKS = "\n-–—:|/"
_EPITHET = regex.compile(r"[a-z]{3,}(?:a|ae|i|us|um|is|ns|es|x)")
_ABBREVIATION = regex.compile(r"\p{Lu}[. ]\s*(?:(?:cf|aff)\.? )?\p{Ll}{2}|\p{Ll}\.\s*\p{Ll}{4}|\p{Lu}\.\s*\p{Lu}{4}")


@dataclass(frozen=True)
class Mention:
    span: Span
    name: Name
    doubt: str = ""
    misspelt: bool = False

    @property
    def taxon(self) -> str:
        return self.name.taxa[0]


def find_taxa(text: Text, names: Names) -> tuple[list[Mention], list[str]]:
    """The mentions of taxa in reading order, and why any other matches were passed over."""
    exact = [Mention(span, name) for span, name in names.phrases.find(text) if _written_as(text, span, name)]
    candidates = longest_first([*exact, *_near_misses(text, names, exact)])
    scientific = [mention for mention in candidates if mention.name.kind <= Kind.SYNONYM and mention.span.size > 1]
    mentions, passed_over = [], []
    for mention in (_resolved(candidate, candidates) for candidate in candidates):
        confirmed = any(other.taxon == mention.taxon for other in scientific)
        if objection := "" if confirmed else _objection(text, mention, candidates):
            passed_over.append(f"'{text.written(mention.span)}' {objection}")
        elif confirmed or mention.doubt:
            mentions.append(mention)
        else:
            mentions.append(replace(mention, doubt=_doubt(text, mention, candidates)))
    return mentions, passed_over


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


def _objection(text: Text, mention: Mention, candidates: list[Mention]) -> str:
    """Why the match is no mention of the taxon at all."""
    span, name = mention.span, mention.name
    if name.kind == Kind.GENUS:
        if not text.precedes("open_genus", span) or (text.words[span.start].islower() and _commonness(text, span)):
            return "is a genus, with no species of the checklist and no 'sp.'"
        return ""
    if _label_of(text, mention, candidates, "("):
        return "is given another scientific name"
    if UNSPACED.match(text.words[span.start]):
        return ""
    after = text.after(span)
    if after.istitle() and not after.isupper() and (text.precedes("road", span) or text.precedes("landform", span)):
        return "is part of a place name"
    others = [other.span for other in candidates if other is not mention]
    use = _commonness(text, span)
    if use >= FAMILIAR and text.precedes("product", span):
        return "is part of another name"
    if use >= EVERYDAY and not text.stands_alone(span):
        surname = _is_proper(text, span.start - 1, text.before(span), others) and not text.cues["sighting"]
        if surname or _is_proper(text, span.end, after, others):
            return "is part of another name"
        if not _points_to_sighting(text, mention, candidates):
            return "is an everyday word, and nothing points to a sighting"
    return ""


def _doubt(text: Text, mention: Mention, candidates: list[Mention]) -> str:
    span, name = mention.span, mention.name
    if len(name.taxa) > 1:
        return f"name shared by {', '.join(name.taxa[:5])}{' and others' * (len(name.taxa) > 5)}"
    if name.kind == Kind.SHORTENED:
        return f"taken as short for '{name.spelling}'"
    if name.kind == Kind.GENUS:
        return ""
    if UNSPACED.match(text.words[span.start]):
        return f"may be part of a longer name, with '{text.before(span)}'" if text.follows("epithet", span) else ""
    if " " in text.written(span) and name.spelling.isalpha():
        return f"near miss for '{name.spelling}'"
    if name.kind in (Kind.COMMON, Kind.PLURAL):
        if _binomial_after(text, mention) or (
            len(candidates) == 2 and _label_of(text, mention, candidates, _LABEL_MARKS)
        ):
            return "beside another scientific name"
        if neighbour := _lengthening(text, span, [other.span for other in candidates if other is not mention]):
            return f"may be part of a longer name, with '{neighbour}'"
    if _commonness(text, span) >= EVERYDAY and not text.stands_alone(span):
        leads = text.opens_sentence(span.start) or text.before(span).isdigit() or text.follows("counted", span)
        return "" if leads and _points_to_sighting(text, mention, candidates) else "also an everyday word"
    return ""


def _lengthening(text: Text, span: Span, others: list[Span]) -> str:
    before, after = text.before(span), text.after(span)
    if text.follows("epithet", span) or _is_proper(text, span.start - 1, before, others):
        return before
    runs_on = text.precedes("organism", span) or _is_proper(text, span.end, after, others)
    return after if runs_on and _commonness(text, span) >= FAMILIAR else ""


def _binomial_after(text: Text, mention: Mention) -> bool:
    """Whether a scientific name from outside the checklist follows. With the same epithet, it is a synonym."""
    mark, genus, epithet = [*text.words[mention.span.end : mention.span.end + 3], "", "", ""][:3]
    is_latin = genus.istitle() and _EPITHET.fullmatch(epithet) and commonness(genus) + commonness(epithet) < 4
    return bool(is_latin) and mark in f"({_LABEL_MARKS}" and epithet[:4] not in mention.taxon


def _label_of(text: Text, mention: Mention, candidates: list[Mention], marks: str) -> bool:
    """Whether a common name is followed, across one of the marks, by the scientific name of something else."""
    end = mention.span.end
    return mention.name.kind in (Kind.COMMON, Kind.PLURAL, Kind.SHORTENED) and any(
        other.span.start == end + 1 and text.words[end] in marks and other.name.kind <= Kind.SYNONYM
        for other in candidates
        if other.taxon not in mention.name.taxa
    )


def _is_proper(text: Text, index: int, word: str, other_names: list[Span]) -> bool:
    """Whether a neighbouring word has a capital that only a proper name would explain."""
    if len(word) < 3 or not word.istitle() or word.endswith("ing"):
        return False
    explained = [span for cue in ("counted", "sighting", "hedge", "negation", "camera") for span in text.cues[cue]]
    if any(span.start <= index < span.end for span in other_names + explained):
        return False
    return commonness(word) < PLAIN or (not text.opens_sentence(index) and commonness(word) < 5.6)


def _points_to_sighting(text: Text, mention: Mention, candidates: list[Mention]) -> bool:
    plain_names = (_commonness(text, other.span) < EVERYDAY for other in candidates)
    return bool(text.cues["sighting"]) or any(plain_names) or _is_counted(text, mention)


def _is_counted(text: Text, mention: Mention) -> bool:
    """Whether the word is used as one uses an animal: "3 swifts", "a robin in", "Swifts screaming"."""
    span = mention.span
    if text.before(span).isdigit() or (mention.name.kind == Kind.PLURAL and text.follows("counted", span)):
        return True
    leads = text.opens_sentence(span.start) or text.before(span).lower() in ("a", "an", "this")
    placed = text.precedes("at", span) and _commonness(text, span) < 4.4
    return leads and (placed or text.after(span).endswith("ing") or text.after(span).lower() in ("today", "yesterday"))


def _commonness(text: Text, span: Span) -> float:
    """Several words are everyday only if all are very common and have no capitals: "a small white flower"."""
    if span.size == 1:
        return commonness(text.lower[span.start])
    return min(map(commonness, text.lower[span.start : span.end])) - 1.4 if text.words[span.end - 1].islower() else 0
