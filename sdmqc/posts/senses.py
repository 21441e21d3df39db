"""Whether words that spell a name mean the organism. Many are also a person, a brand, a verb or another species."""

from bisect import bisect_left

import regex

from sdmqc.posts.names import Kind, Mention
from sdmqc.posts.text import Span, Text
from sdmqc.posts.words import UNSPACED, commonness

# On the Zipf scale: from "hedgehog" up a name may be a person or a brand, from "knot" up it may mean something
# else altogether, from "birds" up it usually does, and from "garden" up a capital letter says nothing.
FAMILIAR, EVERYDAY, COMMON, PLAIN = 3.0, 3.55, 4.5, 4.7
_LABEL_MARKS = "\n-–—:|/"
_LEADING_LANDFORMS = ("lake", "river", "point", "bay")
_EPITHET = regex.compile(r"[a-z]{3,}(?:a|ae|i|us|um|is|ns|es|x)")
_NATURE_SIGN = regex.compile(
    r"[🐀-🐿🦀-🦮🌰-🌼🍀-🍄🕷🕊🪰-🪶]|#\w*(?:bird|natur|wild|insect|fung|macro|flower|bloom|animal)", regex.I
)


def objection_to(text: Text, mention: Mention, candidates: list[Mention]) -> str:
    """Why the match is no mention of the taxon at all."""
    span = mention.span
    if not text.precedes("open_genus", span) and any(
        other.taxon.startswith(f"{mention.taxon} ") and " " not in mention.taxon for other in candidates
    ):
        return "is the genus of a species in the post"
    if mention.name.kind == Kind.GENUS:
        return "" if _is_genus(text, span) else "is a genus, with no species of the checklist or 'sp.'"
    if _is_echo(text, mention, candidates[: bisect_left(candidates, span, key=lambda other: other.span)]):
        return "repeats part of another name"
    if _label_of(text, mention, candidates, "("):
        return "is given another scientific name"
    if any(idiom.overlaps(span) for idiom in text.cues["idiom"]):
        return "is part of a set phrase"
    if text.precedes("site", span) and text.after(span):
        return "is part of a place name"
    if UNSPACED.match(text.words[span.start]) or (mention.name.kind <= Kind.SYNONYM and span.size > 1):
        return ""
    if text.after(span)[:1].isupper() and _names_a_place(text, span):
        return "is part of a place name"
    if _is_part_of_name(text, mention, _others(mention, candidates)) or _is_hyphenated(text, span):
        return "is part of another name"
    if topic := _other_topic(text, mention, candidates):
        return f"is not the organism, to judge by '{text.written(topic)}'"
    if _is_plain_word(text, span):
        return "is an everyday word"
    if _is_everyday(text, span) and not _points_to_sighting(text, mention, candidates):
        return "is an everyday word, and nothing points to a sighting"
    return ""


def doubt_of(text: Text, mention: Mention, candidates: list[Mention]) -> str:
    span, name = mention.span, mention.name
    if len(name.taxa) > 1:
        return f"name shared by {', '.join(name.taxa[:5])}{' and others' * (len(name.taxa) > 5)}"
    if name.kind == Kind.SHORTENED:
        return f"taken as short for '{name.spelling}'"
    if name.kind == Kind.GENUS:
        return "" if text.precedes("open_genus", span) else "a genus without 'sp.'"
    if UNSPACED.match(text.words[span.start]):
        return f"may be part of a longer name, with '{text.before(span)}'" if _has_epithet(text, span) else ""
    if " " in text.written(span) and name.spelling.isalpha():
        return f"near miss for '{name.spelling}'"
    if name.kind in (Kind.COMMON, Kind.PLURAL):
        labelled = len(candidates) == 2 and _label_of(text, mention, candidates, _LABEL_MARKS)
        if labelled or _binomial_after(text, mention):
            return "beside another scientific name"
        if neighbour := _lengthening(text, span, _others(mention, candidates)):
            return f"may be part of a longer name, with '{neighbour}'"
    if _is_everyday(text, span):
        opens = text.opens_sentence(span.start) and _commonness(text, span) < COMMON
        leads = opens or text.before(span).isdigit() or text.follows("counted", span)
        return "" if leads else "also an everyday word"
    return ""


