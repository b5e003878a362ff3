"""The numbers of footnotes and endnotes (ECMA-376 Part 1, 17.11), and the NOTEREF fields that repeat them."""

import io

import pytest

import ooxml_numbering as on
from tests.support.reading import main_of, tracked_mark
from tests.support.word import TRACKED, bookmark, docx, field, paragraph, run

NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
ENDNOTE = NOTE.replace("foot", "end")
NOTED = paragraph(run("Rent") + NOTE)


def options(kind="footnote", **values):
    return (
        f"<w:{kind}Pr>" + "".join(f'<w:{name} w:val="{value}"/>' for name, value in values.items()) + f"</w:{kind}Pr>"
    )


def section(content="", mark=""):
    return paragraph(properties=f"{mark}<w:sectPr>{content}</w:sectPr>")


def numbers(*blocks, **others):
    return " ".join(mark.label + "?" * mark.uncertain for mark in main_of(docx(*blocks, **others)).note_marks)


def test_footnotes_and_endnotes_count_apart():
    assert numbers(paragraph(NOTE + ENDNOTE), section(), paragraph(NOTE + ENDNOTE)) == "1 i 2 ii"


def test_a_section_overrides_the_settings():
    blocks = NOTED, section(options(numFmt="chicago")), NOTED
    assert numbers(*blocks, settings=options(numFmt="upperLetter")) == "* B"


def test_a_section_can_start_again():
    restart = options(numStart=4, numRestart="eachSect")
    assert numbers(NOTED * 2, section(), NOTED * 2, section(restart)) == "1 2 4 5"


def test_a_deleted_section_break_restarts_nothing():
    restart = options(numRestart="eachSect")
    assert numbers(NOTED, section(restart, tracked_mark("del")), NOTED, section(restart)) == "1 2"


def test_numbers_that_start_again_on_each_page_are_uncertain():
    turned = paragraph("<w:r><w:lastRenderedPageBreak/></w:r>" + NOTE)
    assert numbers(NOTED * 2, turned, section(options(numRestart="eachPage"))) == "1? 2? 1?"


def test_neither_a_custom_mark_nor_a_deleted_one_uses_a_number():
    custom = '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="3"/><w:t>†</w:t></w:r>'
    assert numbers(NOTED, paragraph(custom + f"<w:del {TRACKED}>{NOTE}</w:del>"), NOTED) == "1 † 2"


@pytest.mark.parametrize(
    ("switch", "stored", "expected"),
    [("", "2", []), (r"\f \h", "1", ["2"]), (r"\p", "2 above", []), (r"\p", "3 above", ["2 above"])],
)
def test_a_note_reference_shows_the_mark_in_its_bookmark(switch, stored, expected):
    marked = paragraph(run("Rent") + NOTE + bookmark("_Ref1", NOTE) + NOTE)
    source, copy = docx(marked, paragraph(run("See note ") + field(f"NOTEREF _Ref1 {switch}", stored))), io.BytesIO()
    assert [each.expected for each in on.check(source).findings] == expected
    on.fix(source, copy)
    assert on.check(copy).findings == []
