"""The ``convert`` command, and what both faces promise about files."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.conversion.documents import labels, typed
from tests.support.copies import entries
from tests.support.flat_opc import flat_opc

DATA = typed("1.\tPrice", "2.\tSee clause 1 and clause 9.")


def run(*arguments):
    return CliRunner().invoke(main, ["convert", *map(str, arguments)])


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.docx").write_bytes(DATA)
    return tmp_path / "in"


def test_a_folder_is_converted_and_a_bad_file_does_not_stop_it(folder):
    (folder / "0.docx").write_bytes(b"damaged")
    result = run(folder, "--output", folder.with_name("out"))
    assert result.exit_code == 2
    assert "2 labels, 1 reference made automatic" in result.stdout
    assert "“clause 9” at 2" in result.stdout
    assert [path.name for path in folder.with_name("out").iterdir()] == ["a.docx"]
    assert (folder / "a.docx").read_bytes() == DATA


def test_a_dry_run_as_json(folder):
    (record,) = json.loads(run(folder, "--dry-run", "--format", "json").stdout)["files"]
    assert (record["labels"], record["output"], record["error"]) == (2, None, None)
    assert [(each["kind"], each["text"]) for each in record["left"]] == [("reference", "clause 9")]
    assert run(folder).exit_code == 2


def test_an_input_is_never_overwritten_nor_its_format_changed(folder):
    for destination in (folder / "a.docx", folder / "a.pdf"):
        with pytest.raises(on.WriteError):
            on.convert(folder / "a.docx", destination)
    assert [path.read_bytes() for path in folder.iterdir()] == [DATA]


def test_flat_opc_stays_flat(tmp_path):
    on.convert(
        flat_opc({name: xml.decode() for name, xml in entries(DATA).items()}).encode(), copy := tmp_path / "copy.xml"
    )
    assert (copy.read_bytes()[:5], labels(copy)) == (b"<?xml", ["1.", "2."])


def test_wrong_arguments(tmp_path):
    with pytest.raises(ValueError, match='"automatic" or "text"'):
        on.convert(DATA, None, to="typed")
    (tmp_path / "terms.txt").write_text("1. Price")
    with pytest.raises(on.UnreadableDocument, match="Word file"):
        on.convert(tmp_path / "terms.txt", None)


def test_a_reference_to_another_file_of_the_folder_stays_typed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("deal").mkdir()
    main_terms = typed("CORE TERMS", "1.\tServices", "1.1\tSchedule 1 applies.", "2.\tLiability", "2.1\tIt is capped.")
    lines = "1.\tCharges", "1.1\tCredits count under Clause 2 (Liability).", "2.\tReviews", "2.1\tThey are yearly."
    Path("deal/core-terms.docx").write_bytes(main_terms)
    Path("deal/schedule-1.docx").write_bytes(typed("Schedule 1 (Charges)", *lines))
    assert "another file of the contract" in CliRunner().invoke(main, ["convert", "deal", "--dry-run"]).stdout
    assert on.convert("deal/schedule-1.docx", None, others=["deal/core-terms.docx"]).references == 0
