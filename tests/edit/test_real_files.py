"""The samples, real documents, and another program's reading of the copies."""

import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

import ooxml_numbering as on
from tests.support.copies import annotated, audit, comments, find, fixed, tree
from tests.support.corpus import CORPUS, needs_corpus

SAMPLES = Path(__file__).resolve().parents[2] / "sample_docs"
SEVERAL_FAULTS = SAMPLES / "several-faults-nda.docx"
SMALL_BYTES = 30_000


def assert_copies_are_valid(data):
    before = audit(data)
    for copy in {annotated(data), fixed(data)[0], fixed(data, track_changes=False)[0]} - {data}:
        assert not audit(copy) - before


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.docx")), ids=lambda path: path.stem)
def test_each_sample_gets_a_comment_for_each_finding_and_loses_its_numbering_faults(path):
    data = path.read_bytes()
    assert len(comments(annotated(data))) == len(on.check(data).findings)
    assert not {left.finding.type for left in fixed(data)[1].left} & {"reset", "duplicate", "skip", "phantom"}


def test_a_new_number_is_credited_to_the_repair_that_causes_it_and_not_to_one_that_touches_it():
    duplicate, phantom, *_ = on.fix(SEVERAL_FAULTS, None).applied
    assert [(each.old, each.new) for each in duplicate.changes] == [("2.2", "2.3")]
    assert [(each.old, each.new) for each in phantom.changes] == [("3.2", None), ("3.3", "3.2")]


def test_copies_of_a_sample_add_no_error_under_openxml_audit():
    assert_copies_are_valid(SEVERAL_FAULTS.read_bytes())


@needs_corpus
def test_copies_of_real_documents_add_no_error_under_openxml_audit():
    small = (path for path in sorted(CORPUS.glob("docs/*/*.docx")) if path.stat().st_size < SMALL_BYTES)
    faulty = (path for path in small if on.fix(path, None).applied)
    for _ in range(3):
        assert_copies_are_valid(next(faulty).read_bytes())


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_the_comments_and_the_changes(tmp_path):
    report = on.annotate(SEVERAL_FAULTS, tmp_path / "annotated.docx")
    on.fix(SEVERAL_FAULTS, tmp_path / "fixed.docx")
    command = [
        "soffice",
        f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}",
        "--headless",
        "--convert-to",
        "fodt",
    ]
    subprocess.run(
        [*command, "annotated.docx", "fixed.docx"], cwd=tmp_path, check=True, capture_output=True, timeout=300
    )
    shown = ["".join(note.itertext()) for note in etree.parse(tmp_path / "annotated.fodt").iter("{*}annotation")]
    assert len(shown) == len(report.findings)
    assert all(finding.message in text for finding, text in zip(report.findings, shown, strict=True))
    regions = etree.parse(tmp_path / "fixed.fodt").iter("{*}changed-region")
    kinds = [etree.QName(region[0]).localname for region in regions]
    # One phantom, and the paragraphs that change list. The name for those differs between versions.
    moved = find(tree((tmp_path / "fixed.docx").read_bytes()), "pPrChange")
    assert (kinds.count("deletion"), len(kinds) - 1) == (1, len(moved))
    assert moved
