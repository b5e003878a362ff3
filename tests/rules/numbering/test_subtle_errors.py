"""Errors that a level-by-level checker misses."""

import pytest

import ooxml_numbering as on
from tests.support.findings import findings, found, typed
from tests.support.word import NORMAL, TRACKED, abstract, docx, num, paragraph, run

TEXT = "The parties shall act in good faith."


def items(labels):
    return "\n".join(f"{label} {TEXT}" for label in labels.split()) + "\n"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (items("6. 6.1 6.2 6.3 6.3. 6.4"), ("duplicate", "6.3")),
        (items("2. 2.1 2.2 2.3.1 2.3.2 2.4"), ("skip", "2.3")),
        (items("6. 6.1 6.1.1.1 6.1.1.2 6.2"), ("skip", "6.1.1")),
        (items("1. 1.1 2.1 2.2 3. 3.1"), ("skip", "2")),
        (items("9. 9.1 10. 10.1 9.4 10.3"), ("reset", "9.4")),
        (items("9. 9.1 10. 10.1 11.1 10.3 11."), ("order", "11.1")),
        (items("1. 1.1 (a) (b) 1.2 (c) (d)"), ("skip", "1.2(a)")),
        (items("1. 2.") + "SCHEDULE 1\n" + items("1. 2.") + "SCHEDULE 2\n" + items("3. 4."), ("skip", "1")),
        (items("1. 2. 5. 3. 4. 6."), ("order", "5")),
        (items("1. 1.2 1.3"), ("skip", "1.1")),
        (items("1. 2. 3.") + "SCHEDULE 1\n" + items("2. 3."), ("skip", "1")),
        (items("1. (b) (c)"), ("skip", "1(a)")),
        ("".join(f"Schedule {number}\n{TEXT}\n" for number in (1, 2, 4)), ("skip", "Schedule 3")),
        (items("5. 5.1 6. 6.1 6. 7.1 7.2 8."), ("duplicate", "6")),
        (items("1. 1.1 2. 3.1 3.2 3. 4.1 4. 5.1"), ("order", "3.1")),
        (items("1. a. b. c. a. 2."), ("reset", "1(a)")),
    ],
)
def test_one_cause_gives_one_finding(lines, expected):
    assert found(typed(lines)) == [expected]


def test_numbers_that_run_on_through_every_schedule_are_a_house_style():
    schedules = "".join(f"SCHEDULE {number}\n" + items(f"{2 * number + 1}. {2 * number + 2}.") for number in (1, 2, 3))
    assert found(typed(items("1. 2.") + schedules)) == []


def test_a_restart_after_a_caption_is_a_reset_where_the_run_has_passed_such_captions():
    sections = "".join(f"Caption\n{items(labels)}" for labels in ("1. 2.", "3. 4.", "5. 6.", "1. 2."))
    assert found(typed(sections)) == [("reset", "1")]


def test_text_tracked_as_deleted_under_a_live_mark_is_a_phantom():
    struck = paragraph(f"<w:del {TRACKED}><w:r><w:delText>Old</w:delText></w:r></w:del>", level=0)
    (finding,) = findings(paragraph(TEXT, level=0), struck, paragraph(TEXT, level=0))
    assert (finding.type, finding.severity) == ("phantom", "error")
    assert "tracked as deleted" in finding.cause


@pytest.mark.parametrize(
    ("content", "severity"),
    [
        ("; and", "warning"),
        (".", "warning"),
        ("None", "info"),
        (" \xa0", "error"),
        ('<w:r><w:br w:type="page"/></w:r>', "error"),
        (run("Secret", "<w:vanish/>"), "error"),
    ],
)
def test_a_nearly_empty_clause_is_a_phantom(content, severity):
    (finding,) = findings(paragraph(TEXT, level=0), paragraph(content, level=0), paragraph(TEXT, level=0))
    assert (finding.type, finding.severity) == ("phantom", severity)


