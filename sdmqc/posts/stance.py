"""Whether the writer affirms, doubts or denies each mention: cue words and their scope (after NegEx)."""

from collections.abc import Iterator
from typing import NamedTuple

from sdmqc.posts.names import Mention
from sdmqc.posts.text import Span, Text
from sdmqc.posts.words import UNSPACED, commonness

_NEGATION_REACH_WORDS = 7
_LIST_MARKS = {"、", "/", "and", "y", "et", "和"}
_COPULAS = {":", "-", "–", "—", "=", "?", ",", "was", "were", "is", "are", "still", "but", "has", "have", "it", "they"}
_COPULAS |= set("都也却一直还是")  # as `lowered` writes them
_REASONS = {"hedge": "doubted", "unseen": "perhaps not seen", "not_wild": "perhaps not a wild organism"}
_LEADING_REASONS = {"kept": _REASONS["not_wild"], "comparison": "perhaps only a comparison"}
_POST_REASONS = {"request": "doubted", "talk": "perhaps not a sighting"}


class Stance(NamedTuple):
    doubt: str = ""
    denied: bool = False


def stances(text: Text, mentions: list[Mention]) -> Iterator[Stance]:
    # "Painting" in "Painting Frog" says nothing about the frog.
    named = {index for mention in mentions for index in range(*mention.span)}
    denial: Span | None = None
    in_prose = {mention.taxon for mention in mentions if not _is_topic(text, mention.span)}
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if not (denial and previous and _continues_list(text, previous, mention)):
            denial = _denial_before(text, mention.span, named)
        if zero := _zero_count(text, mention.span):
            yield Stance(f"negated: '{text.written(zero)}'", denied=True)
        elif cue := denial or _denial_after(text, mention.span):
            plain = _is_plain(text, cue, mention.span, named)
            yield Stance(f"{'negated' if plain else 'perhaps negated'}: '{text.written(cue)}'", denied=plain)
        elif in_prose and mention.taxon not in in_prose:
            yield Stance("only a hashtag, in a post about another taxon")
        else:
            yield Stance(_doubt(text, mention.span, named))


def _is_topic(text: Text, span: Span) -> bool:
    """A hashtag in a row of them, unlike "an osprey and a #mallard"."""
    in_row = text.opens_sentence(span.start) or text.tags[span.start - 1] is not None
    return text.tags[span.start] is not None and in_row and text.words[span.start - 1] != ","


def _is_plain(text: Text, denial: Span, span: Span, named: set[int]) -> bool:
    """Plain is "didn't see any otters", but not "didn't expect an otter", "no otter cubs" or "otter gone fishing"."""
    fillers = {index for cue in text.cues["after_negation"] + text.cues["alternative"] for index in range(*cue)}
    others = [at for at in range(denial.end, span.start) if text.words[at].isalnum() and at not in fillers | named]
    last = max(denial, span)
    goes_on = any(text.precedes(kind, last) for kind in ("after_denial", "at", "turn", "alternative"))
    is_degree = text.after(last).lower() in ("so", "until")
    return not others and not is_degree and (goes_on or not text.after(last))


def _zero_count(text: Text, span: Span) -> Span | None:
    """As in a tally: "Otter: 0" or "2 frogs, 0 toads"."""
    after = span.end + (text.lower[span.end : span.end + 1] in ([":"], ["x"], ["="], ["-"]))
    if text.before(span) == "0" and text.opens_sentence(span.start - 1):
        return Span(span.start - 1, span.start)
    zero = Span(after, after + 1)
    return zero if text.words[after : zero.end] == ["0"] and not text.plain_after(after).startswith(":") else None


def _continues_list(text: Text, previous: Mention, mention: Mention) -> bool:
    """A denial carries on in "no toads, frogs or newts" and in "no toads (Bufo bufo)"."""
    between = set(text.lower[previous.span.end : mention.span.start]) - {")", "(", "any"}
    joins = {text.lower[cue.start] for cue in text.cues["alternative"]}
    # A comma alone may as well open what was seen instead: "no toads, frogs everywhere".
    closed = any(text.sentences[cue.start] == text.sentences[mention.span.start] for cue in text.cues["alternative"])
    return between <= _LIST_MARKS | joins | ({","} if closed or not text.after(mention.span) else set())


