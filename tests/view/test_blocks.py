"""Bullets, tasks and continuation prose, in Word files and in text."""

import pytest

import ooxml_numbering as on
from tests.support.word import NORMAL, abstract, docx, num, paragraph, table
from tests.view.helpers import PROSE, blocks_of, laid_out, shape

BULLETS = abstract() + abstract(2, [("bullet", "•"), ("bullet", "•")]) + num() + num(2, 2)


@pytest.fixture
def outline_of_file(tmp_path):
    def outline(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return on.outline(tmp_path / name)

    return outline


def test_automatic_bullets_nest_by_level_under_their_clause():
    bullets = [paragraph("plates", level=level, num=2) for level in (0, 1, 0)]
    blocks = blocks_of(paragraph("Bring:", level=0), *bullets, paragraph("Leave.", level=0), numbering=BULLETS)
    assert shape(blocks) == [("clause", None), ("item", 0), ("item", 1), ("item", 0), ("clause", None)]
    assert (blocks[1].label, blocks[1].origin) == ("•", "automatic")


def test_a_lettered_list_may_lie_under_a_bullet():
    items = [laid_out(f"({letter})\ta spade", left=1440, hanging=720) for letter in "ab"]
    blocks = blocks_of(laid_out("•\tTools:", left=720, hanging=720), *items)
    assert shape(blocks) == [("item", None), ("clause", 0), ("clause", 0)]


def test_a_lone_dash_in_prose_is_not_a_bullet():
    assert shape(blocks_of(paragraph(PROSE), paragraph("– and so it was agreed.")))[1] == ("text", None)


def test_words_check_box_control_is_a_task():
    box = '<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="1"/></w14:checkbox></w:sdtPr><w:sdtContent>'
    (block,) = blocks_of(paragraph(f"{box}<w:r><w:t>☒</w:t></w:r></w:sdtContent></w:sdt><w:r><w:t>Lock up</w:t></w:r>"))
    assert (block.kind, block.checked, block.text) == ("task", True, "Lock up")


def test_one_empty_paragraph_is_spacing_and_several_are_a_gap():
    item, more = laid_out("1.\tSweep the hall.", left=720, hanging=720), laid_out("Use a broom.", left=720)
    assert shape(blocks_of(item, paragraph(), more))[1] == ("continuation", 0)
    assert shape(blocks_of(item, *[paragraph()] * 4, more))[1] == ("text", None)


def test_the_body_margin_need_not_be_zero():
    blocks = blocks_of(
        laid_out(PROSE, left=720), laid_out("1.\tSweep.", left=720, hanging=720), laid_out(PROSE, left=720)
    )
    assert shape(blocks)[2] == ("text", None)


def test_with_no_indents_style_and_wording_decide():
    style = '<w:style w:type="paragraph" w:styleId="More"><w:name w:val="Body Text Continued"/></w:style>'
    blocks = blocks_of(
        *map(paragraph, ["1. If the Hirer:", "(a) loses an oar; or", "(b) is late,", "then the deposit is kept."]),
        paragraph("2. The boat must be clean."),
        paragraph("Mud counts as dirt.", style="More"),
        paragraph(PROSE),
        styles=NORMAL + style,
    )
    assert shape(blocks)[3:] == [("continuation", 0), ("clause", None), ("continuation", 4), ("text", None)]


def test_a_number_in_its_own_cell_takes_the_text_beside_it():
    rows = ([paragraph(level=0), paragraph(text)] for text in ("Sweep the hall.", "Lock the door."))
    assert on.outline(docx(table(*rows))).clause_map() == [("1.", "Sweep the hall."), ("2.", "Lock the door.")]


def test_hard_wrapped_lines_continue_their_clause_and_share_its_inline_list(outline_of_file):
    outline = outline_of_file(
        "lease.txt", "1. The Tenant shall keep the whole of the building (a) clean and", "free of damp and (b) locked.",
        "", PROSE,
    )  # fmt: skip
    assert shape(outline.blocks) == [("clause", None), ("continuation", 0), ("text", None)]
    assert [item.citation for block in outline.blocks for item in block.inline] == ["1(a)", "1(b)"]
    assert "clean and\n   free of damp" in outline.to_markdown()


def test_in_text_the_prose_under_a_heading_is_its_body(outline_of_file):
    outline = outline_of_file("lease.txt", "1. Rent", "", "It is due monthly.", "", "2. Term", "", "It is a year.")
    assert shape(outline.blocks) == [("clause", None), ("continuation", 0), ("clause", None), ("continuation", 4)]


def test_markdown_sources_have_tasks_nested_bullets_and_quotations(outline_of_file):
    blocks = outline_of_file(
        "notes.md", "- [x] Sweep", "  - the hall", "  - the porch", "", PROSE, "", "> Be tidy."
    ).blocks
    assert shape(blocks) == [("task", None), ("item", 0), ("item", 0), ("text", None), ("quotation", None)]
    assert (blocks[0].checked, blocks[0].text) == (True, "Sweep")


def test_the_bracket_that_makes_a_clause_optional_is_kept():
    blocks = blocks_of(*map(paragraph, ["1. Sweep.", "[2. Dust.]", "[3.] Lock up."]))
    assert [(block.label, block.text) for block in blocks[1:]] == [("2.", "[Dust.]"), ("3.", "Lock up.")]
