"""The composer as a drop-in: its inputs, its output and its errors."""

import io
import time

import docx as python_docx
import pytest
from docxcompose.composer import Composer as PlainComposer
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import ComposeError, Composer
from tests.compose.documents import FIRST, SECOND, clause, composed, numbers, one_clause, parts_of, saved, texts
from tests.support.word import bookmark, docx, paragraph, parts, run, zipped


def opened(data):
    return python_docx.Document(io.BytesIO(data))


def blobs(document):
    return {part.partname: part.blob for part in document.part.package.iter_parts()}


def test_it_stands_in_for_docxcomposes_composer(tmp_path):
    master = opened(one_clause())
    composer = Composer(master, preserve_styles=False)
    composer.restart_numbering = False
    composer.append(opened(one_clause("Term")), remove_property_fields=False)
    composer.insert(0, opened(docx(paragraph("Cover"))))
    composer.save(filename=str(tmp_path / "out.docx"))
    assert isinstance(composer, PlainComposer)
    assert composer.doc is master
    assert len(master.element.body) == 1 + 4 + 4 + 1
    assert numbers(tmp_path / "out.docx") == FIRST + SECOND


@pytest.mark.parametrize(("index", "expected"), [(0, "xab"), (1, "axb"), (-2, "axb"), (99, "abx")])
def test_an_index_counts_the_bodys_children_and_never_passes_its_end(index, expected):
    composer = Composer(docx(paragraph("a"), paragraph("b")))
    composer.insert(index, docx(paragraph("x")))
    assert "".join(texts(saved(composer))) == expected
    assert composer.doc.element.body[-1].tag.endswith("sectPr")


@pytest.mark.parametrize("preserve_styles", [False, True])
def test_a_fragment_is_left_unchanged(preserve_styles):
    data = docx(paragraph(bookmark("Fees", run("Fees")), level=0))
    fragment = opened(data)
    before = blobs(fragment)
    composer = Composer(data, preserve_styles)
    composer.append(fragment, numbering="restart")
    composer.save(io.BytesIO())
    assert blobs(fragment) == before


def test_the_same_inputs_give_the_same_bytes(monkeypatch):
    def build():
        return saved(composed(one_clause(nsid="AAAA0001"), *[one_clause(nsid="AAAA0001")] * 2, numbering="restart"))

    first = build()
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000.0)
    assert build() == first


def test_saving_twice_gives_the_same_file():
    composer = composed(one_clause(), one_clause())
    assert saved(composer) == saved(composer)


def test_a_document_can_be_added_to_itself():
    master = opened(one_clause())
    assert numbers(composed(master, master)) == FIRST + SECOND


def test_an_empty_fragment_adds_nothing():
    assert texts(saved(composed(docx(paragraph("Fees")), docx()))) == ["Fees"]


def test_rendered_templates_serve_as_master_and_as_fragment():
    master, fragment = (DocxTemplate(io.BytesIO(docx(paragraph("{{ word }}", level=0)))) for _ in range(2))
    master.render({"word": "Fees"})
    fragment.render({"word": "Term"})
    data = saved(composed(master, fragment))
    assert (texts(data), numbers(data), numbers(master)) == (["Fees", "Term"], ["1.", "2."], ["1."])


def test_a_dotx_master_gives_a_docx():
    named = parts(clause())
    named["[Content_Types].xml"] = named["[Content_Types].xml"].replace("document.main", "template.main")
    data = saved(composed(zipped(named), one_clause()))
    assert numbers(data) == FIRST + SECOND
    assert b"template.main" not in parts_of(data)["[Content_Types].xml"]


@pytest.mark.parametrize("name", ["master.docx", "fees.docx"])
def test_an_input_is_never_written_over(tmp_path, name):
    for each in "master.docx", "fees.docx":
        (tmp_path / each).write_bytes(one_clause())
    with pytest.raises(on.WriteError, match="it is an input"):
        composed(tmp_path / "master.docx", tmp_path / "fees.docx").save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == one_clause()


@pytest.mark.parametrize(
    ("fragment", "options", "error", "message"),
    [
        (one_clause(), {"numbering": "again"}, ValueError, '"continue" or "restart"'),
        (b"%PDF-1.7", {}, on.UnreadableDocument, "PDF"),
        (docx("<w:p>"), {}, on.UnreadableDocument, "damaged"),
        (docx(clause(), header="<w:p>"), {}, on.UnreadableDocument, "damaged"),
        (docx(paragraph('<w:hyperlink r:id="rId9"/>')), {"name": "fees"}, ComposeError, r"fees is damaged.*rId9"),
        (42, {}, TypeError, "not int"),
    ],
    ids=["choice", "pdf", "xml", "header", "link", "type"],
)
def test_a_refused_fragment_leaves_the_master_as_it_was(fragment, options, error, message):
    composer = Composer(one_clause())
    before = saved(composer)
    with pytest.raises(error, match=message):
        composer.append(fragment, **options)
    assert saved(composer) == before


def test_restart_given_by_position_is_refused_and_not_taken_for_docxcomposes_flag():
    with pytest.raises(TypeError, match="numbering='restart'"):
        Composer(one_clause()).append(one_clause(), "restart")
