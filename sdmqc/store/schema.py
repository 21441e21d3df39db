"""Published tables, each declared once in an SQL file whose comments become its documentation."""

import re
from dataclasses import dataclass
from pathlib import Path

from sdmqc.store import sql

DECLARED = re.compile(r"^CREATE (TABLE|VIEW) (\w+)", re.MULTILINE)
COMMENTED_COLUMN = re.compile(r'^\s+"?(\w+)"? ([^-\n]+?),? +-- (.+)$', re.MULTILINE)


@dataclass(frozen=True)
class Declaration:
    statement: str
    kind: str
    name: str
    comment: str
    columns: list[tuple[str, str, str]]

    @classmethod
    def read(cls, file: Path) -> "Declaration":
        statement = file.read_text(encoding="utf-8")
        heading, kind, name, body = DECLARED.split(statement, maxsplit=1)
        comment = " ".join(line.removeprefix("--").strip() for line in heading.strip().splitlines())
        return cls(statement, kind, name, comment, COMMENTED_COLUMN.findall(body))


def create_table(db: sql.Database, file: Path) -> Declaration:
    """Create the file's table or view in the current database, with its comments."""
    table = Declaration.read(file)
    comments = [f"COMMENT ON {table.kind} {table.name} IS {sql.text(table.comment)}"]
    comments += [
        f"COMMENT ON COLUMN {table.name}.{sql.name(column)} IS {sql.text(comment)}"
        for column, _, comment in table.columns
    ]
    db.execute(";\n".join([table.statement, *comments]))
    return table
