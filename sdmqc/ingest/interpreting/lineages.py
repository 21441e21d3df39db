"""Carry the checklist's sensitive mark from a family, an order or a class down to the taxa in it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from sdmqc.errors import InputError
from sdmqc.ingest.headers import folded
from sdmqc.ingest.interpreting.checklist import Checklist, Entry, Lineage
from sdmqc.ingest.interpreting.names import genus_of

_FAMILY_ENDINGS = ("idae", "aceae")
_OTHER_ENDINGS = ("inae", "ini", "eae", "oidea")


def within_sensitive(recorded: Iterable[tuple[str, Lineage]], checklist: Checklist) -> set[str]:
    """Which of the recorded taxa lie in a sensitive higher taxon, or cannot be shown to lie outside it."""
    recorded = list(recorded)
    known = [*recorded, *((entry.taxon, entry.lineage) for entry in checklist.entries)]
    # What one row says of a genus holds for all its species.
    above: dict[str, dict[str, set[str]]] = {rank: defaultdict(set) for rank in ("family", "order", "class")}
    for taxon, lineage in known:
        for by_genus, name in zip(above.values(), lineage, strict=True):
            if name:
                by_genus[genus_of(taxon)].add(folded(name))
    genera = {genus_of(taxon) for taxon, _ in known if " " in taxon}
    taxa = {taxon for taxon, _ in recorded}
    higher = [entry for entry in checklist.sensitive_groups if folded(entry.taxon) not in genera]
    return {taxon for entry in higher for taxon in _members(entry, taxa, above)}


def _members(entry: Entry, taxa: Collection[str], above: Mapping[str, Mapping[str, set[str]]]) -> list[str]:
    name = folded(entry.taxon)
    seen_as = [rank for rank, by_genus in above.items() if any(name in names for names in by_genus.values())]
    if not (seen_as or entry.name.rank):
        return []  # A code or a common name.
    rank = [*seen_as, "family" if name.endswith(_FAMILY_ENDINGS) else "order"][0]
    marked = f"The checklist marks {entry.taxon} as sensitive, but"
    if entry.name.rank == "higher" and rank == "order" and name.endswith(_OTHER_ENDINGS):
        raise InputError(f"{marked} only a family, an order or a class marks its species. Mark its genera instead.")
    unplaced = [taxon for taxon in taxa if genus_of(taxon) not in above[rank] and folded(taxon) != name]
    is_higher = bool(seen_as) or entry.name.rank == "higher"
    if 2 * len(unplaced) > len(taxa):
        raise InputError(
            f"{marked} nothing says whether {min(unplaced)} belongs to it. Give the checklist a column `{rank}`"
            + (", or mark the species." if is_higher else f"; or, if it is a genus, write `{entry.taxon} spp.`")
        )
    return [taxon for taxon in taxa if name in above[rank].get(genus_of(taxon), ())] + (unplaced if is_higher else [])
