"""A fragment's fields show after composing what they showed before."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import W, composed, headings, one_clause, saved, texts, tree, values
from tests.support.word import abstract, bookmark, docx, field, num, paragraph, run


def instructions(data):
    return [each.text.strip() for each in tree(data).iter(W + "instrText")]


def shown(composer):
    return on.labels(saved(composer))[-1].text


@pytest.mark.parametrize("code", ["DOCVARIABLE Party", "TITLE", "DOCPROPERTY Company"])
def test_a_value_of_the_fragments_own_becomes_text(code):
    variables = '<w:docVars><w:docVar w:name="party" w:val="Acme"/></w:docVars>'
    data = saved(composed(one_clause(), docx(paragraph(field(code, "Acme")), settings=variables)))
    assert (texts(data)[-1], instructions(data)) == ("Acme", [])


@pytest.mark.parametrize("code", ["DOCVARIABLE Party", "DOCPROPERTY Party"])
def test_one_that_it_does_not_define_is_left_for_the_master(code):
    assert instructions(saved(composed(one_clause(), docx(paragraph(field(code, "?")))))) == [code]


NAMED = abstract().replace("<w:lvl ", '<w:name w:val="Terms"/><w:lvl ', 1) + num()
DUTY = paragraph(run("Either ") + field("LISTNUM Terms \\l 3") + run(" or ") + field("LISTNUM Terms \\l 3"), level=1)
TERMS = docx(paragraph("Prices", level=0), DUTY, DUTY, numbering=NAMED)


@pytest.mark.parametrize("master", [TERMS, one_clause()], ids=["named", "unnamed"])
@pytest.mark.parametrize("numbering", ["continue", "restart", "adopt"])
def test_a_listnum_field_starts_again_under_each_clause(master, numbering):
    assert shown(composed(master, TERMS, numbering=numbering)) == "Either (a) or (b)"


def test_a_preserved_heading_still_opens_a_chapter():
    caption = run("Figure ") + field("STYLEREF 1 \\s", "1") + run("-") + field("SEQ Figure \\s 1", "1")
    blocks = paragraph("Site", style="Heading1"), paragraph(caption)
    composer = Composer(docx(*blocks, **headings(look="<w:b/>")), preserve_styles=True)
    composer.append(docx(*blocks, **headings(look='<w:sz w:val="40"/>')))
    assert texts(saved(composer))[-1] == "Figure 2-1"
    font = composer.doc.paragraphs[2].runs[0].font
    assert (font.size.pt, font.bold) == (20, False)


@pytest.mark.parametrize(
    ("levels", "switch", "expected"),
    [
        (["Schedule %1", "%2.", "%2.%3"], "w", "See clause 2.1"),
        (["Article %1", "Section %1.%2", "(%3)"], "w", "See clause 2.1"),
        (["%1.", "(%2)", "(%3)"], "n", "See clause 2(1)"),
    ],
)
def test_an_adopted_field_shows_the_whole_number_and_no_more(levels, switch, expected):
    items = (paragraph(f"Charges {level} are fixed.", level=level) for level in range(3))
    master = docx(*items, numbering=abstract(levels=[("decimal", text) for text in levels]) + num())
    citing = run("See clause ") + field(f"REF _Ref1 \\{switch} \\h", "1.1")
    blocks = paragraph("Fees", level=0), paragraph(bookmark("_Ref1", run("They are due.")), level=1)
    assert shown(composed(master, docx(*blocks, paragraph(citing, level=0)), numbering="adopt")) == expected


@pytest.mark.parametrize("code", ['TC "Fees" \\l 1', 'XE "Fees"'])
def test_an_entry_beside_a_typed_number_is_kept(code):
    second = paragraph(run("2.") + field(code) + run("\tFees are due."))
    data = saved(composed(one_clause(), docx(paragraph("1.\tWork is done."), second), numbering="adopt"))
    assert (texts(data)[-1], instructions(data), values(tree(data), "numId")[-1]) == ("Fees are due.", [code], "1")
