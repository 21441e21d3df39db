"""Rewrite the reference part of three pages from the declarations that the product runs on: python docs/generate.py"""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import get_args

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from sdmqc.bundled import WAREHOUSE
from sdmqc.judging.declarations import load_checks
from sdmqc.settings import Settings
from sdmqc.store.schema import Declaration

DOCS = Path(__file__).parent
MARK = "<!-- docs/generate.py writes the rest of this page. -->"


def checks() -> Iterator[str]:
    for stage, group in groupby(load_checks({}), lambda check: check.stage):
        yield f"\n## Stage `{stage}`\n"
        yield from table("Check", "Effect", "What it flags, why, and what to do")
        for check in group:
            limits = "".join(f" `{name}`: `{value}`." for name, value in check.thresholds.items())
            standard = "".join(f" BDQ: `{test}`." for test in check.bdq)
            yield row(f"`{check.name}`", check.effect, check.explanation + limits + standard)


def configuration(section: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    yield f"\n## {f'`{prefix[:-1]}`' if prefix else 'Top level'}\n\n{section.__doc__}\n"
    yield from table("Key", "Default", "Meaning")
    nested = {name: field for name, field in section.model_fields.items() if inner(field.annotation)}
    for name, field in section.model_fields.items():
        if name not in nested:
            default = None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
            shown = "" if default in (None, [], {}) else f"`{json.dumps(default)}`"
            yield row(f"`{name}`", shown, field.description)
    for name, field in nested.items():
        by_name = ".NAME" if str in get_args(field.annotation) else ""
        yield from configuration(inner(field.annotation), f"{prefix}{name}{by_name}.")


def inner(annotation: object) -> type[BaseModel] | None:
    kinds = [annotation, *get_args(annotation)]
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def tables() -> Iterator[str]:
    files = [
        file for folder in ("published", "views", "evaluation") for file in sorted(WAREHOUSE.glob(f"{folder}/*.sql"))
    ]
    declared = sorted(map(Declaration.read, files), key=lambda each: (each.name != "records", each.name != "flags"))
    yield "\n## Tables and views"
    for each in declared:
        if not each.columns:
            yield f"\n<code>{each.name}</code>: {each.comment}"
            continue
        yield f"\n<details><summary><code>{each.name}</code>: {each.comment}</summary>\n"
        yield from table("Column", "Type", "Meaning")
        yield from (row(f"`{name}`", kind, comment) for name, kind, comment in each.columns)
        yield "\n</details>"


def table(*headings: str) -> list[str]:
    return [row(*headings), "|" + "---|" * len(headings)]


def row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |"


def pages() -> dict[Path, str]:
    texts = {}
    for reference in (checks, configuration, tables):
        page = DOCS / f"{reference.__name__}.md"
        written = page.read_text(encoding="utf-8").partition(MARK)[0]
        texts[page] = "\n".join([written + MARK, *reference()]) + "\n"
    return texts


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8")
