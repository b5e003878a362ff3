"""The generated references are current, and name everything that a caller can be given."""

import runpy
from pathlib import Path

import pytest

from ooxml_numbering.rules.registry import all_rules
from tests.support.folders import invoke

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["rules", "api"])
def test_the_reference_is_current(page):
    written = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))[f"{page}_page"]()
    assert written == (ROOT / "docs" / f"{page}.md").read_text("utf-8"), "Run scripts/make_reference.py"


def test_rules_lists_the_contract_rules_and_folds_those_of_contents():
    def listed(*arguments):
        return [line.split()[0] for line in invoke("rules", *arguments).stdout.splitlines() if line][:-1]

    names = [rule.name for rule in all_rules()]
    assert listed() == [*(name for name in names if not name.startswith("toc-")), "toc-*"]
    assert listed("toc-*") == [name for name in names if name.startswith("toc-")]
