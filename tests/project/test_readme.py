"""The manual's examples do what it shows, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.folders import invoke

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NEED_THE_READERS_FILES = {"pipelines.md", "repairing.md"}
CODE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SAMPLE_COMMAND = re.compile(r"^(?:\$ )?ooxml-numbering (.*sample_docs.*)\n((?:(?!\$ |ooxml-numbering ).*\n)*)", re.M)


def blocks(page, *languages):
    return [code for language, code in CODE.findall(page.read_text("utf-8")) if language in languages]


def commands(page):
    """Each command that reads the samples, with the output that the page shows."""
    return [found for code in blocks(page, "", "console") for found in SAMPLE_COMMAND.findall(code)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", CODE.sub("", page.read_text("utf-8")), re.MULTILINE)
    words = (re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()) for heading in headings)
    return {each.replace(" ", "-") for each in words}


def for_each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_docs", tmp_path / "sample_docs")
    monkeypatch.chdir(tmp_path)


@for_each([page for page in PAGES if blocks(page, "python") and page.name not in NEED_THE_READERS_FILES])
def test_the_python_examples_print_what_is_shown(page, beside_the_samples, capsys):
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
        printed, shown = capsys.readouterr().out.splitlines(), re.findall(r"^# → (.*)", code, re.MULTILINE)
        assert printed == shown or not shown


@for_each([page for page in PAGES if commands(page)])
def test_the_commands_print_the_lines_that_are_shown(page, beside_the_samples):
    for command, shown in commands(page):
        result = invoke(*shlex.split(command))
        assert result.exit_code in (0, 1), result.stderr
        printed = [line.split() for line in result.stdout.replace("\\", "/").splitlines()]
        assert [line for line in shown.splitlines() if line != "…" and line.split() not in printed] == []


@for_each([*PAGES, ROOT / "CHANGELOG.md"])
def test_every_link_leads_to_a_file_and_a_heading(page):
    def leads(name, anchor):
        target = page.parent / name if name else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8"))
    assert [link for link in links if not leads(*link)] == []
