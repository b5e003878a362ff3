"""The facts that are read on request: looks, languages, tracked changes, comments and highlights."""

import pytest

from ooxml_numbering.model.document import Look
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word import looks, package
from ooxml_numbering.read.word.walk import Detail
from tests.support.reading import deleted, in_list, inserted, item, labels_of, style, text_box, tracked_mark
from tests.support.word import NORMAL, TRACKED, docx, paragraph, parts, run, zipped

BOLD = "<w:b/>"
STYLES = (
    NORMAL
    + style("Title", run_properties='<w:b/><w:sz w:val="28"/>')
    + style("Strong", run_properties=BOLD, kind="character")
)


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize(
    ("block", "look"),
    [
        (paragraph("Rent"), Look(False, False, 10)),
        (paragraph(run("Rent", BOLD) + run(".")), Look(True, True, 10)),
        (paragraph(run("Rent.", BOLD + '<w:sz w:val="23"/>') + run(" It is due.")), Look(False, True, 11.5)),
        (paragraph("Rent", style="Title"), Look(True, True, 14)),
        (paragraph(run("Rent", '<w:b w:val="0"/>'), style="Title"), Look(False, False, 14)),
        (paragraph(run("Rent", '<w:rStyle w:val="Strong"/>')), Look(True, True, 10)),
        (paragraph(run("Rent", '<w:rStyle w:val="Strong"/>'), style="Title"), Look(False, False, 14)),
        (paragraph(run("שכר", "<w:bCs/><w:rtl/>")), Look(True, True, 10)),
    ],
)
def test_a_look_comes_from_runs_and_styles(block, look, encoding):
    named = parts("<w:p/>", paragraph(text_box(paragraph(run("Box", BOLD)))), block, styles=STYLES)
    named["word/document.xml"] = named["word/document.xml"].replace("UTF-8", encoding).encode(encoding)
    document = load(zipped(named))
    assert document.look(document.main.paragraphs[-1]) == look


@pytest.mark.parametrize("largest", [0, 2**30])
def test_looks_are_found_in_any_order_in_a_long_part(monkeypatch, largest):
    monkeypatch.setattr(looks, "_LARGEST_KEPT", largest)
    monkeypatch.setattr(package, "CHUNK_BYTES", 2000)
    blocks = [paragraph(run("Rent", BOLD * (number % 3 == 0))) for number in range(200)]
    document = load(docx("<!-- <w:p> -->", *blocks, "<w:p/>"))
    bold = [each.index for each in reversed(document.main.paragraphs) if document.look(each).bold]
    assert bold == list(range(198, -1, -3))


def test_the_languages_of_runs_come_before_the_defaults():
    setting = '<w:rPr><w:lang w:val="en-US" w:bidi="he-IL"/></w:rPr>'
    defaults = f"<w:docDefaults><w:rPrDefault>{setting}</w:rPrDefault></w:docDefaults>"
    source = docx(paragraph(run("Miete", '<w:lang w:val="de-DE"/>')), styles=defaults + NORMAL)
    assert load(source).languages() == ("de-DE", "en-US", "he-IL")


def test_tracked_changes_are_listed_with_the_text_that_they_add():
    moved = f"<w:moveTo {TRACKED}>{run(' now')}</w:moveTo>"
    source = docx(
        paragraph("Terms"),
        paragraph(run("Pay ") + deleted("rent") + inserted("gas") + moved, properties=tracked_mark("ins")),
    )
    changes = load(source).main.changes
    assert [(each.kind, each.of_mark, each.start, each.end) for each in changes] == [
        ("insertion", True, 0, 0), ("deletion", False, 4, 4), ("insertion", False, 4, 7), ("move-to", False, 7, 11),
    ]  # fmt: skip
    assert {(each.author, each.paragraph_index) for each in changes} == {("Counsel", 1)}


def test_a_change_of_formatting_is_read_only_for_a_review():
    document = load(docx(paragraph(run("Rent", f"{BOLD}<w:rPrChange {TRACKED}><w:rPr/></w:rPrChange>"))))
    assert not document.has_tracked_changes
    assert [each.kind for each in document.reviewed().main.changes] == ["formatting"]


def test_the_rejected_view_can_be_read_when_the_file_is_gone(tmp_path):
    path = tmp_path / "lease.docx"
    path.write_bytes(docx(item(content=inserted("New"), properties=tracked_mark("ins")), item()))
    document = load(path)
    path.unlink()
    assert [(each.index, each.label.text) for each in document.rejected().main.paragraphs] == [(1, "1.")]


def test_the_rejected_view_undoes_a_change_to_a_style():
    changed = style("Clause", f"{in_list()}<w:pPrChange {TRACKED}><w:pPr/></w:pPrChange>")
    source = docx(paragraph("Rent", style="Clause"), styles=NORMAL + changed)
    assert (labels_of(source), labels_of(source, view="rejected")) == ("1.", "")


def test_a_review_has_comments_highlights_and_paragraph_ids(tmp_path):
    why = run("Why?")

    def comment(number):
        return f'<w:comment w:id="{number}" w:author="A{number}"><w:p w14:paraId="0{number}">{why}</w:p></w:comment>'

    marks = "".join(f'<w:r><w:commentReference w:id="{number}"/></w:r>' for number in (1, 2, 3))
    states = '<w15:commentEx w15:paraId="02" w15:done="1"/><w15:commentEx w15:paraId="03" w15:paraIdParent="02"/>'
    marked = run("rent", '<w:highlight w:val="yellow"/>') + run(".", '<w:highlight w:val="none"/>')
    body = f'<w:p w14:paraId="0a1b">{run("Pay ")}{marked}{marks}</w:p>'
    path = tmp_path / "lease.docx"
    path.write_bytes(docx(body, comments="".join(map(comment, (1, 2, 3, 4))), commentsExtended=states))
    review = load(path).reviewed()
    assert [(each.author, each.text, each.start, each.resolved) for each in review.comments] == [
        ("A1", "Why?", 9, False), ("A2", "Why?", 9, True), ("A3", "Why?", 9, True),
    ]  # fmt: skip
    assert [(each.paragraph_index, each.start, each.end) for each in review.main.highlights] == [(0, 4, 8)]
    assert review.main.paragraph_ids == {0: "0A1B"}


def test_a_grid_column_counts_merged_cells_and_skipped_columns():
    wide = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{paragraph("A")}</w:tc>'
    row = f'<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>{wide}<w:tc>{paragraph("B")}</w:tc></w:tr>'
    cells = [each.container for each in load(docx(f"<w:tbl>{row}</w:tbl>"), detail=Detail.LAYOUT).main.paragraphs]
    assert [(each.column, each.grid_column) for each in cells] == [(0, 1), (1, 3)]
