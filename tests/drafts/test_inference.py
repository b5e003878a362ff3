"""One draft alone shows an edit, where one shift explains several references at once."""

import ooxml_numbering as on
from tests.drafts.drafting import SUPPLY, draft, with_audit

CITING = """\
  Late delivery of the timber under clause 1.1 is a breach.
  Interest on a late payment under clause 2.2 still runs.
  The policy under clause 3.2 must still name the joint insured.
  The duty in clause 3 (Insurance) goes on for a year.
"""


def found(lines):
    return on.check(draft(lines)).findings


def places(finding):
    return [finding.location, *(each.location for each in finding.related if each.message.startswith("Also"))]


def test_a_sound_draft_is_silent():
    assert found(SUPPLY + CITING) == []


def test_an_insertion_is_one_warning_that_lists_those_that_land_on_a_clause_too():
    [finding] = found(with_audit(SUPPLY) + CITING)
    assert (finding.type, finding.severity, finding.label, finding.expected) == (
        "outdated-reference",
        "warning",
        "2.2",
        "3.2",
    )
    assert "inserted at 2," in finding.message
    assert places(finding) == ["5.3", "5.4", "5.5"]


def test_a_removal_takes_the_place_of_the_dangling_references_that_it_explains():
    citing = """\
  Clause 4 (Insurance) goes on for a year.
  Notice to end this agreement under clause 5.1 is written.
  Nothing in this clause 5 waives a right.
  Clause 2 (Audit) goes on too.
  Clause 9.9 does not.
"""
    edit, dangling = found(SUPPLY + citing)
    assert "removed before" in edit.message
    assert places(edit) == ["4.2", "4.3", "4.4", "4.5"]
    assert "may cite what was removed" in edit.related[-1].message
    assert (dangling.type, dangling.label) == ("dangling-reference", "9.9")


def test_one_wrong_number_is_no_edit_however_often_it_stands():
    findings = found(SUPPLY + "  Clause 5 survives.\n  Clause 5 binds successors.\n  Clause 5 prevails.")
    assert {finding.type for finding in findings} == {"dangling-reference"}


def test_references_that_are_right_outvote_a_shift():
    wrong = "  Clause 1 (Price) survives.\n  Clause 2 (Insurance) survives.\n"
    right = "  So do clause 2 (Price), clause 3 (Insurance) and clause 4 (Termination)."
    assert {finding.type for finding in found(SUPPLY + wrong + right)} == {"misdirected-reference"}


def test_with_the_rule_off_the_symptoms_are_reported():
    settings = on.Settings(ignore=["outdated-reference"])
    findings = on.check(draft(with_audit(SUPPLY) + CITING), settings=settings).findings
    assert [finding.type for finding in findings] == ["dangling-reference", "misdirected-reference"]
