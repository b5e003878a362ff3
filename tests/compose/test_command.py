"""The ``compose`` command."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.compose.documents import FIRST, SECOND, clause, numbers, one_clause, texts
from tests.support.word import docx, paragraph


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    faulty = docx(paragraph("Fees are due.", level=0), paragraph(level=0), paragraph("Interest accrues.", level=0))
    contents = {
        "master.docx": one_clause(),
        "term.docx": one_clause("Term", 4),
        "parts/prices.docx": docx(paragraph("Schedule 1"), clause()),
        "parts/term.docx": faulty,
        "old.docx": b"%PDF-1.7",
    }
    Path("parts").mkdir()
    for name, data in contents.items():
        Path(name).write_bytes(data)


def compose(line):
    return CliRunner().invoke(main, ["compose", *line.split()])


@pytest.mark.parametrize("spelling", ["parts/prices.docx", "./parts/../parts/prices.docx", "prices.docx"])
def test_it_continues_every_fragment_but_those_that_restart(spelling):
    result = compose(f"master.docx term.docx parts/prices.docx --output out.docx --restart {spelling}")
    assert (result.exit_code, result.output) == (0, "Wrote out.docx from master.docx and 2 fragments; no findings.\n")
    assert numbers("out.docx") == FIRST + SECOND + FIRST


@pytest.mark.parametrize(("option", "status"), [("", 1), ("--fail-on never", 0)])
def test_it_names_the_fragment_at_fault_and_still_writes_the_file(option, status):
    result = compose(f"master.docx term.docx parts/term.docx -o out.docx --names {option}")
    name = str(Path("parts/term.docx"))
    assert result.exit_code == status
    assert name in result.stdout
    assert [finding.fragment for finding in on.check("out.docx").findings] == [name]


@pytest.mark.parametrize("option", ["", "--no-names"])
def test_the_names_are_left_out(option):
    compose(f"master.docx parts/term.docx -o out.docx {option}")
    assert [finding.fragment for finding in on.check("out.docx").findings] == [None]


def test_it_replaces_its_own_result_and_no_other_file():
    assert [compose("master.docx term.docx -o out.docx").exit_code for _ in range(2)] == [0, 0]
    Path("out.docx").write_bytes(edited := one_clause("Edited"))
    assert (compose("master.docx term.docx -o out.docx").exit_code, Path("out.docx").read_bytes()) == (2, edited)
    assert compose("master.docx term.docx -o out.docx --force").exit_code == 0
    assert numbers("out.docx") == FIRST + SECOND


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("master.docx old.docx -o out.docx", "old.docx: This is a PDF"),
        ("gone.docx term.docx -o out.docx", "gone.docx: There is no such file"),
        ("master.docx term.docx -o out.docx --restart prices.docx", "not one of the fragments"),
        ("master.docx term.docx -o term.docx", "it is an input"),
        ("master.docx term.docx -o nowhere/out.docx", "Create its folder"),
        ("master.docx term.docx -o out.docm", "End the name in .docx"),
        ("master.docx term.docx -o -", "End the name in .docx"),
    ],
)
def test_a_wrong_call_writes_nothing(line, message):
    result = compose(line)
    assert result.exit_code == 2
    assert message in result.stderr
    assert not Path("out.docx").exists()
    assert Path("term.docx").read_bytes() == one_clause("Term", 4)


def test_it_adopts_and_updates_references():
    Path("law.txt").write_text("7. Law\n7.1 It is English.\n7.2 Clause 7.1 survives.\n")
    assert compose("master.docx law.txt -o out.docx").exit_code == 1
    assert compose("master.docx law.txt -o out.docx --adopt --no-update-references").exit_code == 1
    assert compose("master.docx law.txt -o out.docx --adopt").exit_code == 0
    assert on.labels("out.docx")[-1].text == "Clause 2.1 survives."


def test_it_keeps_a_section():
    Path("plan.docx").write_bytes(docx(paragraph("Plan"), header=paragraph("Annexed")))
    assert "--keep-section" in compose("master.docx plan.docx -o out.docx").stderr
    assert compose("master.docx plan.docx -o out.docx --keep-section plan.docx").stderr == ""
    assert texts(Path("out.docx").read_bytes(), "header") == ["Annexed"]


def test_json_is_the_report_of_the_result():
    result = compose("master.docx parts/term.docx -o out.docx --format json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["path"], report["fragments"]) == (1, "out.docx", ["parts/term.docx"])
    assert [(each["type"], each["fragment"]) for each in report["findings"]] == [("phantom", "term.docx")]


def test_a_fragment_may_come_from_standard_input():
    assert (
        CliRunner().invoke(main, ["compose", "master.docx", "-", "-o", "out.docx"], input=one_clause()).exit_code == 0
    )
    assert numbers("out.docx") == FIRST + SECOND
