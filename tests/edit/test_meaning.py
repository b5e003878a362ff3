"""A reference keeps its meaning: in other files, through splits and joins, and where it was not even read."""

import io
from pathlib import Path

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import NamedBytes
from tests.support.copies import comments, fixed, seen
from tests.support.word import bookmark, docx, field, paragraph, run

SUPPLY = "Supply. The Supplier shall deliver the goods to the warehouse."
PAYMENT = "Payment. The Customer shall settle every invoice within a month."
INTEREST = "Interest runs daily on any overdue sum at the statutory rate."
TERM = "Term. It lasts for three years from signature."


def contract(*clauses, closing=""):
    return docx(*(paragraph(each, level=0) for each in clauses), paragraph(closing))


def test_a_schedule_in_another_file_follows_the_repair_of_the_main_terms():
    main = NamedBytes(contract(SUPPLY, "", PAYMENT, TERM, closing="See Schedule 1."), "Agreement.docx")
    lines = ["SCHEDULE 1", "1.\tFees are due under clause 3 of the Agreement.", "2.\tThey are fixed."]
    schedule, copies = NamedBytes(docx(*map(paragraph, lines)), "Schedule 1.docx"), [io.BytesIO(), io.BytesIO()]
    on.fix_together([main, schedule], copies)
    assert seen(copies[0].getvalue())[1] == f"2. {PAYMENT}"
    assert "under clause 2 of the Agreement" in seen(copies[1].getvalue())[1]
    with pytest.raises(ValueError, match="needs a destination"):
        on.fix_together([main, schedule], [io.BytesIO(), None])


def test_a_reference_follows_words_that_were_joined_to_another_clause():
    old = contract(SUPPLY, PAYMENT, INTEREST, TERM, closing="Late sums are dealt with in clause 3.")
    new = contract(SUPPLY, f"{PAYMENT} {INTEREST}", TERM, closing="Late sums are dealt with in clause 3.")
    assert seen(fixed(new, against=old)[0])[-1] == "Late sums are dealt with in clause 2."


def test_a_reference_to_a_clause_that_was_split_is_not_left_on_the_wrong_part():
    closing = "Interest on an overdue sum runs at the statutory rate under clause 2."
    old = contract(SUPPLY, f"{PAYMENT} {INTEREST}", TERM, closing=closing)
    [finding] = on.check(contract(SUPPLY, PAYMENT, INTEREST, TERM, closing=closing), against=old).findings
    assert finding.type == "outdated-reference" and "Interest runs" in finding.message


def test_a_number_that_was_not_read_as_a_reference_is_listed_and_an_amount_is_not():
    limbs = [paragraph(text, level=level) for level, text in [(0, "Supply"), (1, SUPPLY), (1, ""), (1, PAYMENT)]]
    data = docx(*limbs, paragraph("The fee is 1.3 per cent."), paragraph("Where 1.3 bites, nothing is owed."))
    copy, repairs = fixed(data)
    assert seen(copy)[-2] == "The fee is 1.3 per cent."
    assert [each.paragraph_index for each in (*repairs.references, *repairs.updated)] == [5]


def test_a_field_whose_bookmark_an_edit_left_on_another_clause_is_tied_to_its_own_again():
    closing = run("See clause ") + field("REF _Ref1 \\r \\h", "2")
    old = contract(SUPPLY, bookmark("_Ref1", run(PAYMENT)), TERM, closing=closing)
    new = contract(SUPPLY, bookmark("_Ref1", run(INTEREST)), PAYMENT, TERM, closing=closing)
    assert [each.type for each in on.compare(old, new).findings] == ["outdated-reference"]
    on.fix(new, copy := io.BytesIO(), against=old)
    assert seen(copy.getvalue())[-1] == "See clause 3" and not on.check(copy.getvalue()).findings


def test_a_field_that_cites_a_deleted_clause_fails_a_comparison():
    closing = run("See clause ") + field("REF _Ref1 \\r \\h", "2")
    old = contract(SUPPLY, bookmark("_Ref1", run(PAYMENT)), TERM, closing=closing)
    assert [each.severity for each in on.compare(old, contract(SUPPLY, TERM, closing=closing)).findings] == ["error"]


def test_repairs_that_depend_on_each_other_are_one_group():
    closing = run("See clause ") + field("REF _Ref1 \\r \\h", "2")
    limbs = [paragraph(each, level=1) for each in (INTEREST, "", INTEREST)]
    clauses = [paragraph(each, level=0) for each in (SUPPLY, "", bookmark("_Ref1", run(PAYMENT)), TERM)]
    copy, repairs = fixed(docx(*clauses[:1], *limbs, *clauses[1:], paragraph(closing)))
    groups = {each.finding.paragraph_index: each.group for each in repairs.applied}
    assert groups[2] != groups[4] == groups[7] and not comments(copy)


def test_a_gap_is_not_closed_while_a_lost_sub_clause_is_cited():
    texts = (f"{number}{each}" for number in "1245" for each in (". Terms", ".1 It binds both of the parties."))
    repairs = on.fix(docx(*map(paragraph, texts), paragraph("The audit right in clause 3.1 survives.")), None)
    assert not repairs.applied and "may have been lost" in repairs.left[0].reason


@pytest.mark.parametrize(
    ("level", "words"), [(1, "1.2 million shares are issued."), (1, "1.2 times it is due."), (2, "(b) above is void.")]
)
def test_words_that_happen_to_equal_the_label_are_not_deleted(level, words):
    outer = [paragraph("Supply", level=each) for each in range(level)]
    data = docx(*outer, paragraph(SUPPLY, level=level), paragraph(words, level=level))
    assert fixed(data)[0] == data


def test_a_reference_that_follows_a_clause_of_another_file_is_not_questioned():
    main = [
        "CORE TERMS",
        "1. Goods",
        "1.1 See paragraph 3.1 of Schedule 1.",
        "2. Risk",
        "2. Price",
        "3. Cap",
        "3.1 It is low.",
    ]
    schedule = ["Schedule 1", "1. Fees", "2. Rates", "2. Index", "3. Staff", "3.1 They are named."]
    files = [NamedBytes(docx(*map(paragraph, own)), name) for own, name in ((main, "a.docx"), (schedule, "b.docx"))]
    repairs, _ = on.fix_together(files)
    assert [(each.old, each.new) for each in repairs.updated] == [("3.1", "4.1")] and not repairs.references


def test_a_repair_that_only_keeps_a_paragraph_on_its_list_does_not_join_the_group_of_one_there():
    repairs = on.fix(Path(__file__).parents[2] / "sample_docs" / "several-faults-nda.docx", None)
    groups = {each.finding.location: each.group for each in repairs.applied}
    assert groups["2.2"] != groups["3.2"]