def test_a_lead_in_without_items_is_noted_when_asked_for():
    assert found(typed("1. The Grower shall deliver:\n" + items("2."))) == [("empty-list", "1", "info")]


def test_a_typed_number_amid_an_automatic_list_is_a_duplicate_of_the_next():
    (finding,) = findings(paragraph(TEXT, level=0) * 2, typed(items("3.")), paragraph(TEXT, level=0) * 2)
    assert (finding.type, finding.location, finding.paragraph_index) == ("duplicate", "3", 3)
    assert "typed as text" in finding.cause


def test_a_typed_number_after_an_automatic_one_is_a_duplicate():
    (finding,) = findings(paragraph("Fees", level=0), paragraph(TEXT, level=1), paragraph("1.2 Tax is extra.", level=1))
    assert (finding.type, finding.location, finding.span) == ("duplicate", "1.2", (0, 3))


def test_siblings_that_all_keep_their_old_letters_are_one_finding():
    limbs = [paragraph(f"({letter}) {TEXT}", level=1) for letter in "abc"]
    (finding,) = findings(paragraph("Fees", level=0), *limbs)
    assert (finding.paragraph_index, [other.paragraph_index for other in finding.related]) == (1, [2, 3])


def test_the_divisions_of_an_annex_are_no_second_labels():
    assert found(typed(f"Annex I(A) Parties\n{TEXT}\nAnnex I(B) Transfer\n{TEXT}\nAnnex II\n{TEXT}")) == []


def test_a_number_typed_after_a_line_break_is_a_duplicate():
    joined = paragraph(run(TEXT) + "<w:r><w:br/></w:r>" + run(f"2.\t{TEXT}"), level=0)
    assert found(joined, paragraph(TEXT, level=0)) == [("duplicate", "2")]


def test_a_limb_whose_number_is_switched_off_has_lost_it():
    style = '<w:style w:type="paragraph" w:styleId="Limb"><w:name w:val="Limb"/><w:pPr><w:numPr><w:ilvl w:val="2"/><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'  # noqa: E501

    def check(middle):
        off = paragraph(middle, style="Limb", level=0, num=0)
        limbs = paragraph("sow the field;", style="Limb"), off, paragraph("reap it.", style="Limb")
        return findings(paragraph("The Grower shall:", level=0), *limbs, styles=NORMAL + style)

    (finding,) = check("weed it; and")
    assert (finding.type, finding.location, finding.paragraph_index) == ("lost-number", "1(a)", 2)
    assert check("Sowing is done by hand.") == []


def test_a_limb_shown_as_a_top_level_number_has_changed_level():
    limbs = paragraph("sow the field; and", level=2), paragraph("reap it.", level=0)
    assert found(paragraph("The Grower shall:", level=0), *limbs) == [("lost-number", "1(a)", "warning")]


def test_a_list_hard_started_at_the_next_number_is_sound():
    numbering = abstract() + abstract(2) + num() + num(2, 2, start_at={0: 3})
    assert found(paragraph(TEXT, level=0) * 2, paragraph(TEXT, level=0, num=2) * 2, numbering=numbering) == []


@pytest.mark.parametrize(("separator", "brackets"), [(" ", "()"), ("\t", "()"), ("\xa0", "()"), ("   ", "（）")])
def test_ordinary_variations_give_the_same_finding(separator, brackets):
    labels = ["1.", *(f"{brackets[0]}{letter}{brackets[1]}" for letter in "abd")]
    split_over_runs = [paragraph("".join(map(run, label + separator)) + run(TEXT)) for label in labels]
    assert found(*split_over_runs) == [("skip", "1(c)")]


def test_settings_can_add_a_schedule_word():
    document = docx(typed(items("1. 2.") + "Bijlage 1\n" + items("1. 3.")))
    (finding,) = on.check(document, settings=on.Settings(words={"schedule": ["Bijlage"]})).findings
    assert finding.place == "Bijlage 1, 2"
