"""Paragraph order, visible text, fields, bookmarks and containers."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.document import Trait
from ooxml_numbering.read.load import load
from tests.support.reading import (
    HIDDEN,
    HIDDEN_MARK,
    abstract_of,
    in_list,
    item,
    labels_of,
    list_level,
    main_of,
    style,
    text_box,
    texts_of,
)
from tests.support.word import NORMAL, bookmark, docx, field, num, paragraph, run, table

BEGIN, SEPARATE, END = (f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end"))
EMOJI = (
    '<mc:AlternateContent><mc:Choice Requires="se"><se:symEx se:char="1F60A" '
    'xmlns:se="http://schemas.microsoft.com/office/word/2015/wordml/symex"/></mc:Choice>'
    "<mc:Fallback><w:t>😊</w:t></mc:Fallback></mc:AlternateContent>"
)


def code(text):
    return f'<w:r><w:instrText xml:space="preserve">{text}</w:instrText></w:r>'


def extent(mark):
    return mark.paragraph_index, mark.start, mark.end_index, mark.end


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<w:tab/><w:ptab/>", "\t\t"),
        ('<w:br/><w:cr/><w:br w:type="page"/>', "\n\n\n"),
        ("<w:t>co</w:t><w:noBreakHyphen/><w:t>op</w:t><w:softHyphen/>", "co\u2011op"),
        ('<w:sym w:font="Wingdings" w:char="F0FC"/>', "✓"),
        ('<w:sym w:char="D800"/><w:sym w:char="zz"/>', "\ufffd\ufffd"),
        (EMOJI, "😊"),
        (f"<w:ruby><w:rt>{run('やく')}</w:rt><w:rubyBase>{run('約')}</w:rubyBase></w:ruby>", "約"),
    ],
)
def test_the_children_of_a_run_give_their_characters(content, expected):
    tab_stop = '<w:tabs><w:tab w:val="left" w:pos="720"/></w:tabs>'
    assert texts_of(docx(paragraph(f"<w:r>{content}</w:r>", properties=tab_stop))) == [expected]


def test_text_inside_links_controls_and_smart_tags_is_read():
    content = (
        f'<w:hyperlink r:id="web">{run("a")}</w:hyperlink><w:sdt><w:sdtContent>{run("b")}</w:sdtContent></w:sdt>'
        f'<w:smartTag>{run("c")}</w:smartTag><w:fldSimple w:instr="DATE">{run("d")}</w:fldSimple>'
    )
    assert texts_of(docx(paragraph(content))) == ["abcd"]


@pytest.mark.parametrize(
    "content",
    [
        "<w:r><w:drawing/></w:r>",
        "<m:oMath/>",
        '<w:r><w:footnoteReference w:id="2"/></w:r>',
        field("MACROBUTTON NoMacro Click here"),
    ],
)
def test_a_paragraph_without_text_can_still_hold_something(content):
    holder, empty = main_of(docx(paragraph(content), paragraph())).paragraphs
    assert (holder.text, holder.traits & ~Trait.EQUATION, empty.traits) == ("", Trait.OBJECT, 0)


def test_a_check_box_shows_its_state():
    def box(state):
        data = f'<w:ffData><w:checkBox><w:default w:val="0"/>{state}</w:checkBox></w:ffData>'
        return paragraph(BEGIN.replace("/>", f">{data}</w:fldChar>") + code("FORMCHECKBOX") + END)

    assert texts_of(docx(box(""), box("<w:checked/>"))) == ["☐", "☒"]


def test_a_field_shows_its_result_and_takes_nested_results_into_its_instruction():
    content = BEGIN + code("IF ") + field("REF a", "2") + code(" = 2") + SEPARATE + field("REF b", "3.1") + END
    part = main_of(docx(paragraph(run("See ") + content + run("."))))
    outer, in_instruction, in_result = part.fields
    assert part.paragraphs[0].text == "See 3.1."
    assert (outer.kind, outer.instruction, extent(outer)) == ("IF", "IF 2 = 2", (0, 4, 0, 7))
    assert (in_instruction.parent, in_instruction.shown) == (outer, False)
    assert (in_result.parent, in_result.shown, extent(in_result)) == (outer, True, (0, 4, 0, 7))


def test_a_contents_field_marks_the_paragraphs_that_it_spans():
    entries = paragraph(BEGIN + code("TOC \\o") + SEPARATE + run("First")) + paragraph("Second")
    part = main_of(docx(paragraph("Contents"), entries, paragraph(END + run("Body"))))
    assert extent(part.fields[0]) == (1, 0, 3, 0)
    assert [each.text for each in part.paragraphs if each.traits & Trait.CONTENTS] == ["First", "Second"]


def test_a_field_that_is_never_closed_does_not_swallow_later_paragraphs():
    part = main_of(
        docx(paragraph(run("a") + BEGIN + code("REF x")), paragraph("b"), paragraph(END + SEPARATE + run("c")))
    )
    assert ([each.text for each in part.paragraphs], part.fields[0].end_index) == (["a", "b", "c"], -1)


def test_a_link_spans_exactly_its_visible_text():
    entry = run("1\tRent\t") + run("unseen", HIDDEN) + field("PAGEREF _Toc1", "4")
    link = f'<w:hyperlink w:anchor="_Toc1">{entry}</w:hyperlink>'
    found, page = main_of(docx(paragraph(link + run(" after")))).fields
    assert (found.kind, found.instruction, extent(found), extent(page)) == ("LINK", "_Toc1", (0, 0, 0, 8), (0, 7, 0, 8))


def test_bookmarks_keep_their_places_within_and_between_paragraphs():
    source = docx(
        paragraph(run("a ") + bookmark("inner", run("bc"))), bookmark("outer", paragraph("d") + paragraph("ef"), 2)
    )
    assert [(each.name, extent(each)) for each in main_of(source).bookmarks] == [
        ("inner", (0, 2, 0, 4)),
        ("outer", (1, 0, 2, 2)),
    ]


def test_text_is_hidden_by_its_run_its_character_style_or_its_paragraph_style():
    styles = NORMAL + style("Note", run_properties=HIDDEN) + style("Aside", run_properties=HIDDEN, kind="character")
    source = docx(
        paragraph(run("a") + run("x", HIDDEN) + run("x", '<w:rStyle w:val="Aside"/>') + run("b")),
        paragraph(run("x") + run("c", '<w:vanish w:val="0"/>'), style="Note"),
        styles=styles,
    )
    assert [(each.text, each.traits) for each in main_of(source).paragraphs] == [
        ("ab", Trait.HIDDEN_TEXT),
        ("c", Trait.HIDDEN_TEXT | Trait.RUN_IN),
    ]


def test_a_line_runs_on_past_a_hidden_paragraph_but_not_into_a_table():
    run_in, hidden = paragraph("Heading", properties=HIDDEN_MARK), paragraph(properties=HIDDEN_MARK)
    assert [each.display for each in on.labels(docx(run_in, hidden, item(), run_in, table([item()])))] == [None, "2."]


def test_a_text_box_is_read_once_and_both_branches_take_indices():
    part = main_of(docx(item(content=run("a") + text_box(item(), item()) + run("b")), item()))
    assert [(each.index, each.label.text, each.text) for each in part.paragraphs] == [
        (0, "1.", "ab"),
        (1, "1.", "Text"),
        (2, "2.", "Text"),
        (5, "2.", "Text"),
    ]
    assert (part.paragraph(1).container.kind, part.paragraph(1).container.anchor, part.paragraph(3)) == (
        "textbox",
        0,
        None,
    )


def test_a_cell_knows_its_table_row_and_column():
    nested = table([paragraph("c")]) + paragraph("d")
    source = docx(table([paragraph("a") + paragraph("b"), nested], [paragraph("e")]), paragraph("f"))
    a, b, c, d, e, f = (each.container for each in main_of(source).paragraphs)
    assert [(cell.table, cell.row, cell.column) for cell in (a, c, d, e)] == [
        (0, 0, 0),
        (1, 0, 0),
        (0, 0, 1),
        (0, 1, 0),
    ]
    assert (b, c.outer, c.story, f.kind) == (a, d, f, "body")


def test_a_merged_cell_takes_no_number_though_its_properties_have_a_tracked_change():
    merged = "<w:tcPr><w:vMerge/><w:tcPrChange><w:tcPr><w:vMerge/></w:tcPr></w:tcPrChange></w:tcPr>"
    assert labels_of(docx(table([item()], [merged + item(content="")], [item()]))) == "1. 2."


def test_notes_are_read_without_their_separators():
    notes = (
        f'<w:footnote w:type="separator" w:id="0">{paragraph()}</w:footnote><w:footnote w:id="2">{item()}</w:footnote>'
    )
    body = item(content=run("Rent") + '<w:r><w:footnoteReference w:id="2"/></w:r>')
    main, footnotes = load(docx(body, footnotes=notes)).parts
    assert [(mark.part, mark.note_id, mark.paragraph_index, mark.start) for mark in main.note_marks] == [
        ("footnotes", "2", 0, 4)
    ]
    assert [(each.part, each.index, each.container.note_id, each.label.text) for each in footnotes.paragraphs] == [
        ("footnotes", 1, "2", "1.")
    ]


def test_direct_indents_beat_the_list_level_which_beats_a_base_style():
    styles = NORMAL + style("Base", '<w:ind w:left="100" w:right="1in"/>') + style("Clause", in_list(), based_on="Base")
    source = docx(paragraph("a", style="Base"), paragraph("b", style="Clause"), item(left=50), styles=styles)
    formats = [each.format for each in main_of(source).paragraphs]
    assert [(each.left, each.right, each.first_line) for each in formats] == [
        (100, 1440, 0),
        (720, 1440, -720),
        (50, 0, -720),
    ]


def test_the_direction_of_a_paragraph_and_of_its_runs_is_kept():
    part = main_of(docx(paragraph(run("a ") + run("של", "<w:rtl/>") + run("ום", "<w:rtl/>"), properties="<w:bidi/>")))
    assert (part.paragraphs[0].format.right_to_left, part.right_to_left_spans) == (True, {0: [(2, 6)]})


def test_a_null_level_text_is_an_empty_label():
    numbering = abstract_of(list_level(0)).replace("<w:lvlText ", '<w:lvlText w:null="1" ') + num()
    assert [(each.label, each.values) for each in on.labels(docx(item(), numbering=numbering))] == [("", (1,))]


@pytest.mark.parametrize("block", ['<w:altChunk r:id="other"/>', paragraph('<w:subDoc r:id="other"/>')])
def test_an_embedded_file_is_noted_as_unread(block):
    (note,) = on.check(docx(item(), block)).notes
    assert "not read" in note


def test_a_line_feed_in_the_xml_is_no_break():
    assert texts_of(docx(paragraph(run("\n  ")), paragraph(run("a\nb") + run("\n") + run("c")))) == ["", "a b c"]


def test_a_run_without_text_is_told_from_no_run():
    assert [each.traits for each in main_of(docx(paragraph(run("")), paragraph())).paragraphs] == [Trait.EMPTY_RUN, 0]
