"""Automatic numbers become text."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.compose.documents import headings
from tests.conversion.documents import converted, labels, left, reading, typed
from tests.conversion.test_labels import BODY
from tests.support.copies import find, tree, value
from tests.support.word import NORMAL, TRACKED, abstract, bookmark, field, num, paragraph, run


def texts(data):
    return [each.text for each in load(data).main.paragraphs]


def test_there_and_back():
    lines = [*BODY, "2.2\tSee clause 1.1(a)."]
    automatic, _ = converted(typed(*lines))
    copy, conversion = converted(automatic, "text", audited=True)
    assert (texts(copy), conversion.labels, conversion.references) == (lines, 10, 1)
    assert not (labels(copy) or find(tree(copy), "fldChar") or find(tree(copy, "styles"), "numPr"))


def test_the_indent_and_the_look_stay():
    bold = abstract().replace("</w:pPr></w:lvl>", "</w:pPr><w:rPr><w:b/></w:rPr></w:lvl>")
    data = typed(
        paragraph("One", level=1, properties='<w:rPr><w:i/><w:u w:val="single"/></w:rPr>'), numbering=bold + num()
    )
    copy, _ = converted(data, "text", audited=True)
    layout = load(copy).main.paragraphs[0].format
    assert (layout.left, layout.first_line) == (1440, -720)
    assert [item.tag.rpartition("}")[2] for item in find(tree(copy), "r")[0][0]] == ["b", "i"]


def test_a_label_aligned_to_the_right_gets_a_tab_stop_and_back():
    right = abstract().replace("<w:pPr>", '<w:lvlJc w:val="right"/><w:pPr>')
    copy, _ = converted(typed(paragraph("One", level=0), paragraph("Two", level=0), numbering=right + num()), "text")
    assert texts(copy) == ["\t1.\tOne", "\t2.\tTwo"]
    again, _ = converted(copy)
    assert value(find(tree(again, "numbering"), "abstractNum")[-1].find(".//{*}lvlJc"), "val") == "right"


def test_bullets_stay_even_where_their_style_loses_its_list():
    listed = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    style = f'<w:style w:type="paragraph" w:styleId="C"><w:name w:val="C"/>{listed}</w:style>'
    bullet = paragraph("Point", style="C", properties='<w:numPr><w:ilvl w:val="1"/></w:numPr>')
    numbering = abstract(levels=(("decimal", "%1."), ("bullet", "•"))) + num()
    copy, _ = converted(typed(paragraph("One", style="C"), bullet, numbering=numbering, styles=NORMAL + style), "text")
    assert (texts(copy), labels(copy)) == (["1.\tOne", "Point"], ["•"])


def test_number_fields_are_frozen_and_others_kept():
    simple = f'<w:fldSimple w:instr="SEQ Table">{run("1")}</w:fldSimple>'
    content = run("Table ") + simple + run(" has ") + field("LISTNUM") + run(" on page ") + field("PAGEREF top", "1")
    data = typed(paragraph(bookmark("top", content)), header=paragraph(field('STYLEREF "Heading 1" \\n', "1")))
    copy, conversion = converted(data, "text")
    assert [each.kind for each in load(copy).main.fields] == ["PAGEREF"]
    assert (texts(copy), left(conversion)) == (["Table 1 has 1) on page 1"], [("reference", "1")])


def test_the_findings_are_the_same():
    lines = [paragraph("Price", level=0), paragraph("See clause 7.", level=0), paragraph("Law", level=0, num=2)]
    data = typed(*lines, numbering=abstract() + num() + num(2, start_at={0: 4}))
    before, after = (
        [(f.type, f.paragraph_index) for f in on.check(d).findings] for d in (data, converted(data, "text")[0])
    )
    assert before == after == [("dangling-reference", 1), ("skip", 2)]


@pytest.mark.parametrize("kind", ["ins", "moveTo"])
def test_the_number_of_an_inserted_paragraph_goes_when_that_is_rejected(kind):
    mark = f"<w:rPr><w:{kind} {TRACKED}/></w:rPr>"
    inserted = paragraph(f"<w:{kind} {TRACKED}>{run('New')}</w:{kind}>", level=0, properties=mark)
    copy, conversion = converted(typed(paragraph("One", level=0), inserted, paragraph("End")), "text")
    assert reading(copy, "rejected") == ["1.One", "End"]
    assert "will not follow a rejection" in conversion.notes[-1]


LOCKED = '<w:sdt><w:sdtPr><w:lock w:val="sdtContentLocked"/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>'


@pytest.mark.parametrize(
    ("reference", "types", "kept"),
    [
        (LOCKED.format(field("REF _Ref1 \\r", "1")), [], ["1."]),
        (field("REF _Ref1 \\r", "2"), ["stale-reference"], ["1."]),
        (field("REF _Ref9 \\r", "1"), ["broken-reference"], []),
    ],
    ids=["locked", "stale", "broken"],
)
def test_a_field_that_cannot_be_frozen_stays_with_the_levels_that_it_needs(reference, types, kept):
    data = typed(paragraph(bookmark("_Ref1", run("Rent")), level=0), paragraph(run("See clause ") + reference, level=1))
    copy, conversion = converted(data, "text")
    assert ([each.type for each in on.check(copy).findings], labels(copy)) == (types, kept)
    assert [each.kind for each in conversion.left].count("reference") == 1


@pytest.mark.parametrize(
    ("properties", "header"),
    [('<w:sectPr><w:pgNumType w:chapStyle="1"/></w:sectPr>', ""), ("", field('STYLEREF "Heading 1" \\n', "1"))],
)
def test_a_chapter_number_that_each_page_repeats_stays_automatic(properties, header):
    blocks = paragraph("Site", style="Heading1"), paragraph("Soil", style="Heading2", properties=properties)
    copy, _ = converted(typed(*blocks, header=paragraph(header), **headings()), "text")
    assert (labels(copy), texts(copy)) == (["1."], ["Site", "1.1\tSoil"])


def test_captions_that_a_table_of_figures_collects_stay_fields():
    captions = (paragraph(run(f"{name} ") + field(f"SEQ {name}", "1")) for name in ("Figure", "Table"))
    _, conversion = converted(typed(paragraph(field('TOC \\c "Figure"', "Figure 1")), *captions), "text")
    assert (conversion.captions, left(conversion)) == (1, [("caption", "1")])
