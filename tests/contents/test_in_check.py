import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import ooxml_numbering as on
from tests.contents.tables import HEADING_LEVELS, Line, document, entry, hebrew
from tests.support.word import abstract, docx, num, paragraph

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "sample_docs"
SOIL = Line(1, "1", "Soil", automatic=0)
JUMP = abstract(levels=HEADING_LEVELS) + num() + num(2, start_at={0: 3})
GAP = document(SOIL, Line(1, "3", "Water", automatic=0, num=2), numbering=JUMP)


def types(source, **settings):
    return [finding.type for finding in on.check(source, settings=on.Settings(**settings)).findings]


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book.toc").write_text(entry("chapter", 1, "Soil") + entry("chapter", 3, "Water"), "utf-8")
    return tmp_path / "book.toc"


def test_a_toc_file_gives_findings_by_line_and_says_what_was_not_run(book):
    report = on.check(book)
    [finding] = report.findings
    assert (finding.type, finding.severity, finding.paragraph_index) == ("toc-chapter-gap", "error", 1)
    assert (finding.location, finding.expected, finding.related[0].paragraph_index) == ("3", "2", 0)
    assert [line.text for line in finding.context] == ["Soil", "Water"]
    [note] = report.notes
    assert note.startswith("Not run: toc-missing-chapter (needs the expected number of chapters); toc-bibliography-")


def test_settings_choose_the_rules_and_give_them_their_options(book):
    assert types(book, ignore=["toc-*"]) == []
    assert types(book, select=["toc-missing-chapter"], toc={"expected_chapters": 3}) == ["toc-missing-chapter"]


def test_a_gap_in_the_body_is_not_reported_again_for_its_entry():
    assert types(GAP) == ["skip"]
    assert types(GAP, ignore=["skip"]) == ["toc-chapter-gap"]


def test_an_empty_clause_is_not_reported_again_for_its_entry():
    empty = Line(1, "2", "", automatic=0)
    assert types(document(SOIL, empty, Line(1, "3", "Water", automatic=0))) == ["phantom"]


def test_a_stale_table_is_not_also_reported_for_its_gap():
    added = Line(1, "", "Light", automatic=0, listed=False)
    assert types(document(SOIL, added, Line(1, "2", "Water", automatic=0))) == ["stale-toc"]


def test_a_chapter_that_is_no_longer_a_heading_is_a_gap_in_the_contents_alone():
    demoted = Line(1, "", "Light", automatic=0, listed=False, heading_style="Normal")
    assert types(document(SOIL, demoted, Line(1, "3", "Water", automatic=0))) == ["toc-chapter-gap"]


def test_word_entries_that_need_no_number_are_listed_only_on_request():
    data = document(Line(1, "", "Foreword"), SOIL)
    assert types(data) == []
    assert types(data, extend_select=["toc-*"]) == ["toc-unnumbered-entry-expected"]


def test_a_document_without_contents_loads_neither_rules_nor_data(tmp_path):
    (tmp_path / "plain.docx").write_bytes(docx(paragraph("Term", level=0)))
    code = "import sys, ooxml_numbering as on; on.check(sys.argv[1]); print('ooxml_numbering.contents' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code, tmp_path / "plain.docx"], capture_output=True, text=True)
    assert result.stdout.strip() == "False"


def test_the_word_sample_gives_the_faults_put_in_and_each_is_annotated(tmp_path):
    report = on.annotate(SAMPLES / "contents-hebrew-agreement.docx", tmp_path / "copy.docx")
    assert [(finding.type, finding.location) for finding in report.findings] == [
        ("toc-parentheses-reversed", "1.3"),
        ("toc-text-not-right-aligned", "2.1"),
        ("toc-sequential-duplicate", "2.3"),
        ("stale-toc", "3"),
    ]
    with zipfile.ZipFile(tmp_path / "copy.docx") as archive:
        assert archive.read("word/comments.xml").count(b"<w:comment ") == 4


def test_the_latex_sample_gives_the_faults_put_in():
    findings = on.check(SAMPLES / "contents-hebrew-book.toc").findings
    assert [(finding.type, finding.location) for finding in findings if finding.severity != "info"] == [
        ("toc-numbering-discontinuous", "1.4"),
        ("toc-english-text-naked", "2.1"),
        ("toc-parentheses-reversed", "2.2"),
        ("toc-section-number-not-ltr", "2.3"),
        ("toc-sequential-duplicate", "3.2"),
    ]


def run_script(name, target):
    subprocess.run([sys.executable, ROOT / "scripts" / name, target], check=True, capture_output=True)


def test_the_committed_samples_are_what_the_script_writes(tmp_path):
    def content(folder):
        with zipfile.ZipFile(folder / "contents-hebrew-agreement.docx") as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        return parts, (folder / "contents-hebrew-book.toc").read_text("utf-8")

    run_script("make_contents_samples.py", tmp_path)
    assert content(tmp_path) == content(SAMPLES)


def test_similar_titles_in_a_word_table_are_reported_only_on_request():
    source = document(Line(1, "1", "Offices", automatic=0), Line(1, "2", "Officers", automatic=0))
    assert on.check(source).findings == []
    assert [each.type for each in on.check(source, settings=on.Settings(select=["toc-similar-title"])).findings] == [
        "toc-similar-title"
    ]


def test_a_wrong_mark_on_a_run_that_is_drawn_correctly_is_reported_only_on_request():
    source = document(hebrew(1, "1", "גידול Basil"))
    assert types(source) == []
    assert types(source, extend_select=["toc-english-text-not-ltr"]) == ["toc-english-text-not-ltr"]


def test_a_rule_that_many_entries_trip_gives_one_finding():
    titles = ["Term", "Fees", "Goods", "Notices", "Law"]
    lines = [Line(1, str(number), title, automatic=0, page="??") for number, title in enumerate(titles, 1)]
    [finding] = on.check(document(*lines)).findings
    assert (finding.type, [each.location for each in finding.related]) == ("toc-invalid-page-number", list("2345"))
