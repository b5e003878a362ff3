"""An earlier draft, or the tracked changes, prove that a typed reference was left behind."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.document import Document
from tests.drafts.drafting import AUDIT, SUPPLY, draft, outdated, paragraphs, tracked, with_audit
from tests.support.findings import typed
from tests.support.word import TRACKED, docx, paragraph, run


def after_insertion(old_words, new_words=None):
    return outdated(draft(f"{with_audit(SUPPLY)}  {new_words or old_words}"), draft(f"{SUPPLY}  {old_words}"))


def test_an_unchanged_reference_to_a_renumbered_clause_is_an_error_that_names_both_clauses():
    words = "  Clause 2.1 survives."
    [finding] = on.check(draft(with_audit(SUPPLY) + words), against=draft(SUPPLY + words)).findings
    assert (finding.type, finding.severity, finding.location, finding.expected) == (
        "outdated-reference",
        "error",
        "5.2",
        "3.1",
    )
    assert [related.location for related in finding.related] == ["3.1", "2.1"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Clause 1.2 survives.", None, []),
        ("Clause 2.1 survives.", "Clause 3.1 survives.", []),
        ("Nothing else survives.", "Nothing else survives but clause 2.1.", []),
        ("Clauses 2 and 3 survive.", "Clauses 3 and 4 survive.", []),
        ("Clauses 2 and 3 survive.", "Clauses 2, 3 and 4 survive.", [("2", "3"), ("3", "4")]),
        ("Clauses 1 to 3 survive.", None, [("3", "4")]),
        ("Clauses 2.1 and 3.1 survive.", "Clauses 3.1 and 3.1 survive.", [("3.1", "4.1")]),
        ("Clause 3 survives.", "In every case clause 3 stays in force.", [("3", "4")]),
        ("Section 2 of the Companies Act applies.", None, []),
        ("Clause 2 (Audit) survives.", None, []),
        ("Clause 2.2 survives.", None, [("2.2", "3.2")]),  # it dangles now, and that is not said as well
    ],
)
def test_only_what_the_author_left_is_reported(old, new, expected):
    assert after_insertion(old, new) == expected


def test_a_reference_to_a_removed_clause_has_no_new_number():
    words = "  Clause 2.1 survives."
    assert outdated(draft(SUPPLY + words), draft(with_audit(SUPPLY) + words)) == [("2.1", None)]


def test_a_clause_replaced_by_another_is_only_a_warning():
    old = f"{SUPPLY}  Clause 2.2 survives."
    new = old.replace("Interest runs on any late payment.", "Overdue sums grow by four per cent.")
    assert [finding.severity for finding in on.check(draft(new), against=draft(old)).findings] == ["warning"]


def test_an_inline_limb_follows_its_clause():
    old = SUPPLY.replace("against fire.", "against (a) fire and (b) flood.") + "  Clause 3.1(b) survives."
    assert outdated(draft(with_audit(old)), draft(old)) == [("3.1(b)", "4.1(b)")]


def test_a_reference_in_a_footnote_is_followed():
    mark = paragraph(run("See the note.") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    notes = f'<w:footnote w:id="2">{paragraph("As clause 3.1 requires.")}</w:footnote>'
    old, new = (draft(lines, mark, footnotes=notes) for lines in (SUPPLY, with_audit(SUPPLY)))
    assert [(each.part, each.expected) for each in on.check(new, against=old).findings] == [("footnotes", "4.1")]


def scheduled(*titles, words):
    schedules = (
        f"Schedule {n}\n1. {title} are listed here.\n2. {title} may change." for n, title in enumerate(titles, 1)
    )
    return draft(f"{SUPPLY}  {words}", typed("\n".join(schedules)))


def test_a_renumbered_schedule_is_reported_once():
    words = "Paragraph 2 of Schedule 2 survives."
    old, new = scheduled("Woods", "Rates", words=words), scheduled("Woods", "Depots", "Rates", words=words)
    assert outdated(new, old) == [("2", "3")]


def test_a_clause_that_moved_into_a_schedule_is_given_with_its_schedule():
    interest, words = "Interest runs on any late payment.", "  Clause 2.2 survives."
    schedule = "Schedule 1\n1. Rates are listed here."
    new = draft(SUPPLY.replace(f"  {interest}\n", "") + words, typed(f"{schedule}\n2. {interest}"))
    assert outdated(new, draft(SUPPLY + words, typed(schedule))) == [("2.2", "Schedule 1, 2")]


def with_changes(*changes, words="Clause 2.1 survives.", at=3, end=None):
    body = paragraphs(SUPPLY)
    body[at : at if end is None else end] = changes
    return docx(*body, paragraph(words, level=1))


INSERTED = [tracked("ins", line.strip(), level=level) for level, line in enumerate(AUDIT.splitlines())]


def test_a_tracked_insertion_needs_no_flag():
    assert outdated(with_changes(*INSERTED)) == [("2.1", "3.1")]


def test_a_tracked_deletion_of_the_clause_cited():
    deleted = tracked("del", "The Buyer shall pay each invoice in thirty days.", level=1)
    assert outdated(with_changes(deleted, at=4, end=5)) == [("2.1", None)]


def test_a_tracked_move_is_no_removal():
    text = "The Buyer shall pay each invoice in thirty days."
    moved = tracked("moveFrom", text, level=1), paragraphs(SUPPLY)[5], tracked("moveTo", text, level=1)
    assert outdated(with_changes(*moved, at=4, end=6)) == [("2.1", "2.2")]


def test_a_tracked_change_of_level():
    numbering = '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>'
    was = f"<w:pPrChange {TRACKED}><w:pPr>{numbering}</w:pPr></w:pPrChange>"
    promoted = paragraph("Risk passes to the Buyer on unloading.", level=0, properties=was)
    assert outdated(with_changes(promoted, at=2, end=3)) == [("2.1", "3.1")]


def test_a_clause_typed_after_pressing_enter_leaves_the_one_before_it_alone():
    """Word then marks the end of the old paragraph as inserted, and the new words take the old mark."""
    mark = f"<w:rPr><w:ins {TRACKED}/></w:rPr>"
    old = paragraph("The Buyer shall pay each invoice in thirty days.", level=1, properties=mark)
    new = paragraph(f"<w:ins {TRACKED}>{run('Tax is extra.')}</w:ins>", level=1)
    assert outdated(with_changes(old, new, at=4, end=5, words="Clauses 2.1 and 2.2 survive.")) == [("2.2", "2.3")]


def test_typed_numbers_changed_with_tracking():
    def renumbered(old, new, text):
        number = f"<w:del {TRACKED}><w:r><w:delText>{old}</w:delText></w:r></w:del><w:ins {TRACKED}>{run(new)}</w:ins>"
        return paragraph(number + run(f". {text}"))

    first = paragraph("1. The Seller delivers, subject to clause 2.")
    new = tracked("ins", "2. The Buyer may inspect the goods.", level=None)
    assert outdated(docx(first, new, renumbered("2", "3", "Storms excuse a delay."))) == [("2", "3")]


@pytest.mark.parametrize(
    "words",
    [
        f"<w:ins {TRACKED}>{run('Clause 2.1 survives.')}</w:ins>",
        "Clause 2 (Audit) survives.",
        "The right to inspect the ledgers under clause 2.1 survives.",
    ],
)
def test_a_reference_that_is_new_or_shown_to_be_right_is_left_alone(words):
    assert outdated(with_changes(*INSERTED, words=words)) == []


@pytest.mark.parametrize(
    "source",
    [
        with_changes(paragraph(run("Price") + f"<w:ins {TRACKED}>{run('s')}</w:ins>", level=0), end=4),
        with_changes(*INSERTED, words="Clause 1.1 survives."),
    ],
)
def test_a_document_is_not_read_again_for_changes_that_can_displace_nothing(source, monkeypatch):
    monkeypatch.delattr(Document, "rejected")
    assert on.check(source, settings=on.Settings(select=["outdated-reference"])).findings == []
