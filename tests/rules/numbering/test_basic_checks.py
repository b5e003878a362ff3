"""Resets, duplicates, skips and phantoms in Word's own lists, and what each finding says."""

import pickle

import pytest

import ooxml_numbering as on
from ooxml_numbering.rules.numbering import RULES
from tests.support.findings import findings, found
from tests.support.word import abstract, docx, num, paragraph

TEXT = "The parties shall act in good faith."


def clauses(count):
    return paragraph("Heading", level=0) * count


def sub_clause(number=1, text=TEXT):
    return paragraph(text, level=1, num=number)


def test_one_point_one_inside_clause_ten_is_one_reset_and_no_duplicate():
    numbering = abstract() + abstract(2) + num() + num(2, 2)
    body = clauses(1), sub_clause() * 2, clauses(9), sub_clause(2) * 2, clauses(1)
    (finding,) = findings(*body, numbering=numbering)
    assert (finding.type, finding.location, finding.paragraph_index, finding.expected) == ("reset", "1.1", 12, "10.1")
    assert "different list" in finding.cause


def test_two_clauses_numbered_26_3_are_a_duplicate():
    numbering = abstract() + num() + num(2, start_at={1: 3})
    (finding,) = findings(clauses(26), sub_clause() * 3, sub_clause(2), sub_clause(), numbering=numbering)
    assert (finding.type, finding.location, finding.paragraph_index) == ("duplicate", "26.3", 29)
    assert [other.paragraph_index for other in finding.related] == [28]
    assert finding.cause == "This paragraph is set to start at 3."


def test_26_2_followed_by_26_4_is_a_skip_located_at_26_3():
    numbering = abstract() + num() + num(2, start_at={1: 4})
    (finding,) = findings(clauses(26), sub_clause() * 2, sub_clause(2), sub_clause(), numbering=numbering)
    assert (finding.type, finding.location, finding.paragraph_index, finding.label) == ("skip", "26.3", 28, "26.4")
    assert finding.excerpt == TEXT


def test_an_empty_list_item_is_a_phantom_flagged_for_removal():
    (finding,) = findings(clauses(1), sub_clause(), sub_clause(text=""), sub_clause())
    assert (finding.type, finding.severity, finding.location, finding.paragraph_index) == ("phantom", "error", "1.2", 2)
    assert finding.advice.startswith("Remove this paragraph. That renumbers 1.3")


def test_an_empty_item_at_the_end_of_a_list_is_a_phantom():
    assert found(paragraph(TEXT, level=0) * 2, paragraph(level=0), paragraph(TEXT)) == [("phantom", "3")]


def test_a_restart_is_one_reset_however_many_labels_repeat():
    numbering = abstract() + num() + num(2, start_at={0: 1})
    section = clauses(1) + sub_clause() * 2
    (finding,) = findings(
        section * 6, paragraph("Heading", level=0, num=2), sub_clause(), section * 5, numbering=numbering
    )
    assert (finding.type, finding.location, finding.expected) == ("reset", "1", "7")
    assert finding.cause == "This paragraph is set to restart at 1."


def test_a_list_in_a_footnote_is_checked_apart_from_the_body():
    items = paragraph(TEXT, level=0) + paragraph(level=0) + paragraph(TEXT, level=0)
    (finding,) = findings(paragraph(TEXT, level=0) * 2, footnotes=f'<w:footnote w:id="1">{items}</w:footnote>')
    assert (finding.type, finding.part, finding.paragraph_index) == ("phantom", "footnotes", 1)


def test_raise_for_errors_carries_the_findings_through_pickling():
    report = on.check(docx(clauses(1), sub_clause(), sub_clause(text=""), sub_clause()))
    with pytest.raises(on.NumberingError, match=r"phantom at 1\.2") as raised:
        report.raise_for_errors()
    assert pickle.loads(pickle.dumps(raised.value)).findings == report.findings


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rules_examples_fail_and_pass(rule, tmp_path):
    def types(example):
        path = tmp_path / "example.txt"
        path.write_text(example, encoding="utf-8")
        return [finding.type for finding in on.check(path, settings=on.Settings(extend_select=[rule.name])).findings]

    assert types(rule.failing) == [rule.name]
    assert types(rule.passing) == []


def test_letters_that_wrap_round_are_no_reset():
    numbering = abstract(levels=[("upperLetter", "%1.")]) + num()
    assert found(paragraph(TEXT, level=0) * 782, numbering=numbering) == []
