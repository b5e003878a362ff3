"""PDFs that cannot be read, or only in part, and PDFs in every command."""

import io
import os
import signal
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import ooxml_numbering as on
from ooxml_numbering.read.pages import pdf as reader
from tests.pdf.printing import SCAN, Words, flow, pdf
from tests.pdf.test_layout import CLAUSES
from tests.support.folders import fill, invoke, zip_of
from tests.support.word import docx, paragraph

SOUND, SKIP = pdf(flow(*CLAUSES[:4])), pdf(flow(*CLAUSES[:2], *CLAUSES[3:5]))
GARBLED = [words._replace(font="garbled") for words in flow(*CLAUSES[2:4])]
FLATE = b"/Filter/FlateDecode>>stream\n"
PASSWORD = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1f' * 32}>/U<{'2e' * 32}>>>/ID[<01><01>]"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf([SCAN], [SCAN, Words(20, 20, "Envelope 4471")]), "Pages 1-2 were not read.* scan.*OCR"),
        (pdf(GARBLED), "Page 1 was not read.* garbled"),
        (pdf([]), "no text"),
        (pdf(flow(*CLAUSES), trailer=PASSWORD), "password"),
        (SOUND[:300], "damaged"),
    ],
    ids=["scan", "garbled", "blank", "password", "cut short"],
)
def test_a_pdf_that_cannot_be_read_is_refused_with_the_cause(data, cause):
    with pytest.raises(on.UnreadableDocument, match=cause):
        on.check(data)


def test_a_pdf_that_has_lost_bytes_within_a_page_is_refused():
    lines = "".join(f"({number}. Rent is due on day {7 * number}.) '" for number in range(1, 40))
    packed = zlib.compress(f"BT /plain 10 Tf 12 TL 72 800 Td {lines} ET".encode())

    def with_content(content):
        return pdf([b"x" * len(content)]).replace(b">>stream\n" + b"x" * len(content), FLATE + content)

    assert len(on.outline(with_content(packed)).clauses) == 39
    with pytest.raises(on.UnreadableDocument, match="damaged"):
        on.check(with_content(packed[:150] + bytes(40) + packed[190:]))


@pytest.mark.parametrize(("limit", "words"), [("MOST_PAGES", "more than 1 pages"), ("MOST_BYTES", "a PDF of more")])
def test_a_pdf_over_a_limit_is_refused(monkeypatch, limit, words):
    monkeypatch.setattr(reader, limit, 1)
    with pytest.raises(on.UnreadableDocument, match=words):
        on.check(pdf(flow(CLAUSES[0]), flow(CLAUSES[1])))


def test_pages_that_were_not_read_are_named_and_the_file_is_not_called_clean(tmp_path):
    data = pdf(flow(*CLAUSES[:2]), GARBLED, [SCAN], [], flow(*CLAUSES[6:9]), [SCAN])
    report = on.check(data)
    assert report.unread_pages == [2, 3, 6] and [each.severity for each in report.findings] == ["info"]
    assert [note.partition(" not read")[0] for note in report.notes] == ["Page 2 was", "Pages 3, 6 were"]
    with pytest.raises(on.UnreadableDocument, match="Pages 3, 6"):
        report.raise_for_errors()
    fill(tmp_path, {"a.pdf": pdf(flow(*CLAUSES[:2]), [SCAN])})
    result = invoke("check", "a.pdf")
    assert result.exit_code == 2 and "Page 2 was not read" in result.output and "only in part" in result.stdout


def test_a_scan_with_recognised_text_is_read():
    assert on.check(pdf([SCAN, b"3 Tr", *flow(*CLAUSES[:2], CLAUSES[3])])).findings[0].type == "skip"


def test_a_pdf_is_known_by_its_content(tmp_path):
    fill(tmp_path, {"a.docx": SKIP, "b.txt": SKIP, "c": b"\xef\xbb\xbf\n" + SKIP})
    assert [on.check(name).findings[0].page for name in ("a.docx", "b.txt", "c")] == [1, 1, 1]


def test_folders_and_zips_take_pdfs(tmp_path):
    fill(tmp_path, {"room/a.PDF": SKIP, "room/b.zip": zip_of({"c.pdf": SOUND, "d.pdf": b"%PDF-1.4"})})
    assert [(each.status, len(each.findings)) for each in on.scan(["room"], jobs=1)] == [
        ("checked", 1), ("checked", 0), ("unreadable", 0),
    ]  # fmt: skip
    assert "(page 1)" in invoke("check", "room/a.PDF").stdout


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs a signal that ends a process at once")
@pytest.mark.parametrize("names", [["a.pdf"], ["a.pdf", "b.pdf"]])
def test_a_crash_in_the_library_costs_one_file(tmp_path, names):
    crash = (
        "import os, pypdfium2\nreal = pypdfium2.PdfDocument\n"
        "pypdfium2.PdfDocument = lambda file: os.kill(os.getpid(), 9) if 'a.pdf' in file.name else real(file)\n"
    )
    fill(tmp_path, {"a.pdf": SOUND, "b.pdf": SKIP, "site/sitecustomize.py": crash})
    paths = os.pathsep.join([str(tmp_path / "site"), os.path.dirname(os.path.dirname(on.__file__))])
    command = [sys.executable, "-m", "ooxml_numbering", "check", *names, "--jobs", "1"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": paths}, capture_output=True, text=True)
    assert done.returncode == 2 and "1 file could not be read" in done.stdout
    assert ("3 is missing" in done.stdout) == ("b.pdf" in names)


def test_threads_can_check_pdfs_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert [len(each.findings) for each in pool.map(on.check, [SOUND, SKIP] * 8)] == [0, 1] * 8


def test_a_signed_copy_is_compared_with_the_last_word_draft():
    draft = docx("".join(paragraph(each.replace("\t", " ")) for each in CLAUSES[:4]))
    signed = pdf(flow(*CLAUSES[:3], CLAUSES[3].replace("every risk", "no risk")))
    for old, new in (draft, signed), (signed, draft):
        assert [each.reworded for each in on.compare(old, new).clauses] == [False, False, False, True]


def test_a_comparison_with_pages_that_were_not_read_fails_and_says_so(tmp_path):
    fill(tmp_path, {"old.pdf": SOUND, "new.pdf": pdf(flow(*CLAUSES[:4]), [SCAN])})
    for names in ("old.pdf", "new.pdf"), ("new.pdf", "old.pdf"):
        result = invoke("compare", *names)
        assert result.exit_code == 2 and "only for the pages that were read" in result.stdout


def test_a_pdf_is_one_file_of_a_contract_and_is_checked_before_signing(tmp_path):
    main = pdf(flow(*CLAUSES[:2], "3.\tThe price is [insert price], as paragraph 7 of Schedule 1 says."))
    fill(tmp_path, {"main.pdf": main, "fees.pdf": pdf([Words(260, 70, "SCHEDULE 1"), *flow(*CLAUSES[:3])])})
    report, _ = on.check_together(
        ["main.pdf", "fees.pdf"], settings=on.Settings(signing=True, ignore=["undefined-term"])
    )
    assert sorted(each.type for each in report.findings) == ["dangling-reference", "placeholder"]


@pytest.mark.parametrize("command", [on.fix, on.convert])
def test_a_command_that_changes_wording_refuses_a_pdf(command):
    with pytest.raises(on.UnreadableDocument, match=r"PDF.* cannot be changed.* Word file"):
        command(SKIP, copy := io.BytesIO())
    assert not copy.getvalue()
