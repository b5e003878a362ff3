"""Automatic numbers become text."""

import ooxml_numbering as on
from ooxml_numbering.read.load import load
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


def test_the_number_of_an_inserted_paragraph_goes_when_that_is_rejected():
    mark = f"<w:rPr><w:ins {TRACKED}/></w:rPr>"
    inserted = paragraph(f"<w:ins {TRACKED}>{run('New')}</w:ins>", level=0, properties=mark)
    copy, conversion = converted(typed(paragraph("One", level=0), inserted, paragraph("End")), "text")
    assert reading(copy, "rejected") == ["1.One", "End"]
    assert "tracked changes accepted" in conversion.notes[0]
