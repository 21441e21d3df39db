"""Export formats. Each is one YAML file in this folder, and is recognised by its columns.

Under `terms`, a declaration lists where each term may be found, and the first place that a table has is used. A place
is a column, or SQL in which `{column}` is required and `{column?}` is null if the table lacks it. Terms that a format
does not mention are looked for in the format that it `extends`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from pydantic import Field

from sdmqc.ingest.headers import find_column, guess_column
from sdmqc.settings.loading import parsed, read_yaml
from sdmqc.settings.section import Section, Words
from sdmqc.settings.sources import Source, Term, Text
from sdmqc.store import sql

_PLACEHOLDER = re.compile(r"\{([^\W\d][^{}?]*)(\??)\}")


class Declaration(Section):
    name: str
    extends: str | None = None
    recognised_by: list[Words]
    """A table is of this format if it has every column of one of these sets."""
    keys: Words = Field(default_factory=list)
    """Columns that identify a record, in order of preference."""
    volatile: Words = Field(default_factory=list)
    """Bookkeeping columns, which change although the record does not."""
    preferred_suffix: str = ""
    """A column whose header ends in this word outranks the one without it."""
    terms: dict[Term, Words] = Field(default_factory=dict)
    values: dict[Term, dict[Text, Text]] = Field(default_factory=dict)
    day_first: bool | None = None
    observer_separator: str | None = None

    def lineage(self) -> Iterator["Declaration"]:
        yield self
        if self.extends:
            yield from declarations()[self.extends].lineage()


_PLAIN = Declaration(name="plain table", extends="darwin_core", recognised_by=[])


@dataclass(frozen=True)
class Format:
    """A declaration and a source's settings, applied to the columns of one table."""

    declaration: Declaration
    source: Source
    columns: Sequence[str]

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def key_columns(self) -> list[str]:
        if "occurrenceID" in self.source.columns:
            return self.columns_of("occurrenceID")
        keys = [key for declaration in self.declaration.lineage() for key in declaration.keys]
        # Beside an eventID, as in an archive with an event core, `id` is the event's.
        return self._present(key for key in keys if key != "id" or not find_column(self.columns, "eventID"))

    @property
    def key(self) -> str:
        """SQL for a row's key. A column of whole numbers may come back from pandas as 101.0."""
        key = f"coalesce({', '.join(map(cell, [*self.key_columns, None]))})"
        return rf"if(suffix({key}, '.0'), regexp_replace({key}, '^(\d+)\.0$', '\1'), {key})"

    @property
    def volatile_columns(self) -> list[str]:
        return self._present(column for declaration in self.declaration.lineage() for column in declaration.volatile)

    @cached_property
    def guessed(self) -> dict[str, str]:
        """For a place or a date under no known header, the only columns that speak of one. Platforms need no guess."""

        def known(*terms: str) -> bool:
            return any(t in self.source.columns | self.source.constants or self._declared(t)[1] for t in terms)

        if self.name not in (_PLAIN.name, "Darwin Core") or not known("scientificName", "vernacularName"):
            return {}
        guesses = {} if known("eventDate", "day") else {"eventDate": guess_column(self.columns, "date")}
        place = {f"decimal{axis.title()}": guess_column(self.columns, axis) for axis in ("latitude", "longitude")}
        if all(place.values()) and not known(*place, "gridReference", "footprintWKT"):
            guesses |= place
        return {term: column for term, column in guesses.items() if column}

    def column(self, term: str) -> str | None:
        """The column that holds a term; the first, if the term is worked out from several."""
        return next(iter(self.columns_of(term)), None)

    def columns_of(self, term: str) -> list[str]:
        return self._found(term)[1]

    def has(self, *terms: str) -> bool:
        return all(self.column(term) or self.source.constants.get(term) for term in terms)

    def written(self, term: str) -> str:
        """SQL for a term's text, as the table has it."""
        return self._found(term)[0]

    def meant(self, term: str) -> str:
        """SQL for a term's text, after the value maps and constants."""
        text = self.written(term)
        maps = [declaration.values.get(term, {}) for declaration in self.declaration.lineage()]
        if values := _value_map([*reversed(maps), self.source.values.get(term, {})]):
            text = f"nullif(coalesce({values}[lower({text})], {text}), '')"
        constant = self.source.constants.get(term)
        return f"coalesce({text}, {sql.text(constant)})" if constant else text

    def _present(self, spellings: Iterable[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, (find_column(self.columns, each) for each in spellings if each))))

    def _found(self, term: str) -> tuple[str, list[str]]:
        """The SQL for a term, and the columns that it reads."""
        return (cell(column), [column]) if (column := self.guessed.get(term)) else self._declared(term)

    def _declared(self, term: str) -> tuple[str, list[str]]:
        chosen = self.source.columns.get(term)
        keep_na = term == "countryCode"  # Namibia
        if chosen and (column := find_column(self.columns, chosen)):
            return cell(column, keep_na), [column]
        for place in self._places(term) if chosen != "" else ():
            place = place if "{" in place else f"{{{place}}}"
            required_first = sorted(_PLACEHOLDER.findall(place), key=lambda placeholder: placeholder[1])
            wanted = [(self._find(spelling), optional) for spelling, optional in required_first]
            if any(column for column, _ in wanted) and all(column or optional for column, optional in wanted):
                text = _PLACEHOLDER.sub(lambda match: cell(self._find(match[1]), keep_na), place)
                return f"({text})::VARCHAR", list(dict.fromkeys(column for column, _ in wanted if column))
        return cell(None), []

    def _find(self, spelling: str) -> str | None:
        return find_column(self.columns, spelling + self.declaration.preferred_suffix, spelling)

    def _places(self, term: str) -> Iterator[str]:
        """The format's own places, then those of the formats that it extends. An empty list ends the search."""
        for declaration in self.declaration.lineage():
            yield from declaration.terms.get(term, [term] if declaration.name == "Darwin Core" else [])
            if declaration.terms.get(term) == []:
                return


def cell(column: str | None, keep_na: bool = False) -> str:
    """SQL for a cell's text, null where it stands for a missing value."""
    if column is None:
        return "NULL::VARCHAR"
    text = sql.name(column)
    return f"if(trim({text}) = 'NA', 'NA', cell({text}))" if keep_na else f"cell({text})"


def _value_map(layers: list[dict[str, str]]) -> str | None:
    values = {written.strip().lower(): meant for layer in layers for written, meant in layer.items()}
    # YAML reads `true` and `yes` alike, so a key cannot tell them apart.
    values |= {alias: values[word] for alias, word in [("true", "yes"), ("false", "no")] if word in values}
    pairs = ", ".join(f"{sql.text(written)}: {sql.text(meant)}" for written, meant in values.items())
    return f"(MAP {{{pairs}}})" if values else None


@cache
def declarations() -> dict[str, Declaration]:
    """Every format by the name of its file."""
    paths = sorted(Path(__file__).parent.glob("*.yaml"))
    return {path.stem: parsed(Declaration, read_yaml(path), path.name) for path in paths}


def recognise(columns: Iterable[str], source: Source) -> Format:
    """The format of a table with these columns. What no platform wrote is Darwin Core, or else a plain table."""
    columns = list(columns)
    # Each is tried before the format that it extends.
    for declaration in sorted(declarations().values(), key=lambda each: -len(list(each.lineage()))):
        if any(all(find_column(columns, each) for each in wanted) for wanted in declaration.recognised_by):
            return Format(declaration, source, columns)
    return Format(_PLAIN, source, columns)
