"""The scheme's own list of taxa: their names, and what the scheme says about each."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from sdmqc.errors import InputError
from sdmqc.ingest.formats import recognise
from sdmqc.ingest.headers import find_column, folded
from sdmqc.ingest.interpreting.names import Name, constituents, read_name
from sdmqc.ingest.interpreting.vocabulary import words
from sdmqc.night import Night
from sdmqc.settings.sources import Source

Row = Mapping[str, str | None]
Lineage = tuple[str | None, str | None, str | None]
"""Family, order and class."""

DIFFICULTIES = ("novice", "intermediate", "expert")
_COMMON_NAMES = re.compile(r"vernacul|commonname|englishname|localname|nomcommun|nombrecomun|中文名|英文名|俗名")
_SYNONYMS = re.compile(r"synonym|sinonim|^(species|taxon|alpha)?code$|^alias")
_SENSITIVE = re.compile(r"sensitiv|sensib|confidential")
# A comma before a year belongs to an author's citation.
_BETWEEN_NAMES = re.compile(r"[|;、；，\n]|,(?!\s*\d{4})")


@dataclass
class Entry:
    """A taxon or a subspecies of the checklist, with what its rows say."""

    name: Name
    synonyms: list[str] = field(default_factory=list)
    common_names: list[str] = field(default_factory=list)
    group: str | None = None
    sensitive: bool = False
    difficulty: str | None = None
    marine: bool | None = None
    others: dict[str, str | None] = field(default_factory=dict)
    lineage: Lineage = (None, None, None)
    plainly_genus: bool = False
    """Its rank is stated, or it is written as `Bufo spp.` is. A bare Latin word may as well be an order."""
    implied: bool = False
    """A species that is listed only through its subspecies, and takes after them."""

    @property
    def taxon(self) -> str:
        return self.name.taxon

    @property
    def names(self) -> list[str]:
        """Scientific name, synonyms and common names."""
        return [self.name.full, *self.synonyms, *self.common_names]

    def absorb(self, other: "Entry") -> None:
        """Add what another row says about the same taxon. Where they differ, take the more careful."""
        self.synonyms += [name for name in other.synonyms if name not in self.synonyms]
        self.common_names += [name for name in other.common_names if name not in self.common_names]
        self.group = self.group or other.group
        self.sensitive |= other.sensitive
        self.difficulty = max(self.difficulty, other.difficulty, key=[None, *DIFFICULTIES].index)
        self.marine = max(self.marine, other.marine, key=[None, False, True].index)
        self.others = other.others | {column: text for column, text in self.others.items() if text}


class Checklist:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        listed: dict[str, Entry] = {}
        for entry in entries:
            if (first := listed.setdefault(folded(entry.name.full), entry)) is not entry:
                first.absorb(entry)
        implied: dict[str, Entry] = {}
        for entry in listed.values():
            if (key := folded(entry.taxon)) not in listed:
                implied.setdefault(key, Entry(entry.name._replace(full=entry.taxon), implied=True)).absorb(entry)
        self.entries = [*listed.values(), *implied.values()]
        self.taxa = {entry.taxon: entry for entry in self.entries if entry.name.full == entry.taxon}
        aliases = defaultdict(list)
        for entry in listed.values():
            for alias in entry.synonyms + entry.common_names:
                aliases[folded(alias)].append(entry)
        # An accepted name outranks the same name as another taxon's synonym.
        self.by_name = dict(aliases) | {key: [entry] for key, entry in (listed | implied).items()}
        marked = [entry for entry in self.entries if entry.sensitive]
        names = [name for entry in marked for name in entry.names + constituents(entry.name)]
        abbreviated = [re.sub(r"^([A-Z])[a-z]+ (?=[a-z]{4})", r"\1. ", name) for name in names]
        self.sensitive_names = set(map(folded, names + abbreviated))
        single_words = [entry for entry in marked if " " not in entry.taxon]
        self.sensitive_genera = {folded(entry.taxon) for entry in single_words}
        self.sensitive_groups = [entry for entry in single_words if not entry.plainly_genus]
        species = [entry for entry in self.taxa.values() if entry.name.rank == "species"]
        open_genera = {entry.name.genus for entry in species if not entry.sensitive}
        self.wholly_sensitive_genera = {entry.name.genus for entry in species} - open_genera

    def __bool__(self) -> bool:
        return bool(self.entries)

    def find(self, name: str) -> list[Entry]:
        """The entries that go by this name. A synonym or a common name may belong to several."""
        return self.by_name.get(folded(name), [])


def read_checklist(path: Path) -> Checklist:
    return _checklist(_rows_of(path), path.name)


def stored_checklist(night: Night) -> Checklist:
    """Tonight's checklist, which replaces the stored one; or else the stored one."""
    if path := night.settings.checklist:
        rows = _rows_of(path)
        night.db.execute("DELETE FROM warehouse.checklist")
        night.db.execute("INSERT INTO warehouse.checklist VALUES (?, ?)", [path.name, json.dumps(rows)])
        return _checklist(rows, path.name)
    stored = night.db.execute("SELECT file, lines FROM warehouse.checklist").fetchone()
    return _checklist(json.loads(stored[1]), stored[0]) if stored else Checklist()


def _rows_of(path: Path) -> dict[str, Row]:
    from sdmqc.ingest.tables import read_table

    table = read_table(path).astype(object)
    return dict(zip(map(str, table.index), table.where(table.notna(), None).to_dict("records"), strict=True))