def _is_echo(text: Text, mention: Mention, earlier: list[Mention]) -> bool:
    """Whether "#robin" or "the robin" only repeats the end of a longer name, which may not be in the checklist."""
    span = mention.span
    if text.tags[span.start] is None and text.before(span).lower() not in ("the", "this", "that", "these"):
        return False
    key = "".join(text.keys[span.start : span.end]).removesuffix("s")
    for other in earlier:
        if "".join(text.keys[other.span.start : other.span.end]).removesuffix("s").endswith(key):
            return other.taxon != mention.taxon or _is_lengthened(text, other, earlier)
    return False


def _is_lengthened(text: Text, mention: Mention, candidates: list[Mention]) -> bool:
    span = mention.span
    lengthened = _is_hyphenated(text, span) or _lengthening(text, span, _others(mention, candidates))
    return bool(lengthened) or _binomial_after(text, mention)


def _others(mention: Mention, candidates: list[Mention]) -> list[Span]:
    return [other.span for other in candidates if other is not mention]


def _is_genus(text: Text, span: Span) -> bool:
    """Either "Bombus sp." or "Bombus" with no epithet; but not "Vanessa"."""
    word = text.written(span)
    if text.precedes("open_genus", span):
        return not (word.islower() and commonness(word))
    ends = not text.after(span) or (commonness(text.after(span)) > 6 and text.after(span).islower())
    begins = text.opens_sentence(span.start) or text.before(span).lower() == "genus"
    is_latin = word.istitle() and len(word) > 4 and not commonness(word)
    return is_latin and begins and ends and text.tags[span.start] is None


def _names_a_place(text: Text, span: Span) -> bool:
    """Otter Creek; but in "Osprey Lake Tahoe" a caption runs on into its place."""
    if not (text.precedes("road", span) or text.precedes("landform", span)):
        return False
    beyond = text.after(Span(span.start, span.end + 1))
    return not (text.after(span).lower() in _LEADING_LANDFORMS and beyond[:1].isupper())


def _is_part_of_name(text: Text, mention: Mention, others: list[Span]) -> bool:
    """A sea otter, a fox moth, Taylor Swift or the Bluebell Railway."""
    span = mention.span
    if text.precedes("product", span) and _commonness(text, span) >= FAMILIAR:
        return True
    if span.size > 1:
        return False
    if text.follows("other_kind", span) and text.before(span):
        return True
    if text.precedes("organism", span) and text.after(span) and span in text.cues["creature"]:
        return True
    capital = text.words[span.start].istitle()
    runs_on = capital and _is_proper(text, span.end, text.after(span), others)
    if _commonness(text, span) >= EVERYDAY:
        surname = capital and _is_proper(text, span.start - 1, text.before(span), others)
        return runs_on or (surname and not _is_about_nature(text))
    # In a title, "Osprey Dive", every word has a capital.
    in_prose = text.before(span).islower() and not _is_about_nature(text)
    return runs_on and in_prose and not text.precedes("organism", span)


def _other_topic(text: Text, mention: Mention, candidates: list[Mention]) -> Span | None:
    """The word that makes a name a verb, a possession, or part of a post about shops, sport or the screen."""
    span = mention.span
    if span.size == 1 and text.precedes("object", span) and text.follows("before_verb", span):
        return Span(span.end, span.end + 1)
    is_named = text.words[span.start].istitle() and span.size == 1 and not text.follows("counted", span)
    if is_named and text.after(span) and text.precedes("speech", span):  # a person, or the Merlin app
        return Span(span.end, span.end + 1)
    if _is_about_nature(text):
        return None
    article = text.before(span).isdigit() or text.before(span).lower() in ("a", "an", "the")
    for cue in text.cues["other_topic"]:
        adjoins = cue.start == span.end or cue.end in (span.start, span.start - article)
        in_sentence = text.sentences[cue.start] == text.sentences[span.start] and _is_everyday(text, span)
        if (adjoins or in_sentence) and not any(cue.overlaps(other.span) for other in candidates):
            return cue
    return None


