"""Bytes to lines of text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

from charset_normalizer import from_bytes

from sdmqc.errors import InputError
from sdmqc.ingest.reading.table import MAX_ROW_CHARACTERS, File

BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Text:
    file: File
    encoding: str
    notes: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        """With their line ends. A byte that the encoding lacks becomes a lone surrogate."""
        try:
            with self.file.path.open(encoding=self.encoding, errors="surrogateescape", newline="") as stream:
                for number, line in enumerate(iter(partial(stream.readline, MAX_ROW_CHARACTERS), ""), start=1):
                    if len(line) == MAX_ROW_CHARACTERS:
                        limit = f"the limit of {MAX_ROW_CHARACTERS:,} characters"
                        raise InputError(f"Line {number} of {self.file.name} is over {limit}. Is the file a table?")
                    yield line.removeprefix("\ufeff").removesuffix("\x1a")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"{self.file.name} cannot be read as {self.encoding} ({error}). Set `encoding`.") from None


def open_text(file: File, encoding: str | None) -> Text:
    if encoding:
        return Text(file, encoding)
    blocks = _telling_blocks(file)
    # A stray byte in a UTF-8 file must cost its own row, not every accent in the others.
    letters = b"".join(blocks).decode(errors="replace")
    if 2 * letters.count("\ufffd") <= len(letters) - len(letters.encode("ascii", "ignore")):
        return Text(file, "utf_8")
    match = from_bytes(blocks[0], cp_isolation=["utf_16", "cp1252"], preemptive_behaviour=False).best()
    if match is None:
        raise InputError(
            f"{file.name} is not a table in UTF-8, UTF-16 or Windows-1252. Save it as CSV UTF-8, or set `encoding`."
        )
    guess = f"{file.name} was read as Windows-1252. If its letters look wrong, set `encoding`."
    return Text(file, match.encoding, [guess] if match.encoding == "cp1252" else [])


def _telling_blocks(file: File) -> list[bytes]:
    """The first few blocks that are more than ASCII."""
    with file.path.open("rb") as stream:
        blocks = iter(partial(stream.read, BLOCK_BYTES), b"")
        return list(islice((block for block in blocks if not block.isascii()), 4))
