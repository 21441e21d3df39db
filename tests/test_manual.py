"""The manual's commands, settings, queries and links work as written."""

import re
import runpy
import shlex
from pathlib import Path

import click
import pytest
import yaml
from click.testing import CliRunner

import sdmqc
from sdmqc.cli import main
from sdmqc.judging.declarations import load_checks
from sdmqc.settings.loading import load_settings
from sdmqc.store.folder import Folder

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    texts = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"^```{language}\n(.*?)^```", texts, re.MULTILINE | re.DOTALL)


def commands(pages=PAGES):
    lines = "\n".join(blocks("sh", pages)).replace("\\\n", " ").splitlines()
    return [words for line in lines if (words := shlex.split(line, comments=True))]


def test_the_tutorial_and_every_query_and_script_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for program, *arguments in commands([PROJECT / "docs/tutorial.md"]):
        if program == "cd":
            monkeypatch.chdir(*arguments)
        else:
            result = CliRunner().invoke(main, arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output
    for script in blocks("python"):
        exec(script, {})
    examples = [file.read_text(encoding="utf-8") for file in PROJECT.glob("warehouse/examples/*.sql")]
    with Folder(tmp_path / "demo").open_curated() as db:
        assert [query for query in examples if not db.sql(query).fetchall()] == []
    with Folder(Path("sdmqc-out")).open_curated() as db:
        assert [query for query in blocks("sql") if not db.sql(query).fetchall()] == []


def test_every_command_is_documented_with_options_that_exist():
    used = set()
    for program, *arguments in commands():
        if program == "sdmqc":
            used.add(arguments[0])
            command = main
            while isinstance(command, click.Group):
                name, command, arguments = command.resolve_command(click.Context(command), arguments)
            command.make_context(name, arguments)
    assert used == set(main.list_commands(click.Context(main)))


@pytest.mark.parametrize("block", blocks("yaml"), ids=lambda block: block.split()[0])
def test_settings_and_suites_are_valid(block, tmp_path, write_csv):
    if "expectations" not in yaml.safe_load(block):
        assert load_checks(load_settings(yaml.safe_load(block)).checks)
        return
    (tmp_path / "suite.yaml").write_text(block)
    toad = write_csv([{"species": "Bufo bufo", "lat": 52.1324, "lon": 5.2871, "observer": "observer 1"}])
    assert sdmqc.run(toad, out=tmp_path / "out", gate={"suites": tmp_path / "suite.yaml"}).outcome == "published"


def test_the_reference_pages_are_fresh():
    for page, text in runpy.run_path(str(PROJECT / "docs/generate.py"))["pages"]().items():
        assert page.read_text(encoding="utf-8") == text, "run python docs/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
