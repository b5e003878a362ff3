"""The composer as a drop-in: its inputs, its output and its errors."""

import io
import time

import docx as python_docx
import pytest
from docxcompose.composer import Composer as PlainComposer
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import ComposeError, Composer
from tests.compose.documents import (
    FIRST,
    PIXEL,
    SECOND,
    clause,
    composed,
    definition,
    numbering,
    numbers,
    one_clause,
    parts_of,
    saved,
    texts,
)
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


def test_a_composer_serves_as_master_and_as_fragment():
    plain = PlainComposer(opened(one_clause()))
    assert numbers(composed(plain, Composer(one_clause()))) == FIRST + SECOND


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


class TestEditsBetweenFragments:
    def test_a_clause_added_at_the_end_counts(self):
        composer = composed(one_clause(), one_clause())
        composer.doc.element.body[-1].addprevious(
            opened(docx(paragraph(bookmark("A", run("Law")), level=0))).paragraphs[0]._p
        )
        composer.append(docx(paragraph(bookmark("A", run("Costs")), level=0)))
        assert numbers(composer)[-2:] == ["3.", "4."]
        assert (composer.check().findings, len(composer.notes)) == ([], 1)

    def test_a_removed_list_is_not_continued(self):
        master = opened(
            docx(clause(), paragraph("Other", level=0, num=2), numbering=numbering(definition(1), definition(2)))
        )
        composer = composed(master, docx(paragraph("Prose")))
        master.element.body.remove(master.paragraphs[4]._p)
        composer.append(one_clause("Term", 9))
        assert numbers(composer) == FIRST + SECOND

    def test_a_bookmark_put_in_an_early_paragraph_is_seen(self):
        composer = composed(one_clause(), docx(paragraph("Prose") * 50))
        marked = docx(paragraph(bookmark("A", run("Law"))))
        composer.doc.paragraphs[0]._p.extend(opened(marked).paragraphs[0]._p[1:])
        composer.append(marked, name="b")
        assert composer.notes == ["In b, the bookmark A was already in use, and is now A_2."]

    def test_pictures_and_comments_from_both_sides_stay_apart(self):
        def add(document, word):
            picture = document.add_paragraph().add_run()
            picture.add_picture(io.BytesIO(PIXEL + word.encode()))
            document.add_comment(picture, text=word)
            return document

        composer = Composer(master := python_docx.Document())
        for own, theirs in "ab", "cd":
            add(master, own)
            composer.append(add(python_docx.Document(), theirs))
        result = opened(saved(composer))
        assert sorted(part.blob[-1:] for part in result.part.package.image_parts) == [b"a", b"b", b"c", b"d"]
        assert len({comment.comment_id for comment in result.comments}) == 4

    def test_a_master_that_is_changed_in_place_can_be_saved_by_python_docx(self):
        note = f'<w:footnote w:id="1">{paragraph("A note.")}</w:footnote>'
        noted = docx(paragraph('<w:r><w:footnoteReference w:id="1"/></w:r>'), footnotes=note)
        composed(master := opened(noted), noted)
        master.save(buffer := io.BytesIO())
        assert texts(buffer.getvalue(), "footnotes") == ["A note."] * 2


def test_a_type_checker_catches_a_misspelt_method(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    program = "from ooxml_numbering.compose import Composer\nc = Composer('a.docx')\nc.apend('b')\nc.append('b')\n"
    report, _, _ = mypy.run(["--config-file=", "--follow-imports=silent", f"--cache-dir={tmp_path}", "-c", program])
    assert '"Composer" has no attribute "apend"' in report
    assert "Found 1 error" in report
