"""A clause map can be checked again by itself."""

import ooxml_numbering as on
from tests.support.word import docx, paragraph
from tests.view.helpers import PROSE, laid_out


def clause_map(*lines):
    return on.outline(docx(*map(paragraph, lines))).clause_map()


def test_a_clauses_text_takes_in_its_continuation_but_not_the_prose_after_the_list():
    source = docx(paragraph("Sweep the hall.", level=0), laid_out("Use a broom.", left=720), paragraph(PROSE))
    assert on.outline(source).clause_map() == [("1.", "Sweep the hall.\nUse a broom.")]


def test_schedule_headings_keep_their_restarts_from_being_reported():
    pairs = clause_map("1. Pay.", "2. Leave.", "SCHEDULE 1", "1. Seed.", "2. Tools.", "SCHEDULE 2", "1. Keys.")
    assert [number for number, _ in pairs] == ["1.", "2.", "SCHEDULE 1", "1.", "2.", "SCHEDULE 2", "1."]
    assert on.detect_numbering_errors(pairs, None) == []


def test_the_lead_in_of_a_fresh_list_is_kept_with_no_number():
    items = ["(a) the hall; and", "(b) the porch."]
    pairs = clause_map("1. In this lease:", "“Building” means:", *items, "“Let Part” means:", *items, "2. Pay.")
    assert ("", "“Let Part” means:") in pairs
    assert on.detect_numbering_errors(pairs, None) == []


def test_a_run_in_child_has_its_own_entry():
    pairs = clause_map("1. Rent", "1.1 Payment. (a) It is due monthly.", "(b) It is paid in cash.")
    assert pairs[1:] == [("1.1", "Payment."), ("(a)", "It is due monthly."), ("(b)", "It is paid in cash.")]


def test_a_clause_that_holds_only_a_picture_is_no_phantom():
    source = docx(*(paragraph(content, level=0) for content in ("Pay.", "<w:r><w:drawing/></w:r>", "Leave.")))
    assert on.detect_numbering_errors(on.outline(source).clause_map(), None) == []


def test_real_faults_survive():
    findings = on.detect_numbering_errors(clause_map("1. Pay.", "2. Sweep.", "2. Dust.", "3. Lock.", "5. Go."), None)
    assert [(finding.type, finding.location) for finding in findings] == [("duplicate", "2"), ("skip", "4")]
