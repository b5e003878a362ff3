"""Repairs of typed numbers."""

import pytest

import ooxml_numbering as on
from tests.support.copies import audit, find, fixed, seen, tree, value
from tests.support.word import TRACKED, docx, field, paragraph, run

WORDS = "The Supplier shall deliver the goods."


def typed(labels, *more):
    return docx(*(paragraph(f"{label}\t{WORDS}") for label in labels.split("|")), *more)


def printed(data):
    return "|".join(line.split("\t")[0] for line in seen(data))


@pytest.mark.parametrize("track_changes", [True, False])
@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("1.|2.|2.|4.", "1.|2.|3.|4."),
        ("1.|2.|7.|4.", "1.|2.|3.|4."),
        ("1.|2.|2.|3.", "1.|2.|3.|4."),
        ("1.|2.|4.|5.", "1.|2.|3.|4."),
        ("1.|2.|2.|3.|4.|6.|7.", "1.|2.|3.|4.|5.|6.|7."),
        ("1.|2.|3.|1.|2.", "1.|2.|3.|4.|5."),
        ("1.|1.|1.|1.", "1.|2.|3.|4."),
        ("1.|9.|3.|4.|2.|6.", "1.|2.|3.|4.|5.|6."),
        ("1.|2.|4.|4.1|4.2|4.2.1|4.2.2|5.", "1.|2.|3.|3.1|3.2|3.2.1|3.2.2|4."),
        ("1.|1.1|1.2|2.|1.1|1.2|3.", "1.|1.1|1.2|2.|2.1|2.2|3."),
        ("1.|1.01|1.02|1.02|2.", "1.|1.01|1.02|1.03|2."),
        ("1.|(a)|(b)|(b)|(c)|2.", "1.|(a)|(b)|(c)|(d)|2."),
        ("1.|(i)|(ii)|(iii)|(v)|2.", "1.|(i)|(ii)|(iii)|(iv)|2."),
        (
            "ARTICLE I|ARTICLE II|ARTICLE IV|Section 4.01|Section 4.02|ARTICLE V",
            "ARTICLE I|ARTICLE II|ARTICLE III|Section 3.01|Section 3.02|ARTICLE IV",
        ),
        ("第一条|第二条|第二条|第三条", "第一条|第二条|第三条|第四条"),
    ],
)
def test_a_run_with_one_reading_is_renumbered(wrong, right, track_changes):
    copy, repairs = fixed(typed(wrong), settings=on.Settings(language="en,zh"), track_changes=track_changes)
    assert printed(copy) == right
    changes = [(old, new) for old, new in zip(wrong.split("|"), right.split("|"), strict=True) if old != new]
    assert [(each.old, each.new) for each in repairs.renumbered] == changes


@pytest.mark.parametrize(
    ("labels", "reason"),
    [
        ("1.|3.|2.|4.", "which should move"),
        ("1.|2.|3.|7.|8.", "may have been lost"),
        ("1.|2.|2.|3.|3A.|4.", "inserted numbers"),
        ("1.|1.1|2.|2.1|3.1|3.2|4.|4.1", "missing"),
        ("1.|2.|2.|3.|4.|5.|9.|10.", "decided first"),
        ("1.|2.|3.|4.|2.|3.", "second list"),
        ("1.|2.|1.|2.|3.|4.|5.|6.|7.", "second list"),
        ("1.|2.|1.|2.|1.|2.", "unrelated breaks"),
        ("1.|2.|4.|5.|7.|8.", "unrelated breaks"),
        ("1.|2.|2.|3.|4.|6.|7.|7.", "unrelated breaks"),
    ],
)
def test_a_run_with_several_readings_is_left_with_the_reason(labels, reason):
    data = typed(labels)
    copy, repairs = fixed(data)
    assert copy == data
    assert reason in repairs.left[0].reason


def test_a_doubtful_break_is_not_retyped_when_the_settings_make_it_an_error():
    data = typed("1.|2.|4.|5.|7.|9.|11.|13.")
    assert {finding.severity for finding in on.check(data).findings} == {"info"}
    assert fixed(data, settings=on.Settings(severities={"skip": "error"}))[0] == data


def test_a_gap_is_not_closed_while_the_text_cites_the_missing_clause():
    data = typed("1.|2.|4.|5.", paragraph("This is subject to clause 3."))
    copy, repairs = fixed(data)
    assert copy == data
    assert "refers to 3" in repairs.left[0].reason


def test_a_gap_is_not_closed_over_a_heading_that_has_lost_its_number():
    headings = ("1. Supply", "2. Payment", "Term", "4. Notices", "5. Law")
    data = docx(*(paragraph(run(heading, "<w:b/>")) + paragraph(WORDS) for heading in headings))
    copy, repairs = fixed(data)
    assert copy == data
    assert "unnumbered heading" in repairs.left[0].reason


def test_names_that_look_like_a_count_are_not_retyped():
    data = typed("M1|M2|M4|M5")
    assert fixed(data)[0] == data


def test_an_inline_list_is_left():
    _, repairs = fixed(
        docx(paragraph("The Supplier shall: (a) deliver; (b) install; (d) test; and (e) train.", level=0))
    )
    assert [left.finding.type for left in repairs.left] == ["skip"]


def test_only_the_number_changes_and_it_keeps_its_formatting():
    split = paragraph(run("1.", "<w:b/>") + run("2\t" + WORDS))
    data = typed("1.|1.1|1.2", split)
    copy, _ = fixed(data)
    (inserted,) = find(tree(copy), "ins")
    assert [text.text for text in find(inserted, "t")] == ["1.3"]
    assert find(inserted, "b")
    assert "".join(text.text for text in find(tree(copy), "delText")) == "1.2"
    assert not audit(copy) - audit(data)


def test_a_number_in_somebody_elses_insertion_is_changed_beside_it():
    data = typed("1.|2.", paragraph(f"<w:ins {TRACKED}>{run('2.' + chr(9) + WORDS)}</w:ins>"))
    copy, _ = fixed(data)
    assert printed(copy) == "1.|2.|3."
    assert [value(each, "author") for each in find(tree(copy), "ins")] == ["Counsel", "ooxml-numbering", "Counsel"]
    assert not audit(copy) - audit(data)


@pytest.mark.parametrize("track_changes", [True, False])
def test_a_typed_phantom_is_removed_and_its_gap_closed(track_changes):
    data = typed("1.", paragraph("2."), paragraph("3.\tPayment is due."), paragraph("4.\tThe term is a year."))
    assert seen(fixed(data, track_changes=track_changes)[0])[1:] == ["2.\tPayment is due.", "3.\tThe term is a year."]


def test_typed_sub_clauses_follow_an_automatic_heading():
    sub_clauses = [paragraph(f"3.{number}\t{WORDS}") for number in (1, 2)]
    copy, _ = fixed(docx(paragraph("Supply", level=0), paragraph(level=0), paragraph("Payment", level=0), *sub_clauses))
    assert printed(copy) == "1. Supply|2. Payment|2.1|2.2"


def test_a_number_that_a_field_gives_is_not_typed_over():
    data = typed("1.|2.", paragraph(field("DOCPROPERTY Clause", "2") + run(".\t" + WORDS)))
    copy, repairs = fixed(data)
    assert copy == data
    assert "field" in repairs.left[0].reason
