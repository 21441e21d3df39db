"""Folders, zip archives and gzip. What is unpacked gets a name of our own, so nothing is written elsewhere."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from uuid import uuid4

from sdmqc.errors import InputError
from sdmqc.ingest.reading.table import File

MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 200_000_000
HIDDEN = re.compile(r"\.|~\$|__MACOSX$|Thumbs\.db$|desktop\.ini$")
TABLE = re.compile(r".*\.(csv|tsv|txt|tab|gz|zip|xlsx|xlsm|xls|ods|parquet|jsonl?)$|\d+$", re.IGNORECASE)
PAPERWORK = re.compile(r"(read_?me|licen[cs]e|(recommended_)?citations?|rights|terms_of_use)(\.txt)?$", re.IGNORECASE)

Members = dict[PurePosixPath, Callable[[], File]]
"""A container's files by their place in it. Calling one unpacks it."""


def may_be_table(member: PurePosixPath) -> bool:
    return bool(TABLE.match(member.name)) and not PAPERWORK.match(member.name)


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's files at any depth, without the hidden ones and sdmqc's own output."""
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise InputError(f"There is no file or folder {path}.")
    found = []
    for folder, subfolders, names in os.walk(path, onerror=_refuse):
        subfolders[:] = [name for name in subfolders if not HIDDEN.match(name) and not _is_output(Path(folder, name))]
        found += [Path(folder, name) for name in names if not HIDDEN.match(name)]
    return sorted(filter(Path.is_file, found))


def folder_members(folder: Path, other_inputs: Collection[Path]) -> Members:
    """Without what the settings name for another purpose, such as a checklist kept beside the records."""
    taken = {path for path in other_inputs if folder in path.parents}
    own = [path for path in files_in(folder) if taken.isdisjoint([path, *path.parents])]
    places = {PurePosixPath(path.relative_to(folder).as_posix()): path for path in own}
    return {place: partial(File, path, f"{folder.name}/{place}", path) for place, path in places.items()}


@dataclass
class Unpacker:
    """Unpacks one delivered file, and the archives within it, up to a limit for them all."""

    scratch: Path
    packed_bytes: int
    unpacked_bytes: int = 0

    def gunzip(self, file: File) -> File:
        with _reading(file), gzip.open(file.path) as stream:
            return File(self._copy(stream, file), file.name, file.origin)

    def zip_members(self, file: File) -> Members:
        with _reading(file), zipfile.ZipFile(file.path) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
        self._count(sum(entry.file_size for entry in entries), file)
        places = {PurePosixPath(entry.filename.replace("\\", "/")): entry for entry in entries}
        return {
            place: partial(self._unzip, file, entry)
            for place, entry in sorted(places.items())
            if not any(HIDDEN.match(part) for part in place.parts if part != "..")
        }

    def _unzip(self, file: File, entry: zipfile.ZipInfo) -> File:
        self.unpacked_bytes -= entry.file_size
        with _reading(file), zipfile.ZipFile(file.path) as archive, archive.open(entry) as stream:
            return File(self._copy(stream, file), f"{file.name}/{entry.filename}", file.origin)

    def _copy(self, stream: IO[bytes] | gzip.GzipFile, file: File) -> Path:
        path = self.scratch / uuid4().hex
        with path.open("wb") as out:
            while block := stream.read(1 << 20):
                self._count(out.write(block), file)
        return path

    def _count(self, size_bytes: int, file: File) -> None:
        self.unpacked_bytes += size_bytes
        if self.unpacked_bytes > max(FREE_EXPANSION_BYTES, MAX_EXPANSION * self.packed_bytes):
            raise InputError(f"{file.name} expands over {MAX_EXPANSION} times. If you trust it, unpack it yourself.")


@contextmanager
def _reading(file: File) -> Iterator[None]:
    try:
        yield
    except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise InputError(f"{file.name} is damaged or cut short ({error}). Download it again.") from None
    except RuntimeError:
        raise InputError(f"{file.name} has a password or an unusual compression. Unpack it yourself.") from None


def _is_output(folder: Path) -> bool:
    return (folder / ".staging").exists() or (folder / "warehouse.duckdb").exists()


def _refuse(error: OSError) -> None:
    raise InputError(f"{error.filename} cannot be read: {error.strerror}.")
