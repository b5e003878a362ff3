"""Whether a reference is to this document. Each line of ownership.txt has a fact, a verdict and an example."""

from pathlib import Path

import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.load import load
from ooxml_numbering.read.plain import read_text
from ooxml_numbering.rules.registry import run_rules
from tests.support.word import docx, paragraph, run

ROWS = [line.split(" | ") for line in Path(__file__).with_name("ownership.txt").read_text("utf-8").splitlines()]


def last_reference(document):
    return Analysis(document, on.Settings()).typed_references.all[-1]


@pytest.mark.parametrize(("fact", "verdict", "example"), ROWS)
def test_each_example_is_decided_for_its_reason(fact, example, verdict):
    cited = last_reference(read_text(example.replace(" ↵ ", "\n\n")))
    assert fact in cited.decision.facts
    assert cited.belongs == verdict


def test_a_lone_reference_in_a_note_is_only_information():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{paragraph("Compare clause 9.")}</w:footnote>'
    data = docx(paragraph(run("Pay it.") + mark, level=0), paragraph("Or else.", level=0), footnotes=note)
    assert last_reference(load(data)).reason == "it stands in a note, where sources are cited"
    assert [(each.severity, each.place) for each in on.check(data).findings] == [("info", "Footnote 1")]


def test_a_clause_may_lie_in_content_that_was_not_read():
    document = read_text("1. Pay.\n2. Deliver.\n3. See clause 9 of this Agreement.")
    document.main.unread.append(1)
    cited = last_reference(document)
    assert (cited.belongs, cited.reason) == ("unsure", "the clause may lie in content that was not read")


def test_a_want_of_evidence_is_a_reason_too():
    cited = last_reference(read_text("1. Pay.\n2. See clause 4 of the Lease.\n3. See clause 9."))
    assert (cited.belongs, cited.reason) == ("unsure", "little shows whose clause it cites")


def test_a_lone_reference_to_a_lost_sub_clause_dangles():
    document = read_text("1. Price\n1.1 Pay.\n1.2 Pay on time.\n2. Deliver.\n3. Law\n3.1 See Clause 2.1.")
    assert last_reference(document).belongs == "here"
    findings = run_rules(Analysis(document, on.Settings()))
    assert [(each.type, each.severity, each.label) for each in findings] == [("dangling-reference", "warning", "2.1")]


@pytest.mark.parametrize(
    "text",
    ["1. Pay.\n2. Deliver.\n3. See Clause 2.1.", "1. Price\n1.1 Pay.\n2. Deliver.\n3. Law\n3.1 See section 2(1)."],
)
def test_a_subdivision_of_a_form_that_no_clause_has_is_another_works(text):
    assert last_reference(read_text(text)).belongs == "elsewhere"


def test_a_schedule_is_this_documents_unless_its_words_say_otherwise():
    document = read_text("1. Pay as in Schedule 3.\n2. Deliver as in Schedule 4 to the Finance Act 2020.")
    own, other = Analysis(document, on.Settings()).typed_references.schedules
    assert (own.belongs, own.reason) == ("here", "nothing says that it belongs to another work")
    assert (other.belongs, other.reason) == ("elsewhere", "it names another work")


@pytest.mark.parametrize(
    ("second", "belongs"),
    [("See Section 1.", "here"), ("Section 1 applies.", "here"), ("She has a Section 1 voucher.", "unsure")],
)
def test_a_lone_number_is_a_name_wherever_it_stands_if_it_is_one_anywhere(second, belongs):
    assert last_reference(read_text(f"1. Pay.\n\n2. {second}\n\n3. He rents under Section 1.")).belongs == belongs
