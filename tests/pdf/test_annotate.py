"""A copy of a PDF with a highlight and a note at each finding."""

import ctypes
import io

import pypdfium2
import pypdfium2.raw as pdfium
import pytest

import ooxml_numbering as on
from ooxml_numbering.model.stamp import stamp_for
from ooxml_numbering.write.pdf import text_of
from tests.pdf.printing import flow, pdf
from tests.pdf.test_layout import CLAUSES
from tests.support.folders import fill, invoke

FAULTY = pdf(
    flow(*CLAUSES[:2]), flow(CLAUSES[3], "5.\tThe price is 19 pounds, and it is paid as set out below in clause 19.")
)


def marks(data):
    """For each annotation its page, the words under it, its author and its note."""
    found = []
    for number, page in enumerate(pypdfium2.PdfDocument(data), 1):
        for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
            annotation = pdfium.FPDFPage_GetAnnot(page, index)
            words, corners = [], pdfium.FS_QUADPOINTSF()
            for at in range(pdfium.FPDFAnnot_CountAttachmentPoints(annotation)):
                pdfium.FPDFAnnot_GetAttachmentPoints(annotation, at, ctypes.byref(corners))
                words.append(page.get_textpage().get_text_bounded(corners.x1, corners.y3, corners.x2, corners.y1 - 3))
            found.append((number, " ".join(words).strip(), text_of(annotation, b"T"), text_of(annotation, b"Contents")))
    return found


def annotated(data, **options):
    on.annotate(data, copy := io.BytesIO(), **options)
    return copy.getvalue()


def test_each_finding_has_a_highlight_on_its_words_with_a_note():
    copy = annotated(FAULTY, author="Légal")
    assert [each[:3] for each in marks(copy)] == [(2, "4.", "Légal"), (2, "clause 19", "Légal")]
    assert marks(copy)[0][3].startswith("Error: 3 is missing")
    assert on.check(copy).findings == on.check(FAULTY).findings


def test_the_notes_of_an_earlier_run_are_replaced():
    assert marks(annotated(annotated(FAULTY))) == marks(annotated(FAULTY))


def test_notes_that_others_wrote_or_changed_stay():
    notes = ["Mine", f"Old {stamp_for('skip', ['Old'])}", f"Changed {stamp_for('skip', ['Old'])}"]
    keys = "".join(f"<</Subtype/Text/Rect[0 0 9 9]/Contents({note})>>" for note in notes)
    copy = annotated(pdf(flow(*CLAUSES[:3]), page_keys=f"/Annots[{keys}]"))
    assert [each[3] for each in marks(copy)] == [notes[0], notes[2]]


def test_the_command_can_run_twice_and_replaces_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(tmp_path, {"in/a.pdf": FAULTY, "other.pdf": FAULTY})
    assert [invoke("annotate", "in", "-o", "out").exit_code for _ in range(2)] == [0, 0]
    assert len(marks((tmp_path / "out/a.pdf").read_bytes())) == 2
    for destination in "other.pdf", "in/a.pdf", "copy.docx":
        with pytest.raises(on.WriteError):
            on.annotate("in/a.pdf", destination)
    assert (tmp_path / "other.pdf").read_bytes() == (tmp_path / "in/a.pdf").read_bytes() == FAULTY
