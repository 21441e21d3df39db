"""A check's declaration as SQL expressions over one record."""

from collections.abc import Mapping
from dataclasses import dataclass

from sdmqc.judging.declarations import IN_BRACES, QUOTED_OR_WORD, Check
from sdmqc.settings.judging import TaxonRule, Threshold
from sdmqc.store import sql


@dataclass(frozen=True)
class Expressions:
    check: Check
    tested: str
    flagged: str
    effect: str
    reason: str

    @classmethod
    def of(cls, check: Check, constants: Mapping[str, str]) -> "Expressions":
        limits = {name: _substituted(_threshold(check, name), constants) for name in check.thresholds}
        names = {**constants, **limits}
        effects = [(rule, sql.text(rule.effect)) for rule in check.for_taxa if rule.effect]
        effect = _by_taxon(effects, sql.text(check.effect))
        tested = " AND ".join([f"{effect} <> 'off'", *(f"{sql.name(column)} IS NOT NULL" for column in check.requires)])
        flagged = f"{tested} AND ({_substituted(check.when, names)}\n)"
        return cls(check, tested, flagged, effect, _reason(check.reason, names))


def _threshold(check: Check, name: str) -> str:
    exceptions = [(rule, rule.thresholds[name]) for rule in check.for_taxa if name in rule.thresholds]
    return _by_taxon(exceptions, check.thresholds[name])


def _by_taxon(exceptions: list[tuple[TaxonRule, Threshold]] | list[tuple[TaxonRule, str]], default: Threshold) -> str:
    branches = "".join(f"WHEN {_among(rule.taxa)} THEN {value} " for rule, value in exceptions)
    return f"(CASE {branches}ELSE {default} END)" if branches else f"({default})"


def _among(taxa: list[str]) -> str:
    names = ", ".join(sql.text(taxon.lower()) for taxon in taxa)
    kinds = "taxon", "split_part(taxon, ' ', 1)", "taxonGroup"
    return " OR ".join(f"lower({kind}) IN ({names})" for kind in kinds)


def _substituted(expression: str, names: Mapping[str, str]) -> str:
    """
    >>> _substituted("depth > max_m AND note <> 'max_m'", {"max_m": "(5)"})
    "depth > (5) AND note <> 'max_m'"
    """
    return QUOTED_OR_WORD.sub(lambda word: names.get(word[0], word[0]), expression)


def _reason(template: str, names: Mapping[str, str]) -> str:
    """
    >>> _reason("{count} is over {most}", {"most": "(9)"})
    "concat('', (count), ' is over ', ((9)), '')"
    """
    parts = IN_BRACES.split(template)
    pieces = [f"({_substituted(part, names)})" if index % 2 else sql.text(part) for index, part in enumerate(parts)]
    return f"concat({', '.join(pieces)})"
