import json
import shutil
from pathlib import Path

import jsonschema
import pytest
from click.testing import CliRunner

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.support.findings import typed
from tests.support.word import docx

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads((Path(on.__file__).parent / "data" / "clause.schema.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_docs", tmp_path / "sample_docs")
    monkeypatch.chdir(tmp_path)


def outline(*arguments):
    return CliRunner().invoke(main, ["outline", *arguments])


def test_a_folder_gives_one_valid_line_for_each_clause():
    result = outline("sample_docs")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    validator = jsonschema.Draft202012Validator(SCHEMA)
    for line in lines:
        validator.validate(line)
    assert list(lines[0]) == list(SCHEMA["properties"])
    assert len({(line["path"], line["full_citation"]) for line in lines}) == len(lines) > 100
    assert result.exit_code == 0


def test_a_file_that_cannot_be_read_is_named_and_the_others_are_written():
    Path("sample_docs/broken.docx").write_bytes(b"PK\x03\x04")
    result = outline("sample_docs", "--output", "clauses.jsonl")
    assert (result.exit_code, "broken.docx" in result.stderr) == (2, True)
    assert "website-terms.txt" in Path("clauses.jsonl").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        "sample_docs --format json",
        "sample_docs/website-terms.txt --tables",
        "sample_docs/website-terms.txt --format jsonl --explain",
        "sample_docs/website-terms.txt --output sample_docs/website-terms.txt",
        "missing/*.docx",
    ],
)
def test_a_call_that_makes_no_sense_is_refused(arguments):
    result = outline(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")


def test_explain_gives_the_reasons_for_clauses_and_references():
    Path("a.docx").write_bytes(docx(typed("1. Rent is due.\n2. Clause 1 and section 9 of the Finance Act apply.")))
    blocks = json.loads(outline("a.docx", "--explain", "--format", "json").stdout)["blocks"]
    assert all(block["reasons"] for block in blocks)
    assert "“section 9” means another document: it names another work." in blocks[1]["reasons"]
    assert all(f"· {reason}" in outline("a.docx", "--explain").stdout for reason in blocks[1]["reasons"])
