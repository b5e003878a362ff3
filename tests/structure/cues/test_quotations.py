"""Where a block quotation starts and ends, and that its numbers stay out of the host's."""

import pytest

import ooxml_numbering as on
from tests.support.word import abstract, docx, num, paragraph
from tests.view.helpers import PROSE, blocks_of, laid_out


def quoted(*paragraphs, **options):
    return [block.paragraph_index for block in blocks_of(*paragraphs, **options) if block.kind == "quotation"]


@pytest.mark.parametrize("marks", ["“”", '""', "‘’", "«»", "„“", "「」"])
def test_marks_are_followed_across_paragraphs_with_no_indent(marks):
    lines = ["1. The Act provides:", f"{marks[0]}7. A hedge's owner must cut it.", f"9. Ditches too.{marks[1]}", PROSE]
    assert quoted(*map(paragraph, lines)) == [1, 2]


def test_a_quoted_term_inside_does_not_close_the_quotation():
    lines = ["The Act provides:", "“(1) A hedge (a “boundary”) must be cut.", "(2) “Cut” means trimmed.”", PROSE]
    assert quoted(*map(paragraph, lines)) == [1, 2]


def test_a_mark_that_is_never_closed_does_not_swallow_the_hosts_clauses():
    lines = ["1. The sign reads:", "“No boat may be moored here.", "2. The gauge is cut at 12”", "3. It is lit."]
    assert quoted(*map(paragraph, lines)) == [1]


def test_an_amendment_with_no_marks_runs_until_the_host_resumes():
    lines = ["1. The lease goes on.", "2. Clause 7.3 is replaced by the following:", "7.3 The Tenant shall:"]
    lines += ["(a) sweep; and", "(b) dust.", "3. The rent is unchanged."]
    assert quoted(*map(paragraph, lines)) == [2, 3, 4]
    assert on.check(docx(*map(paragraph, lines))).findings == []


def test_a_list_of_changes_is_the_hosts_own():
    lines = [
        "1. These words are inserted:",
        "(a) “daily” in clause 2; and",
        "(b) “weekly” in clause 3.",
        "2. That is all.",
    ]
    assert quoted(*map(paragraph, lines)) == []


def test_a_restated_agreement_is_not_a_quotation():
    lines = ["The lease is amended and restated as follows:", "Article I\tRent", "1.1 It is due.", "Article II\tTerm"]
    assert quoted(*map(paragraph, lines)) == []


def test_an_item_of_the_hosts_automatic_list_is_never_quoted():
    item = paragraph("“No boat may be moored here after dark, by order.”", level=1)
    assert quoted(paragraph("The signs read:", level=0), item) == []


def test_a_quotation_may_be_made_of_another_automatic_list():
    blocks = blocks_of(
        paragraph("The Act provides:", level=0),
        paragraph("“A hedge must be cut.", level=0, num=2, left=1440),
        paragraph("A ditch must be cleared.”", level=0, num=2, left=1440),
        paragraph("That is clear.", level=0),
        numbering=abstract() + abstract(2) + num() + num(2, 2),
    )
    assert [(block.kind, block.label) for block in blocks] == [
        ("clause", "1."), ("quotation", "1."), ("quotation", "2."), ("clause", "2."),
    ]  # fmt: skip


def test_definitions_after_a_lead_in_are_not_quotations():
    terms = ["“Barn” means the stone building by the gate.", "“Field means the land shown in green on the plan."]
    assert quoted(paragraph("In this lease:"), laid_out(terms[0], left=720), laid_out(terms[1], left=1440)) == []


def test_an_indented_passage_needs_a_lead_in_that_reports_speech():
    passage = laid_out("We began with one borrowed boat and no money at all.", left=720)
    assert quoted(paragraph("The founder wrote:"), passage) == [1]
    assert quoted(paragraph("The history is this:"), passage) == []


def test_a_bar_is_evidence_even_where_there_is_no_quotation():
    block = blocks_of(paragraph(PROSE), laid_out("Bring your own boots.", border="left"))[1]
    assert (block.kind, block.evidence) == ("text", ("quote-bar",))


def test_a_document_typed_in_a_fixed_width_font_can_still_quote():
    lines = ["The sign reads:", "“No boat may be moored here after dark.”"]
    assert quoted(*(laid_out(line, font="Courier New") for line in lines)) == [1]
