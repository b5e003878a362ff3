"""The table of references, in Python and on the command line."""

import csv
import io
import json

import pytest
from click.testing import CliRunner
from lxml import html

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.support.findings import typed
from tests.support.word import bookmark, docx, field, paragraph, run

LEASE = """
    1. Rent
      1.1 Payment. Rent is due <b>monthly</b>. “Rent” means ten pounds.
      1.2 It may rise.
    2. Default
      2.1 It is late after a week. Acme Ltd. Pays under clause 1.2 and section 4 of the Finance Act. That is all.
      2.2 =SUM(1) is due under clause 1.1, clause 1.3 and Schedule 1.
    Schedule 1 Dates
    The first of each month.
"""


def test_each_reference_has_its_sentence_and_what_it_leads_to():
    references = on.outline(docx(typed(LEASE))).references
    assert [(each.citation, each.text, each.target, each.target_heading) for each in references] == [
        ("2.1", "clause 1.2", "1.2", "Rent"),
        ("2.2", "clause 1.1", "1.1", "Payment"),
        ("2.2", "clause 1.3", None, ""),
        ("2.2", "Schedule 1", "Schedule 1", "Dates"),
    ]
    first = references[0]
    assert first.sentence == "Acme Ltd. Pays under clause 1.2 and section 4 of the Finance Act."
    assert (first.sentence[first.start : first.end], first.target_words) == ("clause 1.2", "It may rise.")
    assert references[1].sentence.startswith("=SUM(1) is due")
    assert references[3].target_words == "The first of each month."


def test_a_field_leads_where_its_bookmark_does():
    citing = run("See ") + field("REF _Ref1 \\r", "7") + run(" and ") + field("REF _Gone \\r", "8") + run(".")
    data = docx(paragraph(bookmark("_Ref1", run("Pay the price.")), level=0), paragraph(citing, level=0))
    found = [(each.origin, each.text, each.target) for each in on.outline(data).references]
    assert found == [("field", "7", "1"), ("field", "8", None)]


@pytest.fixture
def listed(tmp_path):
    (path := tmp_path / "lease.docx").write_bytes(docx(typed(LEASE)))
    return lambda *arguments: CliRunner().invoke(main, ["outline", str(path), *arguments])


def test_the_text_marks_the_reference(listed):
    lines = listed("--references").stdout.splitlines()
    assert lines[0].endswith("lease.docx: 4 references")
    assert lines[2:4] == [
        "  2.1: Acme Ltd. Pays under «clause 1.2» and section 4 of the Finance Act.",
        "    → 1.2 Rent: It may rise.",
    ]
    assert "    → Not in this document" in lines


def test_the_words_of_a_document_stay_text(listed):
    rows = list(csv.DictReader(io.StringIO(listed("--references", "--format", "csv").stdout.lstrip("\ufeff"))))
    assert [row["target"] for row in rows] == ["1.2", "1.1", "", "Schedule 1"]
    assert not any(row["sentence"].startswith("=") for row in rows)
    page = html.fromstring(listed("--references", "--format", "html").stdout)
    assert page.xpath("//mark/text()") == ["clause 1.2", "clause 1.1", "clause 1.3", "Schedule 1"]
    assert "Rent is due <b>monthly</b>." in page.text_content()


def test_terms_are_listed_in_the_same_forms(listed):
    [line] = listed("--terms", "--format", "jsonl").stdout.splitlines()
    assert json.loads(line)["term"] == "Rent"
    assert all("ten pounds" in listed("--terms", "--format", form).stdout for form in ("text", "csv", "html"))


@pytest.mark.parametrize(
    "arguments", [("--references", "--terms"), ("--format", "csv"), ("--references", "--format", "markdown")]
)
def test_options_that_do_not_go_together_are_refused(listed, arguments):
    result = listed(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_the_sentence_that_names_a_term_has_no_label():
    [term] = on.outline(docx(typed("1. Rent\n1.1 Acme (the “Tenant”) pays.\n1.2 The Tenant leaves."))).terms
    assert term.definition == "Acme (the “Tenant”)"
