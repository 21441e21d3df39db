"""The accepted records as a Darwin Core Archive."""

import shutil
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from isal import isal_zlib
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
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        _add_quickly(archive, occurrences, "occurrence.csv")
        for name in ("meta.xml", "eml.xml"):
            archive.writestr(name, templates.get_template(f"{name}.jinja").render(facts))


def _add_quickly(archive: ZipFile, file: Path, name: str) -> None:
    entry = ZipInfo.from_file(file, name, strict_timestamps=False)
    entry.compress_type = ZIP_DEFLATED
    with file.open("rb") as source, archive.open(entry, "w") as member:
        # ISA-L deflates four times as fast as zlib. zipfile has no public way to choose it.
        vars(member)["_compressor"] = isal_zlib.compressobj(1, wbits=-isal_zlib.MAX_WBITS)
        shutil.copyfileobj(source, member, 1 << 24)


def _term(column: str) -> str:
    vocabulary = "http://purl.org/dc/terms/" if column in DUBLIN_CORE else DARWIN_CORE
    return ("urn:sdmqc:terms/" if column in OWN_TERMS else vocabulary) + column
