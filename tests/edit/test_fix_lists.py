"""Repairs of automatic numbering. ``fixed`` also asserts all that every repair must keep to."""

import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from tests.support.copies import audit, entries, find, fixed, seen, tree, value
from tests.support.word import NORMAL, TRACKED, abstract, bookmark, docx, field, num, paragraph, run, table

BOTH_WAYS = pytest.mark.parametrize("track_changes", [True, False])
STRUCK = f"<w:del {TRACKED}><w:r><w:delText>Struck out.</w:delText></w:r></w:del>"
SUPPLY, PAYMENT, TERM = (paragraph(text, level=0) for text in ("Supply", "Payment", "Term"))
CLAUSE_STYLE = (
    '<w:style w:type="paragraph" w:styleId="Clause"><w:name w:val="Clause"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)
TWO_LISTS = abstract() + abstract(2) + num() + num(2, 2)


def starting_at(start, level=0):
    return abstract() + num() + num(2, 1, {level: start})


def item(text, level=1, **options):
    return paragraph(f"The Supplier shall {text}.", level=level, **options)


def numbers(data):
    return [numbered.label for numbered in on.labels(data)]


@pytest.mark.parametrize(("content", "track_changes"), [*product(["", run(" \xa0\t")], [True, False]), (STRUCK, True)])
def test_a_phantom_is_removed(content, track_changes):
    data = docx(SUPPLY, paragraph(content, level=0), PAYMENT, header="<w:p/>")
    copy, repairs = fixed(data, track_changes=track_changes)
    assert seen(copy) == ["1. Supply", "2. Payment"]
    assert [applied.finding for applied in repairs.applied] == on.check(data).findings
    assert [(each.paragraph_index, each.old, each.new) for each in repairs.renumbered] == [
        (1, "2.", None),
        (2, "3.", "2."),
    ]
    assert len(find(tree(copy), "p")) == (3 if track_changes else 2)
    assert not audit(copy) - audit(data)


def test_untracked_repairs_leave_no_revision_of_ours_and_keep_those_of_others():
    data = docx(
        SUPPLY, paragraph(STRUCK, level=0), PAYMENT, paragraph("Term", level=0, num=2), numbering=starting_at(7)
    )
    root = tree(fixed(data, track_changes=False)[0])
    assert [value(each, "author") for name in ("ins", "del", "pPrChange") for each in find(root, name)] == ["Counsel"]


def test_changes_carry_the_author():
    copy, _ = fixed(docx(SUPPLY, paragraph(level=0), PAYMENT), author="Review Desk")
    assert [value(each, "author") for each in find(tree(copy), "del")] == ["Review Desk"]


@BOTH_WAYS
def test_a_bookmark_that_opens_in_a_phantom_stays_with_the_next_clause(track_changes):
    start, end = bookmark("_Ref1", "|").split("|")
    citing = paragraph(run("See clause ") + field(r"REF _Ref1 \r", "2"), level=0)
    data = docx(SUPPLY, paragraph(start, level=0), paragraph(run("Payment") + end, level=0), citing)
    copy, repairs = fixed(data, track_changes=track_changes)
    assert seen(copy) == ["1. Supply", "2. Payment", "3. See clause 2"]
    assert len(find(tree(copy), "bookmarkStart")) == 1
    assert repairs.references == []


def test_a_phantom_that_a_field_cites_is_left():
    citing = paragraph(run("See clause ") + field(r"REF _Ref1 \r", "2"), level=0)
    copy, repairs = fixed(docx(SUPPLY, paragraph(bookmark("_Ref1", STRUCK), level=0), PAYMENT, citing))
    assert seen(copy)[1] == "2. "
    assert "cites the empty paragraph" in repairs.left[0].reason


@BOTH_WAYS
@pytest.mark.parametrize(
    ("blocks", "kept"),
    [
        ([SUPPLY, paragraph(" ", level=0, properties="<w:sectPr/>"), PAYMENT], "sectPr"),
        ([SUPPLY, paragraph('<w:r><w:br w:type="page"/></w:r>', level=0), PAYMENT], "br"),
        ([SUPPLY, paragraph('<w:r><w:br w:type="column"/></w:r>', level=0), PAYMENT], "br"),
        ([SUPPLY, paragraph(run("Note", "<w:vanish/>"), level=0), PAYMENT], "vanish"),
        ([table([SUPPLY + paragraph(level=0)]), PAYMENT], "tc"),
        ([SUPPLY, PAYMENT, paragraph(level=0)], "sectPr"),
    ],
)
def test_a_phantom_that_something_needs_loses_only_its_number(blocks, kept, track_changes):
    data = docx(*blocks)
    copy, repairs = fixed(data, track_changes=track_changes)
    assert numbers(copy) == ["1.", "2."]
    assert len(seen(copy)) == 3
    assert len(find(tree(copy), kept)) == len(find(tree(data), kept))
    assert not find(tree(copy), "del")
    assert "number" in repairs.applied[0].action and "stays" in repairs.applied[0].action
    assert not audit(copy) - audit(data)


@pytest.mark.parametrize(
    ("content", "styled"), [('<w:r><w:br w:type="page"/></w:r>', 2), (run("Note", "<w:vanish/>"), 3)]
)
def test_a_kept_phantom_gives_up_the_style_that_numbers_it_unless_it_has_text(content, styled):
    data = docx(
        *(paragraph(text, style="Clause") for text in ("Supply", content, "Term")), styles=NORMAL + CLAUSE_STYLE
    )
    assert numbers(fixed(data)[0]) == ["1.", "2."]
    assert len(find(tree(fixed(data, track_changes=False)[0]), "pStyle")) == styled


def test_a_restart_on_a_phantom_passes_to_the_next_clause():
    schedule = [paragraph("SCHEDULE 1"), paragraph(level=0, num=2), item("pack", 0), item("label", 0)]
    copy, _ = fixed(docx(SUPPLY, PAYMENT, *schedule, numbering=starting_at(1)))
    assert numbers(copy) == ["1.", "2.", "1.", "2."]


def test_a_phantom_with_words_left_in_it_is_not_deleted():
    data = docx(item("do these things:", 0), item("deliver", 2), paragraph("; and", level=2), item("install", 2))
    copy, repairs = fixed(data)
    assert copy == data
    assert "may have been lost" in repairs.left[0].reason


def test_a_paragraph_that_somebody_inserted_can_be_deleted_too():
    data = docx(SUPPLY, paragraph(level=0, properties=f"<w:rPr><w:ins {TRACKED}/><w:b/></w:rPr>"), PAYMENT)
    copy, _ = fixed(data)
    assert [child.tag.split("}")[1] for child in find(tree(copy), "rPr")[0]] == ["ins", "del", "b"]


@BOTH_WAYS
@pytest.mark.parametrize(("start", "kind"), [(1, "reset"), (3, "duplicate"), (6, "skip")])
def test_a_forced_start_is_removed_and_none_is_added(start, kind, track_changes):
    forced = [item(text, num=2) for text in ("insure", "report")]
    data = docx(
        SUPPLY, item("deliver"), item("install"), item("test"), *forced, PAYMENT, numbering=starting_at(start, 1)
    )
    copy, repairs = fixed(data, track_changes=track_changes)
    assert numbers(copy) == ["1.", "1.1", "1.2", "1.3", "1.4", "1.5", "2."]
    assert [applied.finding.type for applied in repairs.applied] == [kind]
    assert entries(copy)["word/numbering.xml"] == entries(data)["word/numbering.xml"]
    assert not audit(copy) - audit(data)


def test_pasted_clauses_join_the_list_with_their_sub_clauses():
    pasted = [item("invoice as follows:", num=2), item("bill monthly", 2, num=2), item("refund", num=2)]
    copy, _ = fixed(docx(SUPPLY, item("deliver"), PAYMENT, *pasted, TERM, numbering=TWO_LISTS))
    assert numbers(copy) == ["1.", "1.1", "2.", "2.1", "(a)", "2.2", "3."]
    assert {numbered.num_id for numbered in on.labels(copy)} == {1}


def test_a_stray_clause_moves_and_not_the_list_that_resumes_after_it():
    numbering = abstract() + abstract(2) + num() + num(2, 2, {0: 3})
    data = docx(
        SUPPLY, PAYMENT, paragraph("Stray", level=0, num=2), TERM, paragraph("Law", level=0), numbering=numbering
    )
    copy, _ = fixed(data)
    assert numbers(copy) == ["1.", "2.", "3.", "4.", "5."]
    assert len(find(tree(copy), "pPrChange")) == 1


def test_a_schedule_on_the_same_stray_list_keeps_its_own_numbers():
    schedule = [paragraph("SCHEDULE 1"), paragraph("Goods", level=0, num=3), paragraph("Prices", level=0, num=3)]
    body = [SUPPLY, PAYMENT, item("refund", num=2), TERM]
    copy, _ = fixed(docx(*body, *schedule, numbering=TWO_LISTS + num(3, 2, {0: 1})))
    assert numbers(copy) == ["1.", "2.", "2.1", "3.", "1.", "2."]


def test_a_list_of_its_own_that_is_forced_to_open_late_gets_a_definition_without_the_start():
    numbering = abstract() + abstract(2, [("lowerLetter", "(%1)")]) + num() + num(2, 2, {0: 3})
    limbs = [item(text, 0, num=2, left=1440) for text in ("deliver", "install")]
    data = docx(SUPPLY, paragraph("The Supplier shall:", level=1), *limbs, PAYMENT, numbering=numbering)
    copy, _ = fixed(data)
    assert numbers(copy) == ["1.", "1.1", "(a)", "(b)", "2."]
    assert len(find(tree(copy, "numbering"), "startOverride")) == 1
    assert not audit(copy) - audit(data)


def test_a_paragraph_goes_back_to_the_numbering_of_its_style():
    clauses = [paragraph(text, style="Clause") for text in ("Supply", "Payment")]
    data = docx(
        *clauses,
        paragraph("Term", style="Clause", level=0, num=2),
        numbering=starting_at(5),
        styles=NORMAL + CLAUSE_STYLE,
    )
    copy, _ = fixed(data, track_changes=False)
    assert numbers(copy) == ["1.", "2.", "3."]
    assert not find(tree(copy), "numPr")


def test_a_fault_that_only_a_start_value_would_mend_is_left():
    numbering = (
        abstract()
        + abstract(2, [("lowerLetter", "(%1)")]).replace('start w:val="1"', 'start w:val="3"')
        + num()
        + num(2, 2)
    )
    limbs = [item(text, 0, num=2, left=1440) for text in ("deliver", "install")]
    data = docx(SUPPLY, paragraph("The Supplier shall:", level=1), *limbs, PAYMENT, numbering=numbering)
    copy, repairs = fixed(data)
    assert copy == data
    assert "start value" in repairs.left[0].reason


def test_a_change_is_not_hidden_inside_somebody_elses_change_of_format():
    forced = paragraph("Term", level=0, num=2, properties=f"<w:pPrChange {TRACKED}><w:pPr/></w:pPrChange>")
    data = docx(SUPPLY, paragraph(level=0), PAYMENT, forced, numbering=starting_at(9))
    copy, repairs = fixed(data)
    assert numbers(copy) == ["1.", "2.", "9."]
    assert "Accept or reject" in repairs.left[0].reason
    assert numbers(fixed(data, track_changes=False)[0]) == ["1.", "2.", "3."]


def test_a_fixed_start_that_a_repair_puts_out_of_step_follows_it():
    copy, _ = fixed(
        docx(SUPPLY, paragraph(level=0), PAYMENT, paragraph("Term", level=0, num=2), numbering=starting_at(4))
    )
    assert numbers(copy) == ["1.", "2.", "3."]


def test_a_typed_number_amid_a_list_becomes_automatic():
    typed = paragraph("3.\tInsurance", properties='<w:ind w:left="720" w:hanging="720"/>')
    copy, _ = fixed(docx(SUPPLY, PAYMENT, typed, TERM))
    assert seen(copy) == ["1. Supply", "2. Payment", "3. Insurance", "4. Term"]
    assert numbers(copy) == ["1.", "2.", "3.", "4."]


@BOTH_WAYS
def test_typed_numbers_left_after_automatic_ones_are_deleted(track_changes):
    doubled = [paragraph(f"{number}.\tClause {'ABCDEFG'[number]}", level=0) for number in range(2, 7)]
    copy, _ = fixed(docx(SUPPLY, *doubled), track_changes=track_changes)
    assert seen(copy)[1:] == ["2. Clause C", "3. Clause D", "4. Clause E", "5. Clause F", "6. Clause G"]


def test_only_the_selected_types_are_repaired():
    data = docx(SUPPLY, paragraph(level=0), PAYMENT, paragraph("Term", level=0, num=2), numbering=starting_at(9))
    for chosen in (on.Settings(select=["skip"]), on.Settings(severities={"phantom": "info"})):
        copy, repairs = fixed(data, settings=chosen)
        assert numbers(copy) == ["1.", "2.", "3.", "4."]
        assert repairs.left == []


def test_a_doubtful_finding_is_neither_repaired_nor_listed():
    data = docx(SUPPLY, PAYMENT, *[paragraph(level=0)] * 3)
    assert {finding.severity for finding in on.check(data).findings} == {"info"}
    copy, repairs = fixed(data)
    assert (copy, repairs.applied, repairs.left) == (data, [], [])


def test_hundreds_of_faults_are_repaired_together():
    blocks = [item("deliver", 0, num=number) + item("pay", 0, num=number) for number in range(1, 301)]
    numbering = abstract() + "".join(num(number, 1, {0: 3 * number - 2}) for number in range(1, 301))
    copy, _ = fixed(docx(*blocks, numbering=numbering))
    assert numbers(copy) == [f"{number}." for number in range(1, 601)]


_PARAGRAPHS = st.tuples(
    st.sampled_from(["", "The Supplier shall act.", "See clause 2.", "2.\tTyped words."]),
    st.sampled_from([None, 0, 0, 1, 1, 2]),
    st.sampled_from([1, 1, 1, 2, 3, 4]),
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(_PARAGRAPHS, min_size=2, max_size=12), st.booleans())
def test_whatever_the_numbering_no_wording_is_lost(paragraphs, track_changes):
    blocks = [paragraph(text, level=level, num=number) for text, level, number in paragraphs]
    data = docx(*blocks, numbering=TWO_LISTS + num(3, 1, {0: 1}) + num(4, 1, {1: 3}))
    copy, _ = fixed(data, track_changes=track_changes)
    words = re.compile("[A-Za-z]{3,}(?![)a-z])").findall  # a label such as (iii) is no word
    assert words(" ".join(seen(copy))) == words(" ".join(text for text, _, _ in paragraphs))
