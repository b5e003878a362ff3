import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import ooxml_numbering as on

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "sample_docs"

# The type, the location and the paragraph index of each fault that scripts/samples puts in.
FAULTS = {
    "sound-services-agreement.docx": [],
    "reset-supply-agreement.docx": [("reset", "1.1", 9)],
    "duplicate-office-lease.docx": [("duplicate", "2.3", 9)],
    "skip-software-licence.docx": [("skip", "2.3", 10)],
    "phantom-consultancy.docx": [("phantom", "2.2", 7)],
    "order-loan-agreement.docx": [("order", "2.3", 7)],
    "references-distribution.docx": [("stale-reference", "3.1", 10), ("dangling-reference", "3.2", 11)],
    "several-faults-nda.docx": [
        ("duplicate", "2.2", 11),
        ("phantom", "3.2", 14),
        ("reset", "1.1", 17),
        ("dangling-reference", "5.2", 21),
        ("skip", "5.3", 22),
    ],
    "typed-equipment-hire.docx": [("skip", "2.1(c)", 9), ("duplicate", "3.2", 14)],
    "cleaning-draft-1.docx": [],
    "cleaning-draft-2.docx": [],
    "website-terms.txt": [("skip", "2.3", 18)],
}


def content(path):
    """Compared part by part, since the compressed bytes vary with the version of zlib."""
    if path.suffix == ".txt":
        return path.read_text(encoding="utf-8")
    with zipfile.ZipFile(path) as archive:
        return [(entry.filename, entry.date_time, archive.read(entry)) for entry in archive.infolist()]


@pytest.mark.parametrize("name", FAULTS)
def test_a_sample_gives_exactly_the_findings_that_were_put_in(name):
    findings = on.check(SAMPLES / name).findings
    assert [(finding.type, finding.location, finding.paragraph_index) for finding in findings] == FAULTS[name]
    assert all(finding.severity != "info" for finding in findings)


def test_the_second_draft_leaves_three_references_behind_that_it_alone_does_not_show():
    findings = on.check(SAMPLES / "cleaning-draft-2.docx", against=SAMPLES / "cleaning-draft-1.docx").findings
    assert [(finding.label, finding.expected) for finding in findings] == [
        ("2.3", "3.3"),
        ("2.2", "3.2"),
        ("3.2", None),
    ]


def test_the_sound_sample_numbers_each_schedule_afresh():
    labels = [paragraph.label for paragraph in on.labels(SAMPLES / "sound-services-agreement.docx")]
    assert labels[labels.index("6.2") + 1 :] == ["Schedule 1", "1.", "(a)", "(b)", "2.", "3.", "Schedule 2", "1.", "2."]


def test_the_committed_samples_are_what_the_script_writes(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "make_samples.py", tmp_path], check=True, capture_output=True)
    assert {path.name: content(path) for path in tmp_path.iterdir()} == {
        name: content(SAMPLES / name) for name in FAULTS
    }
