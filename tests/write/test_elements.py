from lxml import etree

from ooxml_numbering.write.elements import ensure, fresh_ids, insert, make, name_of
from ooxml_numbering.write.paragraphs import set_numbering, set_property
from tests.support.word import NAMESPACES


def parsed(content):
    return etree.fromstring(f'<w:p xmlns:w="{NAMESPACES["w"]}">{content}</w:p>')


def test_properties_go_in_the_order_of_the_schema_and_replace_their_namesakes():
    paragraph = parsed('<w:pPr><w:pStyle w:val="A"/><w:ind w:left="1"/><w:rPr/></w:pPr><w:r/>')
    set_property(paragraph, "jc", val="both")
    set_property(paragraph, "ind", left=720)
    set_numbering(paragraph, 3, 1)
    assert list(map(name_of, paragraph[0])) == ["pStyle", "numPr", "ind", "jc", "rPr"]
    assert paragraph[0][2].values() == ["720"]


def test_missing_properties_are_made_before_the_content():
    paragraph = parsed("<w:r/>")
    mark = ensure(ensure(paragraph, "pPr"), "rPr")
    for name in ("b", "del", "ins"):
        insert(mark, make(mark, name))
    assert [name_of(each) for each in paragraph.iterdescendants()] == ["pPr", "rPr", "ins", "del", "b", "r"]


def test_fresh_ids_pass_over_bookmarks_and_revisions():
    ids = fresh_ids([parsed('<w:bookmarkStart w:id="1"/><w:ins w:id="3"/>')])
    assert [next(ids), next(ids)] == [2, 4]
