"""The accepted records as a Darwin Core Archive."""

from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from jinja2 import Environment, FileSystemLoader

from sdmqc.settings.publication import Scheme

DARWIN_CORE = "http://rs.tdwg.org/dwc/terms/"
DUBLIN_CORE = {"license", "rightsHolder", "references"}
# Darwin Core has no term for these two.
OWN_TERMS = {"record_id", "flags"}


def write_archive(occurrences: Path, columns: list[str], scheme: Scheme, path: Path) -> None:
    """`occurrences` is a CSV file whose first column identifies its rows."""
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True)
    facts = {"terms": [_term(column) for column in columns], "scheme": scheme, "today": date.today()}
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(occurrences, "occurrence.csv")
        for name in ("meta.xml", "eml.xml"):
            archive.writestr(name, templates.get_template(f"{name}.jinja").render(facts))


def _term(column: str) -> str:
    vocabulary = "http://purl.org/dc/terms/" if column in DUBLIN_CORE else DARWIN_CORE
    return ("urn:sdmqc:terms/" if column in OWN_TERMS else vocabulary) + column