def _denial_before(text: Text, span: Span, named: set[int]) -> Span | None:
    reach = _NEGATION_REACH_WORDS * (2 if UNSPACED.match(text.words[span.start]) else 1)
    for cue in reversed(text.cues["negation"]):
        between = range(cue.end, span.start)
        if cue.end > span.start or len(between) > reach or cue.start in named or not named.isdisjoint(between):
            continue
        in_list = any(cue.end < each.start <= span.end + 3 for each in text.cues["alternative"])
        joined = (text.words[index].isalnum() or (in_list and text.words[index] == ",") for index in between)
        same_clause = all(joined) and text.tags[cue.start] is None
        cancelled = any(cue.overlaps(idiom) for idiom in text.cues["false_negation"])
        if same_clause and not cancelled and not any(turn.start in between for turn in text.cues["turn"]):
            return cue
    return None


def _denial_after(text: Text, span: Span) -> Span | None:
    for cue in text.cues["negation_after"]:
        # "Went for otters. No luck."
        links = _COPULAS | ({"."} if text.stands_alone(cue) else set())
        if 0 <= cue.start - span.end <= 3 and set(text.lower[span.end : cue.start]) <= links:
            return None if any(cue.overlaps(idiom) for idiom in text.cues["false_negation"]) else cue
    return None


def _doubt(text: Text, span: Span, named: set[int]) -> str:
    sentence = text.sentences[span.start]
    for kind, reason in _REASONS.items():
        for cue in text.cues[kind]:
            if _reaches(text, kind, cue, span, named):
                return f"{reason}: '{text.written(cue)}'"
    start = span.start - (text.before(span).lower() in ("a", "an", "the"))
    for kind, reason in _LEADING_REASONS.items():
        for cue in text.cues[kind]:
            if cue.end in (start, span.start):
                return f"{reason}: '{text.written(cue)}'"
    for kind, reason in _POST_REASONS.items():
        if text.cues[kind]:
            return f"{reason}: '{text.written(text.cues[kind][0])}'"
    if any(word in "?¿" and text.sentences[index] == sentence for index, word in enumerate(text.words)):
        return "doubted: '?'"
    return f"one of two: '{text.written(choice)}'" if (choice := _choice(text, span, named)) else ""


def _reaches(text: Text, kind: str, cue: Span, span: Span, named: set[int]) -> bool:
    if cue.start in named and text.keys[cue.start]:
        return False
    # In "a jay looking for acorns" it is the jay that looks, and "a jay, probably nesting" is surely a jay.
    if cue.start >= span.end and text.after(cue):
        if kind == "unseen" and not text.follows("first_person", cue):
            return False
        if kind == "hedge" and (text.after(cue).endswith("ing") or text.before(cue) in ("that", "who")):
            return cue.end in named
    # In "thought it was an adder but it's a grass snake", the doubt is over by the second name.
    if any(named.intersection(range(cue.end, but.start)) for but in text.cues["but"] if but.end <= span.start):
        return False
    # A hedge that stands alone ("Smooth newt. I think.") and a hashtag (#drawing) speak of the whole post.
    return text.sentences[cue.start] == text.sentences[span.start] or text.stands_alone(cue)


def _choice(text: Text, span: Span, named: set[int]) -> Span | None:
    """What joins "a frog or a toad", "Mallard x Pintail" or "Hyla chrysoscelis/versicolor"; but not "Mallard x2"."""
    for cue in text.cues["alternative"] + text.cues["cross"]:
        opens = cue.start == span.end and not named.isdisjoint((cue.end, cue.end + 1))
        closes = 0 <= span.start - cue.end <= 1 and cue.start - 1 in named
        if (opens or closes) and not text.words[cue.end].isdigit():
            return cue
    last, slash, other = [*text.words[span.end - 1 : span.end + 2], "", ""][:3]
    are_epithets = all(word.islower() and not commonness(word) for word in (last, other))
    return Span(span.end, span.end + 2) if slash == "/" and are_epithets and span.end + 1 not in named else None
