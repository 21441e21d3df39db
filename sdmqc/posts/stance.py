"""Whether the writer affirms, doubts or denies each mention: cue words and their scope (after NegEx)."""

from collections.abc import Iterator
from typing import NamedTuple

from sdmqc.posts.names import Mention
from sdmqc.posts.text import Span, Text
from sdmqc.posts.words import UNSPACED

_NEGATION_REACH_WORDS = 7
_LIST_MARKS = {",", "、", "/", "and", "y", "et", "和"}
_COPULAS = {":", "-", "–", "—", "=", "?", ",", "was", "were", "is", "are", "still", "but", "has", "have", "都", "也"}
_REASONS = {"hedge": "doubted", "unseen": "perhaps not seen", "not_wild": "perhaps not a wild organism"}


class Stance(NamedTuple):
    doubt: str = ""
    denied: bool = False


def stances(text: Text, mentions: list[Mention]) -> Iterator[Stance]:
    # "Painting" in "Painting Frog" says nothing about the frog.
    named = {index for mention in mentions for index in range(*mention.span)}
    denial: Span | None = None
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        if not (denial and previous and _continues_list(text, previous, mention)):
            denial = _denial_before(text, mention.span, named)
        if cue := denial or _denial_after(text, mention.span):
            plain = not denial or _is_plain(text, denial, mention.span, named)
            yield Stance(f"{'negated' if plain else 'perhaps negated'}: '{text.written(cue)}'", denied=plain)
        else:
            yield Stance(_doubt(text, mention.span, named))


def _is_plain(text: Text, denial: Span, span: Span, named: set[int]) -> bool:
    """Plain is "didn't see any otters", but not "didn't expect an otter" or "never seen an otter so close"."""
    fillers = {index for cue in text.cues["after_negation"] + text.cues["alternative"] for index in range(*cue)}
    others = [at for at in range(denial.end, span.start) if text.words[at].isalnum() and at not in fillers | named]
    return not others and text.after(span).lower() not in ("before", "so", "this", "like", "until")


def _continues_list(text: Text, previous: Mention, mention: Mention) -> bool:
    """A denial carries on in "no toads, frogs or newts" and in "no toads (Bufo bufo)"."""
    between = set(text.lower[previous.span.end : mention.span.start]) - {")", "(", "any"}
    joins = {text.lower[cue.start] for cue in text.cues["alternative"]}
    return between <= _LIST_MARKS | joins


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
        if 0 <= cue.start - span.end <= 3 and set(text.lower[span.end : cue.start]) <= _COPULAS:
            return cue
    zero = Span(span.end + 1, span.end + 2)
    return zero if text.words[span.end : zero.end] in ([":", "0"], ["x", "0"], ["=", "0"]) else None


def _doubt(text: Text, span: Span, named: set[int]) -> str:
    sentence = text.sentences[span.start]
    for kind, reason in _REASONS.items():
        for cue in text.cues[kind]:
            inside_name = cue.start in named and text.keys[cue.start]
            # In "a jay looking for acorns", it is the jay that looks.
            if kind == "unseen" and cue.start >= span.end and text.after(cue) and not text.follows("first_person", cue):
                continue
            # A hedge that stands alone ("Smooth newt. I think.") and a hashtag (#drawing) speak of the whole post.
            if not inside_name and (text.sentences[cue.start] == sentence or text.stands_alone(cue)):
                return f"{reason}: '{text.written(cue)}'"
    if text.cues["request"]:
        return f"doubted: '{text.written(text.cues['request'][0])}'"
    if any(word in "?¿" and text.sentences[index] == sentence for index, word in enumerate(text.words)):
        return "doubted: '?'"
    for cue in text.cues["alternative"]:
        if (cue.start == span.end and not named.isdisjoint((cue.end, cue.end + 1))) or (
            0 <= span.start - cue.end <= 1 and cue.start - 1 in named
        ):
            return f"one of two: '{text.written(cue)}'"
    return ""
