import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

import game.api
from game.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if named := re.match(r"# (\S+\.\w+)\n", text):
            Path(named[1]).write_text(text, "utf-8")
        elif language == "csv":
            Path("table.csv").write_text(text, "utf-8")
        elif language == "python":
            exec(text, {})
        else:
            for line in text.splitlines():
                assert main(shlex.split(line)[1:]) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_tables_of_players_are_current():
    tables = runpy.run_path(ROOT / "docs" / "make_tables.py")
    for page in tables["PAGES"]:
        assert page.read_text("utf-8") == tables["current"](page), "run: make docs"


def test_the_apis_own_example():
    assert doctest.testmod(game.api) == (0, 2)
