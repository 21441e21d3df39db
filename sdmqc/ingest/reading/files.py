"""Give each file to its reader. Its first bytes decide, because names mislead: GBIF's .csv is tab-separated."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from sdmqc.errors import InputError
from sdmqc.ingest.reading.biolovision import read_biolovision
from sdmqc.ingest.reading.containers import Members, Unpacker, folder_members, may_be_table
from sdmqc.ingest.reading.darwin_core import read_archive
from sdmqc.ingest.reading.delimited import Shape, find_shape, read_delimited
from sdmqc.ingest.reading.parquet import read_parquet
from sdmqc.ingest.reading.table import File, Table
from sdmqc.ingest.reading.text import Text, open_text
from sdmqc.ingest.reading.workbook import read_workbook
from sdmqc.store.sql import Database

MAX_NESTING = 3
LARGE_BYTES = 2_000_000
WORKBOOK_PARTS = {PurePosixPath("xl/workbook.xml"), PurePosixPath("xl/workbook.bin"), PurePosixPath("content.xml")}


@dataclass
class Reader:
    """The tables' queries work for as long as `scratch` exists."""

    db: Database
    scratch: Path
    encoding: str | None = None
    sheet: str | None = None
    trusting: bool = False
    """Leave large text files to DuckDB, which is several times faster but fails at an irregular row."""
    other_inputs: Collection[Path] = ()

    def read(self, path: Path) -> list[Table]:
        try:
            if path.is_dir():
                tables = self._members(folder_members(path, self.other_inputs), None, depth=0)
            else:
                tables = self._file(File(path, path.name, path), None, depth=0)
        except OSError as error:
            raise InputError(f"{error.filename or path} cannot be read: {error.strerror or error}.") from None
        if not tables:
            raise InputError(f"{path} holds no table. sdmqc reads CSV, TSV, xlsx, Parquet and Darwin Core Archives.")
        return tables

    def _file(self, file: File, unpacker: Unpacker | None, depth: int) -> list[Table]:
        if depth > MAX_NESTING:
            raise InputError(f"{file.name} is packed more than {MAX_NESTING} deep. Unpack it yourself.")
        unpacker = unpacker or Unpacker(self.scratch, file.path.stat().st_size)
        with file.path.open("rb") as stream:
            start = stream.read(512)
        if start.startswith(b"\x1f\x8b"):
            return self._file(unpacker.gunzip(file), unpacker, depth + 1)
        if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            members = unpacker.zip_members(file)
            if WORKBOOK_PARTS & members.keys():
                return read_workbook(file, self.sheet, self.scratch)
            return self._members(members, unpacker, depth + 1)
        if start.startswith(b"\xd0\xcf\x11\xe0"):
            return read_workbook(file, self.sheet, self.scratch)
        if start.startswith(b"PAR1\x15"):
            return [read_parquet(self.db, file)]
        if re.match(rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*["}]', start):
            return [read_biolovision(file, self.scratch)]
        if re.match(rb"(\xef\xbb\xbf)?\s*(<[!?]|<html|%PDF|SQLite format)", start, re.IGNORECASE):
            raise InputError(f"{file.name} is a web page, a document or a database, not a table. Export it as CSV.")
        if start[257:262] == b"ustar":
            raise InputError(f"{file.name} is a tar archive. Unpack it, and name the folder.")
        text = open_text(file, self.encoding)
        return [self._delimited(text, find_shape(text))]

    def _members(self, members: Members, unpacker: Unpacker | None, depth: int) -> list[Table]:
        descriptors = [place for place in members if place.name == "meta.xml"]
        tables = [table for meta in descriptors for table in read_archive(members, meta, self._delimited)]
        # Even without its meta.xml, GBIF's archive has each record twice.
        copies = {place.with_name("verbatim.txt") for place in members if place.name == "occurrence.txt"}
        for place, unpack in members.items():
            described = any(place.is_relative_to(meta.parent) for meta in descriptors)
            if may_be_table(place) and not described and place not in copies:
                tables += self._file(unpack(), unpacker, depth)
        return tables

    def _delimited(self, text: Text, shape: Shape) -> Table:
        large = text.file.path.stat().st_size > LARGE_BYTES
        return read_delimited(text, shape, self.scratch, trusting=self.trusting and large)
