"""A source's body goes into a draft that is open for editing."""

import io

import docx as python_docx
import pytest

import ooxml_numbering as on
from ooxml_numbering.compose import ComposeError
from ooxml_numbering.compose.insertion import insert_source
from ooxml_numbering.write.draft import Draft
from tests.compose.documents import FIRST, PIXEL, SECOND, clause, numbers, one_clause, texts
from tests.support.flat_opc import flat_opc
from tests.support.word import docx, paragraph, parts, run


def test_it_goes_in_at_the_place_given_and_moves_no_number():
    draft = Draft(docx(clause() * 2))
    inserted = insert_source(draft, one_clause("Term", 7), draft.main[0][4], on.Settings())
    assert numbers(draft.to_bytes()) == FIRST + FIRST + SECOND
    assert inserted.blocks == list(inserted.origin.elements.values()) == draft.main[0][4:8]


@pytest.mark.parametrize("pack", [docx, lambda body: flat_opc(parts(body)).encode()], ids=["zip", "flat"])
def test_notes_are_read_in_the_draft_and_in_its_copy(pack):
    note = f'<w:footnote w:id="1">{paragraph("A note.")}</w:footnote>'
    noted = docx(paragraph(run("Term") + '<w:r><w:footnoteReference w:id="1"/></w:r>', level=0), footnotes=note)
    draft = Draft(pack(clause()))
    insert_source(draft, noted, None, on.Settings())
    for each in draft, Draft(draft.to_bytes()):
        assert [part.paragraphs[-1].text for part in each.read_traced()[0].parts] == ["Term", "A note."]


def test_pictures_and_comments_come_along():
    source = python_docx.Document()
    source.add_comment(picture := source.add_paragraph().add_run(), text="Why?")
    picture.add_picture(io.BytesIO(PIXEL))
    draft = Draft(one_clause())
    insert_source(draft, source, None, on.Settings())
    data = draft.to_bytes()
    assert [part.blob for part in python_docx.Document(io.BytesIO(data)).part.package.image_parts] == [PIXEL]
    assert texts(data, "comments") == ["Why?"]


def test_a_strict_document_is_refused():
    with pytest.raises(ComposeError, match="Strict"):
        insert_source(Draft(docx(clause(), strict=True)), one_clause(), None, on.Settings())
