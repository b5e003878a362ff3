"""The README's examples do what it shows, and the manual's links lead somewhere."""

import re
from pathlib import Path

import pytest

from tests.support.folders import invoke

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    finding, clause, *_ = capsys.readouterr().out.splitlines()
    assert finding.startswith("skip 2.3") and clause.startswith("2.1 ")


def test_the_comparison_prints_the_lines_that_are_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    command, *shown = re.search(r"\$ ooxml-numbering (compare.*?)```", README, re.DOTALL)[1].splitlines()
    printed = [line.split() for line in invoke(*command.split()).stdout.splitlines()]
    assert [line for line in shown if line != "…" and line.split() not in printed] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r"\]\((?!http)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
