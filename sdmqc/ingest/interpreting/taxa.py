"""From the names that rows give to the taxa that are used, through the checklist if there is one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from sdmqc.ingest.headers import folded
from sdmqc.ingest.interpreting.checklist import Checklist, Entry
from sdmqc.ingest.interpreting.lineages import within_sensitive
from sdmqc.ingest.interpreting.names import Name, constituents, read_name

# Publishers also put "certain", "original" and "s.l." in identificationQualifier.
_DOUBTFUL = re.compile(
    r"\?|\b(cfr?|aff|nr|near|prob|poss|(un|in|not )(sure|certain)|doubt\w*|dout\w*|probabl.|possibl.)\b", re.IGNORECASE
)


class Naming(NamedTuple):
    """What a row says about its taxon."""

    scientificName: str | None = None
    acceptedNameUsage: str | None = None
    verbatimScientificName: str | None = None
    vernacularName: str | None = None
    taxonRank: str | None = None
    taxonGroup: str | None = None
    family: str | None = None
    taxon_order: str | None = None
    taxon_class: str | None = None
    identificationQualifier: str | None = None


@dataclass
class Identity:
    """What a naming comes to: columns of `records`."""

    taxon: str | None = None
    taxonRank: str | None = None
    taxonGroup: str = "all"
    on_checklist: bool | None = None
    suggested_name: str | None = None
    vernacularName: str | None = None
    sensitive: bool = False
    identificationDifficulty: str | None = None
    marine: bool | None = None
    identification_doubt: str | None = None


def identify(rows_by_naming: Mapping[Naming, int], checklist: Checklist) -> dict[Naming, Identity]:
    identities = {naming: _identity(naming, checklist) for naming in rows_by_naming}
    _unify_spellings(identities.values())
    _suggest(identities, rows_by_naming, checklist)
    _group(identities, rows_by_naming, checklist)
    if checklist.sensitive_groups:
        _inherit_sensitivity(identities, checklist)
    return identities


def _identity(naming: Naming, checklist: Checklist) -> Identity:
    given = read_name(naming.scientificName, naming.taxonRank)
    accepted, verbatim = read_name(naming.acceptedNameUsage), read_name(naming.verbatimScientificName)
    common = read_name(naming.vernacularName)
    common = common and common._replace(taxon=common.written, full=common.written, rank=None)
    if given and given.rank in ("aggregate", "hybrid") and not (accepted and accepted.rank == given.rank):
        accepted = None
    if given and given.is_domestic and accepted and given.taxon.startswith(accepted.taxon):
        accepted = None
    name = accepted or given or common
    if not name:
        return Identity(sensitive=_is_sensitive(verbatim, checklist))
    by_common_name = _of_one_taxon(common, checklist)
    entries = _of_one_taxon(given, checklist) or _of_one_taxon(accepted, checklist)
    if not entries and by_common_name and (not given or _same_epithet(given, by_common_name[0].name)):
        entries = by_common_name
    of_listed_species = bool(parts := constituents(name)) and all(map(checklist.find, parts))
    qualifier = naming.identificationQualifier
    identity = Identity(
        taxon=name.taxon,
        taxonRank=name.rank,
        on_checklist=bool(entries) or of_listed_species if checklist else None,
        suggested_name=by_common_name[0].taxon if by_common_name and not entries else None,
        vernacularName=naming.vernacularName,
        # Once the scientific name is found, a common name that it shares with a sensitive taxon tells nothing.
        sensitive=any(
            _is_sensitive(n, checklist) for n in (given, accepted, verbatim, None if entries and given else common)
        ),
        identification_doubt=(given or name).doubt or (qualifier if _DOUBTFUL.search(qualifier or "") else None),
    )
    if entries:
        entry, species = entries[0], checklist.taxa[entries[0].taxon]
        identity.taxon, identity.taxonRank = entry.taxon, entry.name.rank or name.rank
        identity.vernacularName = naming.vernacularName or next(iter(species.common_names), None)
        identity.sensitive |= species.sensitive and not species.implied
        identity.identificationDifficulty = entry.difficulty or species.difficulty
        identity.marine = species.marine if entry.marine is None else entry.marine
    return identity


def _entries(name: Name | None, checklist: Checklist) -> list[Entry]:
    return next(filter(None, map(checklist.find, [name.written, name.full, name.taxon])), []) if name else []


def _of_one_taxon(name: Name | None, checklist: Checklist) -> list[Entry]:
    entries = _entries(name, checklist)
    return entries if len({entry.taxon for entry in entries}) == 1 else []


def _same_epithet(one: Name, other: Name) -> bool:
    """As after a move to another genus, which may change the ending.

    >>> _same_epithet(read_name("Cinclidium leucurum"), read_name("Myiomela leucura"))
    True
    """
    stems = {re.sub("(us|um|is|a|e)$", "", name.taxon.split()[-1]) for name in (one, other)}
    return one.rank == other.rank == "species" and len(stems) == 1


def _is_sensitive(name: Name | None, checklist: Checklist) -> bool:
    """Whether the name may mean a sensitive taxon. A listed name says so itself; any other is searched for one."""
    if not name or not checklist.sensitive_names:
        return False
    if name.rank != "species" and name.genus in checklist.wholly_sensitive_genera:
        return True
    if entries := _entries(name, checklist):
        genera = {entry.name.genus for entry in entries if entry.name.rank}
        return any(entry.sensitive for entry in entries) or bool(genera & checklist.sensitive_genera)
    words = re.findall(r"[^\W_]+", name.written)[:20]
    phrases = ["".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2)]
    return any(folded(phrase) in checklist.sensitive_names for phrase in phrases + constituents(name))


def _unify_spellings(identities: Iterable[Identity]) -> None:
    """Make one taxon of `Common Toad` and `common toad`, and see that `Bufo` beside `Bufo bufo` is a genus."""
    variants = defaultdict(list)
    for identity in identities:
        if identity.taxon:
            variants[identity.taxon.casefold()].append(identity)
    genera = {each.taxon.split()[0] for same in variants.values() for each in same if each.taxon and each.taxonRank}
    for same in variants.values():
        first = min(same, key=lambda each: (not each.on_checklist, not each.taxonRank, each.taxon, each.taxonRank))
        for identity in same:
            identity.taxon = first.taxon
            identity.taxonRank = identity.taxonRank or first.taxonRank or ("genus" if first.taxon in genera else None)


def _suggest(identities: Mapping[Naming, Identity], rows: Mapping[Naming, int], checklist: Checklist) -> None:
    """Offer the nearest listed name; without a checklist, a species one letter away that is ten times as common."""
    records: Counter[str] = Counter()
    for naming, identity in identities.items():
        if identity.taxon and not identity.on_checklist and (checklist or identity.taxonRank == "species"):
            records[identity.taxon] += rows[naming]
    if checklist:
        near = _nearest(records, checklist.by_name, max_edits=2)
        meant = {taxon: checklist.by_name[name] for taxon, name in near.items()}
        suggestions = {taxon: " or ".join(sorted({each.taxon for each in found})) for taxon, found in meant.items()}
        sensitive = {taxon for taxon, entries in meant.items() if any(entry.sensitive for entry in entries)}
    else:
        common = {folded(taxon): taxon for taxon, count in records.items() if count >= 10}
        near = _nearest([taxon for taxon, count in records.items() if count <= 3], common, max_edits=1)
        suggestions = {t: common[name] for t, name in near.items() if records[common[name]] >= 10 * records[t]}
        sensitive = set()
    for identity in identities.values():
        identity.suggested_name = identity.suggested_name or suggestions.get(identity.taxon or "")
        identity.sensitive |= identity.taxon in sensitive


def _nearest(taxa: Iterable[str], names: Iterable[str], max_edits: int) -> dict[str, str]:
    """For each taxon, the folded name within a few edits that starts or ends as it does. Codes get none."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extractOne

    alike = defaultdict(list)
    for name in sorted(names):
        alike["start", name[:2]].append(name)
        alike["end", name[-4:]].append(name)
    nearest = {}
    for taxon in taxa:
        key = folded(taxon)
        candidates = alike["start", key[:2]] + alike["end", key[-4:]] if key.isalpha() and len(key) > 5 else []
        if best := extractOne(key, candidates, scorer=OSA.distance, score_cutoff=min(max_edits, len(key) // 5)):
            nearest[taxon] = best[0]
    return nearest


def _inherit_sensitivity(identities: Mapping[Naming, Identity], checklist: Checklist) -> None:
    lineages = [
        (identity.taxon, (naming.family, naming.taxon_order, naming.taxon_class))
        for naming, identity in identities.items()
        if identity.taxon
    ]
    sensitive = within_sensitive(lineages, checklist)
    for identity in identities.values():
        identity.sensitive |= identity.taxon in sensitive


def _group(identities: Mapping[Naming, Identity], rows: Mapping[Naming, int], checklist: Checklist) -> None:
    """Give each taxon one group: what most of its rows state, else their class, else the checklist's."""
    votes: dict[str | None, Counter[tuple[int, str]]] = defaultdict(Counter)
    for naming, identity in identities.items():
        listed = checklist.taxa.get(identity.taxon or "")
        for precedence, group in enumerate([naming.taxonGroup, naming.taxon_class, listed and listed.group, "all"]):
            if group:
                votes[identity.taxon][precedence, str(group)] += rows[naming]
    for identity in identities.values():
        identity.taxonGroup = min((order, -count, group) for (order, group), count in votes[identity.taxon].items())[2]
