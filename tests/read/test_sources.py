import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import docx as python_docx
import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.read.load import load
from tests.pdf.printing import SCAN, flow, pdf
from tests.support.flat_opc import flat_opc
from tests.support.reading import item, labels_of
from tests.support.word import docx, paragraph, parts, zipped

BLOCKS = (item(0), item(1), item(2))
SOURCE, LABELS = docx(*BLOCKS), "1. 1.1 (a)"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "lease.docx").write_bytes(SOURCE)
    return tmp_path / "lease.docx"


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *arguments):
        raise io.UnsupportedOperation


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO, Pipe])
def test_a_source_can_be_in_memory(wrap):
    assert labels_of(wrap(SOURCE)) == LABELS
    assert on.check(wrap(SOURCE)).path is None


def test_a_source_can_be_a_path_or_an_open_file(path):
    with path.open("rb") as file:
        for source in (path, str(path), file):
            assert (labels_of(source), on.check(source).path) == (LABELS, str(path))
    assert path.read_bytes() == SOURCE


def test_a_stream_is_read_from_its_start_and_left_where_it_stood():
    stream = io.BytesIO()
    stream.write(SOURCE)
    assert (labels_of(stream), stream.tell()) == (LABELS, len(SOURCE))


def test_a_python_docx_document_is_read_as_it_stands_in_memory(path):
    document = python_docx.Document(path)
    document.element.body.remove(document.paragraphs[2]._p)
    before = document.element.xml
    assert (labels_of(document), document.element.xml) == ("1. 1.1", before)


def test_a_docxtpl_template_is_read_before_and_after_rendering():
    template = DocxTemplate(
        io.BytesIO(docx(paragraph("{%p for term in terms %}"), item(content="{{ term }}"), paragraph("{%p endfor %}")))
    )
    assert [each.text for each in on.labels(template)] == ["{{ term }}"]
    assert template.docx is None
    template.render({"terms": ["Rent", "Repair"]})
    assert [(each.label, each.text) for each in on.labels(template)] == [("1.", "Rent"), ("2.", "Repair")]
    assert load(template).from_template
    assert not template.is_saved


@pytest.mark.parametrize("name", ["a.docm", "a.dotx", "a.dotm", "a.DOCX", "a.doc", "a.txt", "a"])
def test_a_word_file_is_known_by_its_content(tmp_path, name):
    (tmp_path / name).write_bytes(SOURCE)
    assert (labels_of(tmp_path / name), load(tmp_path / name).kind) == (LABELS, "word")


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_flat_opc_is_read(strict, encoding):
    assert labels_of(flat_opc(parts(*BLOCKS, strict=strict)).encode(encoding)) == LABELS


def test_parts_are_found_through_relationships_whatever_they_are_called():
    named = parts(*BLOCKS, header=item())
    links = named["word/_rels/document.xml.rels"].replace('"numbering.xml', '"../My%20Lists.XML')
    moved = {
        "_rels/.rels": named["_rels/.rels"].replace("word/document.xml", "/text/main.xml"),
        "text\\main.xml": named["word/document.xml"],
        "text/_rels/main.xml.rels": links.replace('"styles.xml', '"/styles.xml').replace("header.xml", "top3.xml"),
        "text/top3.xml": named["word/header.xml"],
        "my lists.xml": named["word/numbering.xml"],
        "styles.xml": named["word/styles.xml"],
    }
    assert [(each.part, each.label) for each in on.labels(zipped(moved))] == [
        ("document", "1."),
        ("document", "1.1"),
        ("document", "(a)"),
        ("top3", "1."),
    ]


def test_parts_may_use_any_prefix_and_utf_16():
    def respelled(content):
        return (
            content.replace("w:", "ns0:").replace("xmlns:w=", "xmlns:ns0=").replace("UTF-8", "UTF-16").encode("utf-16")
        )

    assert labels_of(zipped({name: respelled(content) for name, content in parts(*BLOCKS).items()})) == LABELS


def test_what_is_no_source_is_a_type_error(path):
    with pytest.raises(TypeError, match="not int"):
        on.labels(3)
    with path.open(encoding="utf-8") as file, pytest.raises(TypeError, match="binary mode"):
        on.labels(file)


def test_threads_do_not_share_counters():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(labels_of, [SOURCE] * 40)) == {LABELS}


def test_checking_a_file_does_not_import_python_docx(path):
    script = "import sys, ooxml_numbering as on; on.check(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, check=True).stdout
    assert {"lxml", "docx", "docxcompose", "jinja2", "distributed"} & set(modules.split()) == {"lxml"}


def test_the_labels_of_a_pdf_with_an_unread_page_do_not_pass_for_whole():
    clauses = flow(*(f"{number}.\tThe Supplier shall deliver the goods." for number in (1, 2, 3)))
    assert [each.label for each in on.labels(pdf(clauses))] == ["1.", "2.", "3."]
    with pytest.raises(on.UnreadableDocument, match="Page 2 was not read"):
        on.labels(pdf(clauses, [SCAN]))
