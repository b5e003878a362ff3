"""Word documents in an altChunk, and docxtpl subdocuments inside a paragraph's text."""

import io
import zipfile

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.document import Trait
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word import limits
from tests.support.reading import abstract_of, item, labels_of, list_level
from tests.support.word import NAMESPACES, bookmark, docx, field, num, paragraph, parts, run, table, zipped

CHUNK = '<w:altChunk r:id="chunk"/>'
LETTERS = abstract_of(list_level(0, "(%1)", number_format="lowerLetter")) + num()


def embedding(content, *blocks, name="inner.docx", **options):
    named = parts(*blocks, **options) | {f"word/{name}": content}
    link = f'<Relationship Id="chunk" Type="{NAMESPACES["r"]}/aFChunk" Target="{name}"/></Relationships>'
    named["word/_rels/document.xml.rels"] = named["word/_rels/document.xml.rels"].replace("</Relationships>", link)
    return zipped(named)


def typed(*numbers):
    return "".join(paragraph(f"{number}. The tenant shall pay sum {'x' * number}.") for number in numbers)


def places(source):
    return [(each.part, each.paragraph_index, each.label) for each in on.labels(source)]


def found(source):
    return [(each.type, each.severity, each.part, each.paragraph_index) for each in on.check(source).findings]


def holder(inner, before="", after=""):
    return f"<w:r><w:t>{before}{inner}{after}</w:t></w:r>"


def test_an_embedded_document_has_its_own_indices_and_moves_no_others():
    innermost = docx(item(), numbering=LETTERS)
    inner = embedding(innermost, paragraph("Text"), item(), CHUNK, item(), name="deep.docx", numbering=LETTERS)
    assert places(embedding(inner, item(), CHUNK, item())) == [
        ("document", 0, "1."), ("inner", 1, "(a)"), ("deep", 0, "(a)"), ("inner", 2, "(b)"), ("document", 1, "2."),
    ]  # fmt: skip


@pytest.mark.parametrize(("properties", "expected"), [("", "2. 3."), ("<w:matchSrc/>", "(a) 2.")])
def test_an_embedded_document_takes_the_styles_of_its_host_unless_it_keeps_its_own(properties, expected):
    def heading(style_id):
        numbering = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
        return f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="heading 1"/>{numbering}</w:style>'

    inner = docx(paragraph("Soil", style="Titre1"), styles=heading("Titre1"), numbering=LETTERS)
    chunk = f'<w:altChunk r:id="chunk"><w:altChunkPr>{properties}</w:altChunkPr></w:altChunk>'
    host = embedding(inner, paragraph("Site", style="H1"), chunk, paragraph("Water", style="H1"), styles=heading("H1"))
    assert [each.label for each in on.labels(host)] == ["1.", *expected.split()]


def test_one_file_embedded_twice_has_two_names():
    source = embedding(docx(item()), CHUNK, CHUNK, item())
    assert places(source) == [("inner", 0, "1."), ("inner-2", 0, "1."), ("document", 0, "1.")]
    assert load(source).embedded == {"inner": -1, "inner-2": -1}


def test_lists_with_one_identity_count_on_through_an_embedded_document():
    shared = abstract_of('<w:nsid w:val="1A"/>', list_level(0)) + num()
    source = embedding(docx(item(), numbering=shared), item(), CHUNK, item(), numbering=shared)
    assert labels_of(source) == "1 2? 3?"


def test_typed_numbers_and_references_run_through_an_embedded_document():
    host = typed(1, 2), CHUNK, typed(5), paragraph("See clause 4.")
    report = on.check(embedding(docx(typed(3, 4)), *host))
    assert (report.findings, report.notes) == ([], [])
    assert found(embedding(docx(typed(4)), *host)) == [("skip", "error", "inner", 0)]
    assert found(embedding(docx(typed(3)), *host[:3])) == [("skip", "error", "document", 2)]


def test_a_field_finds_its_bookmark_in_an_embedded_document():
    inner = docx(item(), item(content=bookmark("_Ref1", run("Rent"))))
    assert found(embedding(inner, CHUNK, paragraph(field(r"REF _Ref1 \r", "2")))) == []


@pytest.mark.parametrize("content", ["<html><p>3. Rent</p></html>", b"PK\x03\x04 cut short"], ids=["html", "damaged"])
def test_content_that_cannot_be_read_causes_no_error(content):
    references = paragraph(run("See clause 3 and ") + field(r"REF _Ref1 \r", "3"))
    report = on.check(embedding(content, typed(1, 2), CHUNK, typed(4, 5), references, name="page.html"))
    assert {each.severity for each in report.findings} <= {"info"}
    assert "altChunk" in report.notes[0]


def test_documents_embedded_too_deep_are_left_unread():
    source = docx(item())
    for _ in range(limits.EMBEDDING + 1):
        source = embedding(source, CHUNK)
    assert (on.labels(source), len(on.check(source).notes)) == ([], 1)


@pytest.mark.parametrize("edit", [on.fix, on.annotate])
def test_an_edit_never_reaches_an_embedded_document_or_the_paragraph_with_its_index(edit):
    inner = docx(item(content="Rent is due."), item(content=""), item(content="Gas is due."))
    source, copy = embedding(inner, paragraph("Lease"), paragraph("Parties"), paragraph("Terms"), CHUNK), io.BytesIO()
    assert found(source) == [("phantom", "error", "inner", 1)]
    edit(source, copy)
    assert zipfile.ZipFile(copy).read("word/inner.docx") == inner
    assert [each.text for each in load(copy).main.paragraphs] == ["Lease", "Parties", "Terms"]


@pytest.mark.parametrize("inner", [item(2) * 2, table([item(2), item(2)])], ids=["paragraphs", "table"])
def test_paragraphs_inside_a_text_follow_the_paragraph_that_holds_them(inner):
    source = docx(table([item(content=holder(inner, "Before", " and") + run(" after")), item()]))
    assert [(each.index, each.label.text, each.text, each.traits) for each in load(source).main.paragraphs] == [
        (0, "1.", "Before and after", Trait.NESTED),
        (1, "(a)", "Text", Trait.EMBEDDED),
        (2, "(b)", "Text", Trait.EMBEDDED),
        (3, "2.", "Text", 0),
    ]


def test_a_subdocument_may_hold_another():
    source = docx(paragraph(holder(item() + paragraph(holder(item())) + item())), item())
    assert places(source) == [
        ("document", 1, "1."),
        ("document", 3, "2."),
        ("document", 4, "3."),
        ("document", 5, "4."),
    ]
    assert "4 paragraph(s)" in on.check(source).notes[0]


@pytest.mark.parametrize("edit", [on.fix, on.annotate])
def test_an_edit_leaves_a_subdocument_whole(edit):
    inner = item(content="Rent is due.") + item(content="") + item(content="Gas is due.")
    source, copy = docx(item(content="Terms."), item(content=holder(inner)), item(content="End.")), io.BytesIO()
    edit(source, copy)
    assert [(each.label, each.text) for each in on.labels(copy)] == [
        (each.label, each.text) for each in on.labels(source)
    ]
