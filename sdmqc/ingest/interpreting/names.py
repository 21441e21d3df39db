"""Scientific names without their authors. What is not clearly a scientific name is kept as it is written."""

import re
import unicodedata
from typing import NamedTuple

from sdmqc.ingest.headers import folded

_NO_NAME = {"", "unknown", "unidentified", "undetermined", "indet", "none", "nospecies", "incertaesedis"}
_NOTHING_FOUND = re.compile(r"(no|none|nothing|nil)( [a-z ]+)?\.?", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:cf|cfr|aff|nr|prob)\b\.?(?= )|\?", re.IGNORECASE)
_AGGREGATE = re.compile(
    r" (?:aggr?\b|s\. ?l\b|sl$|s\. ?lat\b|sens\.? ?lat\b|sensu lato).*"
    r"| (?:species )?(?:complex|group)$|-(?:complex|group|groep)\b.*",
    re.I,
)
_GENUS_ONLY = re.compile(
    r"([a-z/]+) (?:(?:sp|spp|spec|species|indet)\.?(?: \(.*\))?|(?:sect|subg|subgen)\. .*)", re.IGNORECASE
)
_UNIDENTIFIED = re.compile(r"\b(unidentified|unknown|undetermined|unbestimmte?|ind[ée]termin[ée]e?)\b", re.IGNORECASE)
_HYBRID = re.compile(r"\s*×\s*| [xX] |^[xX] (?=[A-Z])")
# A group of subspecies, as eBird writes it, a cultivar, or a sex.
_WITHIN_SPECIES = re.compile(r"([A-Z][a-z]+ [a-z-]+) (?:\[.*\]|[a-z]+(?:/[a-z]+)+|['‘].*['’]|[♂♀]+|(?:ssp|subsp)\.?)")
_DOMESTIC = {"domestica", "domesticus", "familiaris", "catus"}
_EPITHET = r"[a-z][a-z-]+(?=$|[ (,])"
_NAME = re.compile(rf"([A-Z][a-z]+)(?: \([A-Z][a-z]+\))?(?: kl\.)?(?: ({_EPITHET}))?(?: ({_EPITHET}))?(.*)")
_BELOW_SPECIES = re.compile(rf" (?:subsp|ssp|var|subvar|f|fo|forma)\.? ({_EPITHET})")
_AUTHORS = re.compile(r" ?(?:\(|, ?\d{4}|auct|sensu|s\. ?s|hort\b|(?:[a-z]{1,3}[ '’´])*[^\Wa-z\d]).*|\.?")
_CITATION = re.compile(r"[.(&]|\b\d{4}\b")
_NOT_EPITHETS = {"de", "del", "der", "den", "van", "von", "du", "da", "di", "la", "le", "ex", "et", "in"}
_NOT_EPITHETS |= {"sp", "spp", "indet", "subsp", "ssp", "var", "forma", "agg", "complex", "group", "sensu", "auct"}
_LATIN = re.compile(r".{2,}(a|ae|i|us|um|is|[ae]ns|[aei]x|oides|ps|color|[fg]er|ense|ale|are)", re.IGNORECASE)
_ABOVE_GENUS = re.compile(r".+(idae|inae|aceae|oidea|oideae|formes|ales|opsida|phyta|mycota|mycetes)|.+/.+")
_RANKS = {
    "species": "species subspecies variety subvariety form forma infraspecificname cultivar microspecies",
    "aggregate": "aggregate aggregatespecies speciesaggregate speciesgroup speciessensulato complex speciescomplex",
    "hybrid": "hybrid specieshybrid",
    "genus": "genus subgenus section",
    "higher": "higher subtribe tribe subfamily family superfamily infraorder suborder order subclass class subphylum "
    "phylum division kingdom",
}
_RANK_OF = {spelling: rank for rank, spellings in _RANKS.items() for spelling in spellings.split()}


class Name(NamedTuple):
    taxon: str
    """The name as used: a subspecies is rolled up to its species, unless it is a domestic form."""
    full: str
    """The name with its subspecies, if it has one."""
    rank: str | None = None
    doubt: str | None = None
    written: str = ""

    @property
    def is_domestic(self) -> bool:
        return self.rank == "species" and self.taxon.count(" ") > 1

    @property
    def genus(self) -> str:
        return genus_of(self.taxon)


def genus_of(taxon: str) -> str:
    """The first word, in the form that names are compared in."""
    return folded(taxon.split()[0])


def read_name(text: str | None, stated_rank: str | None = None) -> Name | None:
    """Parse a name, or return None if the text says that there is none.

    >>> read_name("Bufo cf. bufo spinosus Daudin, 1803")[:4]
    ('Bufo bufo', 'Bufo bufo spinosus', 'species', 'cf.')
    >>> read_name("Great crested newt")[:4]
    ('Great crested newt', 'Great crested newt', None, None)
    """
    text = " ".join(unicodedata.normalize("NFC", re.sub(r"</?(i|em)>|[\u200b\ufeff]", "", text or "")).split())
    if folded(text) in _NO_NAME or _NOTHING_FOUND.fullmatch(text):
        return None
    doubt = _DOUBT.search(text)
    text = " ".join(_DOUBT.sub(" ", text).split()) or text
    rank = _RANK_OF.get(folded(stated_rank or ""))
    name = (_parsed(text, rank) if len(text) < 300 else None) or Name(text, text)
    return name._replace(
        rank=rank if rank and rank != "species" else name.rank or rank, doubt=doubt[0] if doubt else None, written=text
    )


def is_binomial(text: str) -> bool:
    """Whether text is a species' scientific name beyond reasonable doubt.

    >>> is_binomial("Lutra lutra (L.)"), is_binomial("Mill pond")
    (True, False)
    """
    name = read_name(text)
    return bool(name and name.rank == "species" and _is_latin(*name.taxon.split()))