def _is_everyday(text: Text, span: Span) -> bool:
    """Whether the word has another meaning here. "A fox" has none, though "and Fox said" has."""
    if _commonness(text, span) < EVERYDAY or text.stands_alone(span):
        return False
    before = text.before(span)
    common_noun = text.words[span.start].islower() or text.follows("counted", span) or before.istitle() or not before
    is_foreign = _commonness(text, span) > commonness(text.lower[span.start], ("en",)) + 1
    return is_foreign or not (span in text.cues["creature"] and common_noun)


def _is_plain_word(text: Text, span: Span) -> bool:
    """A word as common as "wall" names the butterfly only with a capital, a count or a line to itself."""
    if span.size > 1 or span in text.cues["creature"] or _commonness(text, span) < COMMON:
        return False
    in_prose = text.words[span.start].islower() and not text.stands_alone(span) and not text.before(span).isdigit()
    return in_prose or text.tags[span.start] is not None


def _has_epithet(text: Text, span: Span) -> bool:
    return bool(text.before(span)) and (text.follows("epithet", span) or text.follows("other_kind", span))


def _is_hyphenated(text: Text, span: Span) -> bool:
    """A "red-spotted salamander" is no spotted salamander, and an "osprey-like bird" no osprey."""
    is_tail = text.before(span).isalpha() and text.plain_before(span.start).endswith("-")
    is_model = text.plain_after(span.end - 1) in ("-like", "-size")
    return is_model or (is_tail and text.lower[span.start].endswith("ed"))


def _lengthening(text: Text, span: Span, others: list[Span]) -> str:
    before, after = text.before(span), text.after(span)
    if _has_epithet(text, span):
        return before
    if _is_proper(text, span.start - 1, before, others):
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
    # "Crapaud" may be listed, and "crapaud commun" not.
    end = mention.span.end + (marks == "(" and text.after(mention.span).isalpha())
    return mention.name.kind in (Kind.COMMON, Kind.PLURAL, Kind.SHORTENED) and any(
        other.span.start == end + 1 and text.words[end] in marks and other.name.kind <= Kind.SYNONYM
        for other in candidates
        if other.taxon not in mention.name.taxa
    )


def _is_proper(text: Text, index: int, word: str, other_names: list[Span]) -> bool:
    """Whether a neighbouring word has a capital that only a proper name would explain."""
    if len(word) < 3 or not word.istitle() or word.endswith("ing"):
        return False
    kinds = "counted", "sighting", "hedge", "negation", "camera", "caption"
    if any(span.start <= index < span.end for span in other_names + [cue for kind in kinds for cue in text.cues[kind]]):
        return False
    return commonness(word) < PLAIN or (not text.opens_sentence(index) and commonness(word) < 5.6)


def _is_about_nature(text: Text) -> bool:
    return bool(text.cues["sighting"] or _NATURE_SIGN.search(text.plain))


def _points_to_sighting(text: Text, mention: Mention, candidates: list[Mention]) -> bool:
    species = (other for other in candidates if other.name.kind != Kind.GENUS)
    plain_names = (_commonness(text, other.span) < EVERYDAY for other in species)
    return _is_about_nature(text) or any(plain_names) or _is_counted(text, mention)


def _is_counted(text: Text, mention: Mention) -> bool:
    """Whether the word is used as one uses an animal: "3 swifts", "a robin in", "Swifts screaming"."""
    span, after = mention.span, text.after(mention.span).lower()
    if text.before(span).isdigit() or (mention.name.kind == Kind.PLURAL and text.follows("counted", span)):
        return True
    leads = text.opens_sentence(span.start) or text.before(span).lower() in ("a", "an", "this")
    placed = text.precedes("at", span) and span.size == 1 and _commonness(text, span) < 4.4
    return leads and (placed or after.endswith("ing") or after in ("today", "yesterday"))


def _commonness(text: Text, span: Span) -> float:
    """Several words are everyday only if all are very common and have no capitals: "a small white flower"."""
    use = min(commonness(word, text.languages) for word in text.lower[span.start : span.end])
    if span.size == 1:
        return use
    return use - 1.4 if text.words[span.end - 1].islower() else 0
