import json
from pathlib import Path

import pytest

from tests.support.folders import PHANTOM, SKIP_TEXT, SOUND, contract, fill, invoke
from tests.support.word import docx, paragraph

HERE = Path()
PAY, INTEREST, TAX = "The Buyer shall pay the price.", "Interest runs on late sums.", "Tax is added to the price."


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def accept(*arguments):
    return invoke("check", *arguments, "--baseline", "baseline.json", "--update-baseline")


def new_findings(path, baseline="baseline.json"):
    (file,) = json.loads(invoke("check", path, "--baseline", baseline, "--format", "json").stdout)["files"]
    assert file["status"] == "checked"
    return [(finding["type"], finding["location"]) for finding in file["findings"]]


def test_accepted_findings_no_longer_fail_the_check_and_are_counted():
    fill(HERE, {"a.docx": PHANTOM})
    assert accept("a.docx").exit_code == 0
    result = invoke("check", "a.docx", "--baseline", "baseline.json")
    assert (result.exit_code, result.stdout) == (
        0,
        "Checked 1 file: no new findings. The baseline accepts 1 finding.\n",
    )
    assert "Buyer" not in Path("baseline.json").read_text()


@pytest.mark.parametrize(
    "edited",
    [
        contract(TAX, PAY, "", INTEREST),
        contract(PAY, TAX, "", INTEREST),
        contract("The price is due in advance.", "", TAX),
        docx(*(paragraph(text, level=0) for text in ("Scope", "Term", "Price")),
             *(paragraph(text, level=1) for text in (PAY, "", INTEREST))),
    ],
    ids=["renumbered", "new neighbour", "reworded neighbours", "moved to another clause"],
)  # fmt: skip
def test_a_finding_stays_accepted_after_unrelated_edits(edited):
    fill(HERE, {"a.docx": PHANTOM})
    accept("a.docx")
    fill(HERE, {"a.docx": edited})
    assert new_findings("a.docx") == []


def test_a_typed_gap_stays_accepted_when_the_numbers_around_it_change():
    fill(HERE, {"a.txt": SKIP_TEXT})
    accept("a.txt")
    renumbered = SKIP_TEXT.replace(b"5.", b"6.").replace(b"4.", b"5.").replace(b"2.", b"3.").replace(b"1.", b"2.")
    fill(HERE, {"a.txt": b"Terms\n\n1. These terms bind both parties.\n" + renumbered})
    assert new_findings("a.txt") == []


def test_a_second_fault_of_the_same_type_is_new_even_where_the_first_one_stood():
    fill(HERE, {"a.docx": PHANTOM})
    accept("a.docx")
    fill(HERE, {"a.docx": contract(TAX, "", PAY, "", INTEREST)})
    assert new_findings("a.docx") == [("phantom", "1.2")]


def test_the_entry_of_a_mended_fault_does_not_hide_one_elsewhere():
    fill(HERE, {"a.docx": PHANTOM, "b.docx": PHANTOM})
    accept("a.docx")
    fill(HERE, {"a.docx": contract(PAY, INTEREST, TAX, "", "Each sum is paid in euros.")})
    assert new_findings("a.docx") == [("phantom", "1.4")]
    assert new_findings("b.docx") == [("phantom", "1.2")]


def test_a_baseline_moves_with_its_documents_and_works_from_any_folder(monkeypatch):
    fill(HERE, {"old/d/a.docx": PHANTOM})
    invoke("check", "old", "--baseline", "old/baseline.json", "--update-baseline")
    Path("old").rename("new")
    monkeypatch.chdir("new/d")
    assert new_findings("a.docx", "../baseline.json") == []


def test_an_update_keeps_what_it_did_not_look_at_and_drops_what_is_mended_or_gone():
    fill(HERE, dict.fromkeys(("kept.docx", "mended.docx", "gone.docx", "damaged.docx"), PHANTOM))
    accept(".")
    fill(HERE, {"mended.docx": SOUND, "damaged.docx": b"x"})
    Path("gone.docx").unlink()
    accept("mended.docx", "damaged.docx")
    accept("kept.docx", "--select", "skip")
    assert list(json.loads(Path("baseline.json").read_text())["files"]) == ["damaged.docx", "kept.docx"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('{"baseline_version": 2, "files": 0}', "has version 2"),
        ('{"baseline_version": 1, "files": {"a.docx": [{}]}}', "damaged"),
        ("[]", "not a baseline"),
        ('{"baseline_version": 1,\n<<<<<<< HEAD', "damaged at line 2"),
        (PHANTOM, "not a baseline"),
    ],
    ids=["later", "damaged", "other JSON", "a conflict", "a document"],
)
def test_a_file_that_is_no_baseline_of_ours_is_refused_and_left_alone(content, words):
    fill(HERE, {"a.docx": SOUND, "baseline.json": content})
    before = Path("baseline.json").read_bytes()
    result = accept("a.docx")
    assert result.exit_code == 2
    assert words in result.stderr
    assert Path("baseline.json").read_bytes() == before


def test_a_missing_baseline_says_how_to_make_one():
    assert "--update-baseline" in invoke("check", "a.docx", "--baseline", "baseline.json").stderr