def constituents(name: Name) -> list[str]:
    """The species that an aggregate or a hybrid names.

    >>> constituents(read_name("Larus argentatus/fuscus"))
    ['Larus argentatus', 'Larus fuscus']
    """
    if name.rank not in ("aggregate", "hybrid"):
        return []
    genus = name.taxon.split()[0]
    parts = [part.split() for part in re.split("[/×]", name.taxon.removesuffix(" agg."))]
    return [" ".join([part[0] if part[1:] and "." not in part[0] else genus, part[-1]]) for part in parts if part]


def _parsed(text: str, rank: str | None) -> Name | None:
    if re.fullmatch(r"[A-Za-z]{3,}(_[a-z]{3,})+|[A-Z][a-z]{2,}(\.[a-z]{3,})+", text):
        text = re.sub("[_.]", " ", text)
    if (both := re.fullmatch(r"(.+) \(([A-Z][a-z]+ [a-z -]+)\)", text)) and is_binomial(both[2]) > is_binomial(both[1]):
        text = both[2]
    if (
        (within := _WITHIN_SPECIES.fullmatch(text))
        and (species := _scientific(within[1], None))
        and species.rank == "species"
    ):
        return species
    if genus := _GENUS_ONLY.fullmatch(text):
        if "indet" in text.lower() and genus[1].islower():  # "crayfish indet" names no genus.
            return Name(text, text, "higher")
        return _single_word("/".join(map(str.capitalize, genus[1].split("/"))))
    if _UNIDENTIFIED.search(text):
        return Name(text, text, "higher")
    if _HYBRID.search(text):
        return _joined([_authorless(part) for part in _HYBRID.split(text)], " × ", "hybrid")
    if re.fullmatch(r"[A-Z][a-z]+ [a-z-]+( ?/ ?[A-Za-z. -]+)+", text):
        return _joined([part.strip() for part in text.split("/")], "/", "aggregate")
    if (loose := _AGGREGATE.search(text)) and (core := _scientific(text[: loose.start()], None)):
        return _joined([core.taxon, "agg."], " ", "aggregate")
    return _scientific(text, rank)


def _scientific(text: str, rank: str | None) -> Name | None:
    above_species = rank in ("genus", "higher")
    match = _NAME.fullmatch(text if above_species else _in_proper_case(text.replace("ë", "e")))
    if not match:
        return None
    genus, epithet, third, rest = match.groups()
    if epithet in _NOT_EPITHETS:
        epithet, third, rest = None, None, text[match.start(2) - 1 :]
    if not epithet:
        # "Bufo Garsault, 1764" is a genus with its author, but "Natterjack Toad (tadpoles)" is not.
        latin = _is_latin(genus) and (not rest or _CITATION.search(rest))
        is_genus = above_species or latin or re.fullmatch(r" L\.| .*, ?\d{4}\)?", rest)
        return _single_word(genus) if is_genus and rest[:1] in ("", " ") and _AUTHORS.fullmatch(rest) else None
    below = _BELOW_SPECIES.search(text)
    if third in _NOT_EPITHETS:
        third, rest = None, f" {third}{rest}"
    if genus in ("No", "Not") or not (below or _AUTHORS.fullmatch(rest)):
        return None
    # "Great crested newt" has the shape of a subspecies, and "Great crested" must not become a taxon.
    if third and not (below or rank or _CITATION.search(rest) or _is_latin(genus, epithet, third or "")):
        return None
    species = f"{genus} {epithet}"
    subspecies = below[1] if below and below[1] not in _NOT_EPITHETS else third
    if "(Domestic" in rest:
        return Name(f"{species} (Domestic type)", f"{species} (Domestic type)", "species")
    full = f"{species} {subspecies}" if subspecies else species
    # A dog says nothing of where wolves live, but the same feral pigeons are recorded under both names.
    domestic = subspecies in _DOMESTIC - {epithet} and species != "Columba livia"
    return Name(full if domestic else species, full, "species")


def _in_proper_case(text: str) -> str:
    """Mend `bufo bufo`, `BUFO BUFO` and `Bufo Bufo`, but leave `Common Toad`, `BUBO` and `Bufo Laurenti, 1768`."""
    words = re.match(r"[A-Za-z]+( [A-Za-z-]+)+(?= |$)", text)
    if not words or re.match(r"[A-Z][a-z]+ [a-z]", text):
        return text
    genus, epithet, *others = words[0].split()
    rest = text[words.end() :]
    if not (words[0].islower() or _is_latin(genus, epithet) or epithet.islower()) or rest.strip()[:1].isdecimal():
        return text
    others = [word.lower() if not rest or word.isupper() else word for word in others]
    return " ".join([genus.capitalize(), epithet.lower(), *others]) + rest


def _is_latin(*words: str) -> bool:
    """Whether the epithets, or a word on its own, end as Latin does, or the name repeats a word."""
    repeats = len({word.lower() for word in words}) < len(words)
    return repeats or any(_LATIN.fullmatch(word) or _ABOVE_GENUS.fullmatch(word) for word in words[1:] or words)


def _single_word(word: str) -> Name:
    return Name(word, word, "higher" if _ABOVE_GENUS.fullmatch(word) else "genus")


def _authorless(part: str) -> str:
    epithet = re.match(_EPITHET, part)
    name = _scientific(part, None)
    return epithet[0] if epithet else name.taxon if name else part


def _joined(parts: list[str], mark: str, rank: str) -> Name:
    taxon = mark.join(parts).strip()
    return Name(taxon, taxon, rank)
