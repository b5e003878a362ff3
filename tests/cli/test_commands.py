import json
from importlib.metadata import version
from pathlib import Path

import pytest

from ooxml_numbering.cli import COMMANDS
from tests.support.folders import LEGACY_DOC, SOUND, contract, fill, invoke
from tests.support.word import TRACKED, docx, paragraph, run

HERE = Path()


def test_the_version_is_that_of_the_distribution():
    assert invoke("--version").stdout == f"ooxml-numbering {version('ooxml-numbering')}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(name):
    assert f"\n  {name} " in invoke("--help").stdout
    assert f" {name} [OPTIONS]" in invoke(name, "--help").stdout


def test_an_unknown_command_is_a_wrong_call():
    assert invoke("console").exit_code == 2


def test_labels_are_listed_with_their_paragraph_indices():
    fill(HERE, {"a.docx": contract("Pay\tnow.")})
    assert invoke("labels", "a.docx").stdout.splitlines()[:3] == [
        "0  1. Payment",
        "1    1.1 Pay now.",
        "2  2. Governing law",
    ]


def test_labels_as_json_hold_every_attribute():
    fill(HERE, {"a.docx": contract("Pay.")})
    printed = json.loads(invoke("labels", "a.docx", "--format", "json").stdout)
    assert printed["schema_version"] == 1
    assert printed["paragraphs"][1] == {
        "part": "document", "paragraph_index": 1, "label": "1.1", "display": "1.1", "level": 1, "values": [1, 1],
        "num_id": 1, "is_bullet": False, "text": "Pay.", "uncertain": False,
    }  # fmt: skip


def test_the_rejected_view_undoes_an_inserted_clause():
    inserted = paragraph(
        f"<w:ins {TRACKED}>{run('New')}</w:ins>", level=0, properties=f"<w:rPr><w:ins {TRACKED}/></w:rPr>"
    )
    fill(HERE, {"a.docx": docx(inserted, paragraph("Old", level=0))})
    assert "2. Old" in invoke("labels", "a.docx").stdout
    assert "1. Old" in invoke("labels", "a.docx", "--view", "rejected").stdout


@pytest.mark.parametrize("command", ["labels", "outline"])
def test_an_unreadable_file_is_named_with_its_cause(command):
    fill(HERE, {"old.docx": LEGACY_DOC})
    result = invoke(command, "old.docx")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: old.docx: This is a Word 97")


def test_the_outline_is_an_indented_tree():
    fill(HERE, {"a.docx": SOUND})
    assert invoke("outline", "a.docx").stdout.splitlines()[:2] == [
        "0  1. Payment",
        "1    1.1 The Buyer shall pay the price.",
    ]


def test_the_outline_comes_as_json_and_as_markdown():
    fill(HERE, {"a.docx": SOUND})
    block = json.loads(invoke("outline", "a.docx", "--format", "json").stdout)["blocks"][2]
    assert (block["citation"], block["parent"], block["origin"]) == ("1.2", 0, "automatic")
    assert "Interest runs on late sums" in invoke("outline", "a.docx", "--format", "markdown").stdout


@pytest.mark.parametrize("output_format", ["text", "json", "markdown"])
def test_a_document_cannot_drive_the_terminal(output_format):
    fill(HERE, {"a.txt": "1. The Buyer shall pay \x1b]0;title\x07 the \x9b2J price.\n2. The Seller shall deliver.\n"})
    printed = invoke("outline", "a.txt", "--format", output_format).stdout
    assert "Buyer" in printed
    assert not set(printed) & set("\x1b\x07\x9b")


def test_a_rule_is_explained_with_both_examples():
    (rule,) = json.loads(invoke("rules", "skip", "--format", "json").stdout)["rules"]
    failing, passing = invoke("rules", "skip").stdout.split("Fails:")[1].split("Passes:")
    assert (failing.split(), passing.split()) == (rule["failing"].split(), rule["passing"].split())


def test_an_unknown_rule_gets_a_suggestion():
    result = invoke("rules", "fantom")
    assert result.exit_code == 2
    assert 'Did you mean "phantom"?' in result.stderr