def _checklist(rows: Mapping[str, Row], file: str) -> Checklist:
    header = _Header(list(next(iter(rows.values()), {})), file) if rows else None
    entries = (header.entry(row, f"{file}, line {line}") for line, row in rows.items()) if header else ()
    checklist = Checklist(filter(None, entries))
    if not checklist:
        raise InputError(f"The checklist {file} names no taxa. Add some, or leave --checklist out.")
    return checklist


class _Header:
    """Which column of a checklist holds what."""

    def __init__(self, columns: list[str], file: str) -> None:
        table = recognise(columns, Source())
        parts = [find_column(columns, "genus"), find_column(columns, "specificEpithet", "species")]
        self.genus = parts[0]
        whole = table.column("scientificName")
        self.name = (parts[1] if whole == self.genus else whole) or self.genus or find_column(columns, "name")
        self.subspecies = find_column(columns, "infraspecificEpithet", "subspecies")
        self.accepted = find_column(columns, "acceptedNameUsage", "accepted name", "accepted scientific name")
        self.rank = table.column("taxonRank")
        self.group = table.column("taxonGroup") or find_column(columns, "group", "class")
        self.family, self.order, self.taxon_class = map(table.column, ("family", "order", "class"))
        self.difficulty = find_column(columns, "identificationDifficulty", "id difficulty", "difficulty")
        self.marine = find_column(columns, "marine", "is marine")
        self.synonyms = [column for column in columns if _SYNONYMS.search(folded(column)) and column != self.name]
        self.common = [c for c in columns if _COMMON_NAMES.search(folded(c)) or c == table.column("vernacularName")]
        # A misspelt header must not be the reason that a place is published.
        marks = [
            c for c in columns if _SENSITIVE.search(folded(c)) or get_close_matches(folded(c), ["sensitive"], 1, 0.8)
        ]
        self.sensitive = [exact] if (exact := find_column(marks, "sensitive")) else marks
        if not self.name and not self.common:
            raise InputError(f"The checklist {file} needs a column scientificName. It has {', '.join(columns)}.")
        used = {self.name, self.group, self.difficulty, self.marine, *self.synonyms, *self.common, *self.sensitive}
        self.others = [column for column in columns if column not in used]

    def entry(self, written: Row, where: str) -> Entry | None:
        row: dict[str | None, str] = {column: text for column, text in written.items() if text and text != "NA"}
        common_names = [name for column in self.common for name in _names_in(row.get(column))]
        synonyms = [read_name(name) for column in self.synonyms for name in _names_in(row.get(column))]
        name = read_name(self._scientific_name(row) or next(iter(common_names), None), row.get(self.rank))
        if accepted := read_name(row.get(self.accepted)):
            name, synonyms = accepted, [name, *synonyms]
        answers = words("answer")
        marks = answers | {"sensitive": "yes", "notsensitive": "no", "nonsensitive": "no"}
        sensitive = "yes" in [_choice(row, column, marks, where) for column in self.sensitive]
        if not name:
            if sensitive:
                raise InputError(f"{where}: a row is marked sensitive but names no taxon. Fill in its name.")
            return None
        marine = _choice(row, self.marine, answers, where)
        return Entry(
            name,
            synonyms=[synonym.full for synonym in synonyms if synonym and synonym.full != name.full],
            common_names=common_names,
            group=row.get(self.group),
            sensitive=sensitive,
            difficulty=_choice(row, self.difficulty, words("identificationDifficulty"), where),
            marine=marine == "yes" if marine else None,
            others={column: written[column] for column in self.others},
            lineage=(row.get(self.family), row.get(self.order), row.get(self.taxon_class)),
            plainly_genus=name.rank == "genus" and (self.rank in row or " sp" in name.written),
        )

    def _scientific_name(self, row: Mapping[str | None, str]) -> str | None:
        genus, name, subspecies = row.get(self.genus), row.get(self.name), row.get(self.subspecies)
        if genus and name and name[0].islower() and not name.startswith(f"{genus.lower()} "):
            name = f"{genus} {name}"
        if name and subspecies and len(name.split()) == 2 and re.fullmatch("[a-z-]+", subspecies):
            name = f"{name} subsp. {subspecies}"
        return name or genus


def _names_in(cell: str | None) -> list[str]:
    """
    >>> _names_in("Western Toad, Boreal Toad (<i>A. b. boreas</i>); Bufo vulgaris Laurenti, 1768")
    ['Western Toad', 'Boreal Toad', 'Bufo vulgaris Laurenti, 1768']
    >>> _names_in("English name: Marsh Frog; Suggested French name: Grenouille rieuse")
    ['Marsh Frog', 'Grenouille rieuse']
    """
    bare = re.sub(r"\([^()]*\)|</?\w+>|\b(\w+ ){0,3}[Nn]ames?:", " ", cell or "")
    names = (" ".join(name.split()) for name in _BETWEEN_NAMES.split(bare))
    return [name for name in names if folded(name)]


def _choice(row: Mapping[str | None, str], column: str | None, choices: Mapping[str, str], where: str) -> str | None:
    if column not in row or row[column] == "-":
        return None
    text = "yes" if row[column] in ("✓", "✔") else row[column].removesuffix(".0")
    if folded(text) not in choices:
        allowed = " or ".join(dict.fromkeys(choices.values()))
        raise InputError(f"{where}: {column} is {row[column]!r}. Write {allowed}, or leave it empty.")
    return choices[folded(text)]
