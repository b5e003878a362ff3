import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import html

from ooxml_numbering.cli import main
from tests.drafts.drafting import SUPPLY, draft, with_audit

CITING = "  Clause 2.1 survives."


@pytest.fixture(autouse=True)
def drafts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.docx").write_bytes(draft(SUPPLY + CITING))
    new = with_audit(SUPPLY).replace("Audit", "=Audit <script>").replace("to the yard", "to the mill")
    Path("new.docx").write_bytes(draft(new + CITING))


def compare(*arguments, **options):
    return CliRunner().invoke(main, ["compare", *arguments], **options)


def test_a_run_that_only_shifted_is_one_line():
    result = compare("old.docx", "new.docx")
    table = [line.split("  ") for line in result.stdout.partition("\n\n")[0].splitlines()]
    assert [[cell.strip() for cell in row if cell] for row in table] == [
        ["Old", "New", "Heading", "What happened"],
        ["1.1", "1.1", "The Seller shall deliver the timber to the…", "reworded"],
        ["-", "2", "=Audit <script>", "added, with 1 sub-clause"],
        ["2 to 4.2", "3 to 5.2", "Price", "9 clauses renumbered"],
    ]
    assert result.stdout.endswith("1 reference left behind.\n")
    assert result.exit_code == 1


def test_equal_drafts_pass():
    result = compare("old.docx", "-", input=Path("old.docx").read_bytes())
    assert (result.exit_code, result.stdout) == (0, "No clause has changed. No reference is left behind.\n")


def test_json_has_every_clause_and_finding():
    result = json.loads(compare("old.docx", "new.docx", "--format", "json").stdout)
    assert len(result["clauses"]) == 14
    assert [result["clauses"][5][side]["full_citation"] for side in ("old", "new")] == ["2", "3"]
    assert [finding["expected"] for finding in result["findings"]] == ["3.1"]


def test_csv_has_a_row_for_each_and_no_formula():
    compare("old.docx", "new.docx", "--output", "table.csv")
    rows = list(csv.DictReader(io.StringIO(Path("table.csv").read_text(encoding="utf-8-sig"))))
    assert [row["kind"] for row in rows] == ["clause"] * 14 + ["reference"]
    assert rows[3]["heading"] == "'=Audit <script>"


def test_the_page_marks_changed_words_and_keeps_text_as_text():
    compare("old.docx", "new.docx", "--output", "page.html")
    page = html.parse("page.html").getroot()
    assert [each.text for each in page.iter("del")] == ["yard"]
    assert [each.text for each in page.iter("ins")][:2] == ["mill", "=Audit <script>"]
    assert not list(page.iter("script"))


@pytest.mark.parametrize("output", ["old.docx", "other.docx"])
def test_no_document_is_written_over(output):
    before = Path("old.docx").read_bytes()
    assert compare("old.docx", "new.docx", "--output", output).exit_code == 2
    assert Path("old.docx").read_bytes() == before
    assert not Path("other.docx").exists()


def test_unrelated_files_give_one_clear_line():
    Path("rules.txt").write_text("1. No dog may sleep upstairs.\n2. Music stops at midnight.\n")
    result = compare("old.docx", "rules.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "do not look like drafts of one document" in result.stderr
