"""Checking a document in memory, and finding the paragraph that a finding means."""

import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import docx as python_docx
import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from tests.compose.documents import composed, one_clause, saved, text_box
from tests.support.word import docx, paragraph, run, table

FAULTY = docx(*(paragraph(text, level=0) for text in ("{{ party }} pays.", "", "Interest accrues.")))


def document():
    return python_docx.Document(io.BytesIO(FAULTY))


def template():
    made = DocxTemplate(io.BytesIO(FAULTY))
    made.init_docx()
    assert made.docx.paragraphs  # python-docx now holds on to the body that rendering replaces
    made.render({"party": "Acme"})
    return made


def state(source):
    inner = getattr(source, "docx", source)
    return dict(vars(source)), {part.partname: part.blob for part in inner.part.package.iter_parts()}


@pytest.mark.parametrize("make", [document, template])
class TestInMemory:
    def test_the_exception_carries_the_findings_and_the_object_is_unchanged(self, make):
        source = make()
        before = state(source)
        with pytest.raises(on.NumberingError, match="phantom at 2") as raised:
            on.check(source).raise_for_errors()
        on.find_paragraph(source, on.labels(source)[0])
        assert pickle.loads(pickle.dumps(raised.value)).findings == on.check(source).findings
        assert state(source) == before

    def test_threads_may_share_the_object(self, make):
        source = make()
        with ThreadPoolExecutor(8) as pool:
            reports = list(pool.map(on.check, [source] * 48))
        assert reports == [on.check(source)] * 48

    def test_a_finding_leads_to_the_live_paragraph(self, make):
        source = make()
        on.find_paragraph(source, on.check(source).findings[0]).add_run("Fees are due.")
        assert on.check(source).findings == []


def test_no_file_is_written(tmp_path):
    (tmp_path / "in.docx").write_bytes(FAULTY)
    script = """
import os, sys, docxtpl, ooxml_numbering as on
template = docxtpl.DocxTemplate("in.docx")
template.render({})
sys.addaudithook(lambda event, args: event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR) and print(args[0]))
print(len(on.check(template).findings), len(on.check(template.docx).findings))
"""
    done = subprocess.run(
        [sys.executable, "-B", "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert done.stdout == "1 1\n"


def test_composers_in_threads_do_not_disturb_each_other():
    def build(_):
        return saved(composed(one_clause(), one_clause("Term", 2), FAULTY))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(build, range(12))) == {build(0)}


def test_labels_lead_into_tables_content_controls_text_boxes_and_headers():
    def item(text):
        return paragraph(text, level=0)

    box = text_box(item("Box"))
    control = f"<w:sdt><w:sdtContent>{item('Control')}</w:sdtContent></w:sdt>"
    blocks = paragraph(box + run("Host")), table([table([item("Cell")]) + paragraph()]), control, item("Body")
    source = python_docx.Document(io.BytesIO(docx(*blocks, header=item("Header"))))
    paragraphs = [on.find_paragraph(source, label) for label in on.labels(source)]
    assert [each.text for each in paragraphs] == ["Box", "Cell", "Control", "Body", "Header"]
    assert {each.style.name for each in paragraphs} == {"Normal"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"paragraph_index": 9}, "no paragraph 9"),
        ({"paragraph_index": -1}, "no paragraph -1"),
        ({"part": "header4"}, "no part called"),
        ({"part": "footnotes"}, "no paragraphs for footnotes"),
    ],
)
def test_a_place_that_python_docx_cannot_give_is_explained(change, message):
    source = python_docx.Document(io.BytesIO(docx(paragraph("Fees", level=0), footnotes="")))
    with pytest.raises(LookupError, match=message):
        on.find_paragraph(source, replace(on.labels(source)[0], **change))


def test_only_an_open_document_has_paragraphs():
    label = on.labels(FAULTY)[0]
    with pytest.raises(TypeError, match="not bytes"):
        on.find_paragraph(FAULTY, label)
    with pytest.raises(ValueError, match="not been rendered"):
        on.find_paragraph(DocxTemplate(io.BytesIO(FAULTY)), label)
