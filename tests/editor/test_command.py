"""``edit`` runs the steps of a JSON file."""

import json

import jsonschema
import pytest
from click.testing import CliRunner

from ooxml_numbering.cli import main
from ooxml_numbering.editor.steps import SCHEMA
from tests.editor.contracts import contract, lines

STEPS = [
    {"op": "insert", "after": "1", "heading": "Audit", "text": "Records are kept."},
    {"op": "insert", "under": "step 1", "text": "See terms.docx"},
    {"op": "delete", "clause": "1.2(a)", "keep_number": True},
    {"op": "move", "clause": "2.2", "before": "2.1"},
    {"op": "replace", "clause": "Payment", "old": "30", "new": "45"},
]


@pytest.fixture
def edit(tmp_path, monkeypatch):
    def run(steps, *options, encoding="utf-8"):
        (tmp_path / "steps.json").write_text(steps if isinstance(steps, str) else json.dumps(steps), encoding)
        return CliRunner().invoke(main, ["edit", "in.docx", "--steps", "steps.json", *options])

    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.docx").write_bytes(contract("fields"))
    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_steps_follow_the_schema_and_are_done(edit, tmp_path, encoding):
    jsonschema.validate(STEPS, SCHEMA)
    result = edit(STEPS, "-o", "out.docx", encoding=encoding)
    assert result.exit_code == 0 and "5 steps" in result.output
    assert lines((tmp_path / "out.docx").read_bytes())[5:11] == [
        *("2. Audit", "2.1 Records are kept.", "2.2 See terms.docx", "3. Payment"),
        "3.1 Interest runs on a sum that is late under clause 3.2.",
        "3.2 The Customer shall pay within 45 days.",
    ]


def test_a_dry_run_writes_nothing(edit, tmp_path):
    [record] = json.loads(edit(STEPS, "--dry-run", "-o", "out.docx", "--format", "json").stdout)["files"]
    assert record["changed"] and record["output"] is None and not (tmp_path / "out.docx").exists()


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("{", "not JSON"),
        ({}, "must be a list"),
        ([{"op": "rename"}], "Step 1: Each step"),
        ([STEPS[0], {"op": "delete", "clause": 2}], "Step 2: “clause” must be a string"),
        ([{"op": "delete", "clause": "2", "keepnumber": True}], "takes no “keepnumber”"),
        ([{"op": "replace", "clause": "2", "old": "30"}], "“new” is missing"),
        ([STEPS[0], {"op": "delete", "clause": "9"}], "Step 2 (delete 9)"),
    ],
)
def test_wrong_steps_are_named_and_nothing_is_written(edit, tmp_path, steps, message):
    result = edit(steps, "-o", "out.docx")
    assert result.exit_code == 2 and message in result.output and not (tmp_path / "out.docx").exists()


def test_the_help_offers_no_encoding_since_only_word_files_are_edited():
    assert "--encoding" not in CliRunner().invoke(main, ["edit", "--help"]).stdout
