import csv
import io
import json
from dataclasses import fields, replace
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from ooxml_numbering import Finding, Report
from ooxml_numbering.cli.report_output import FORMATS
from ooxml_numbering.report.text import TextWriter
from tests.report.samples import DUPLICATE, REPORTS, render, saying

SCHEMA = json.loads((files("ooxml_numbering") / "data" / "report.schema.json").read_bytes())
SARIF_SCHEMA = json.loads((Path(__file__).parent / "sarif" / "sarif-2.1.0-rtm.5.json").read_bytes())
CONTROLS = "\x1b[2J\x07\x9b\u202e\u2028\udcff"


def rows(reports, **options):
    return list(csv.DictReader(io.StringIO(render("csv", reports).removeprefix("\ufeff"), newline=""), **options))


def test_text_is_grouped_by_file_and_ends_with_the_totals():
    assert render("text", REPORTS) == (
        "lease.docx\n"
        "  error    duplicate at Schedule 2, 4.3 (paragraph 41)\n"
        "           Two clauses are numbered 4.3.\n"
        '           Text:     "The Tenant shall insure"\n'
        "           Expected: 4.4\n"
        "           Cause:    The number was typed by hand.\n"
        "           To mend:  Renumber this clause.\n"
        "           See also: 4.3 (paragraph 40): The first clause with this number.\n\n"
        "  note     An altChunk was not read.\n\n"
        "old.doc\n"
        "  unreadable\n"
        "           Save it as .docx.\n\n"
        "terms #1.txt\n"
        "  info     skip at 3 (line 3)\n"
        "           Clause 3 is missing.\n\n"
        "Checked 3 files: 1 error, 1 for information in 2 files. 1 file could not be read. See the notes on 1 file.\n"
    )


def test_text_is_folded_to_the_width_of_a_terminal():
    stream = io.StringIO()
    TextWriter(stream, width=60).add(Report("a.docx", findings=[replace(DUPLICATE, cause="long words " * 30)]))
    assert max(map(len, stream.getvalue().splitlines())) <= 60
    assert stream.getvalue().count("words") == 30


def test_the_expected_number_is_shown_when_the_message_only_holds_a_longer_one():
    assert "Expected: 4\n" in render("text", [Report("a.docx", findings=[replace(DUPLICATE, expected="4")])])


@pytest.mark.parametrize("output_format", FORMATS)
def test_no_format_lets_through_a_control_character_or_fails_on_an_undecodable_name(output_format):
    assert not set(render(output_format, [saying(CONTROLS)]).encode().decode()) & set("\x1b\x07\x9b\u202e\u2028")


@pytest.mark.parametrize("reports", [REPORTS, []], ids=["some", "none"])
def test_json_and_json_lines_follow_the_published_schema_and_agree(reports):
    whole = json.loads(render("json", reports))
    lines = [json.loads(line) for line in render("jsonl", reports).splitlines()]
    for value in (whole, *lines):
        jsonschema.validate(value, SCHEMA)
    assert lines == [{"schema_version": 1} | file for file in whole["files"]]


def test_the_schema_describes_every_attribute_and_refuses_a_wrong_report():
    report = json.loads(render("json", REPORTS))
    finding = report["files"][1]["findings"][0]
    attributes = {f.name for f in fields(Finding)} - {"context", "fault", "group"}
    assert set(finding) == set(SCHEMA["$defs"]["finding"]["properties"]) == attributes
    finding["severity"] = "critical"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(report, SCHEMA)


def test_json_keeps_text_exactly_and_other_scripts_readable():
    printed = render("jsonl", [saying("חוזה\n" + CONTROLS)])
    assert json.loads(printed)["path"] == "חוזה\n" + CONTROLS
    assert "חוזה" in printed


def test_csv_has_a_mark_for_excel_and_a_row_for_each_finding_and_note_and_for_every_file():
    assert render("csv", []).startswith("\ufeffpath,")
    assert [(row["path"], row["status"], row["type"], row["location"]) for row in rows(REPORTS)] == [
        ("a sound.docx", "checked", "", ""),
        ("lease.docx", "checked", "duplicate", "4.3"),
        ("lease.docx", "checked", "note", ""),
        ("old.doc", "unreadable", "", ""),
        ("terms #1.txt", "checked", "skip", "3"),
    ]


def test_csv_gives_an_identical_file_one_row_unless_its_settings_gave_another_result():
    first = replace(REPORTS[1], digest="1")
    reports = [first, replace(first, path="copy.docx"), replace(first, path="lenient/lease.docx", findings=[])]
    assert [(row["path"], row["type"], row["same_as"]) for row in rows(reports)[2:]] == [
        ("copy.docx", "", "lease.docx"),
        ("lenient/lease.docx", "note", ""),
    ]


def test_the_page_of_a_finding_is_given_and_a_file_with_unread_pages_is_not_called_sound():
    signed = Report("a.pdf", findings=[replace(DUPLICATE, page=7)])
    assert rows([signed])[0]["page"] == "7"
    assert "page 7" in render("html", [signed]) and "4.3, page 7)" in render("sarif", [signed])
    partly = render("html", [Report("a.pdf", notes=["Page 2 was not read."], unread_pages=[2])])
    assert "<b>1</b> only partly read" in partly and "<b>0</b> with no findings" in partly


def test_a_related_place_in_a_pdf_is_given_by_its_page():
    finding = replace(DUPLICATE, page=3, related=(replace(DUPLICATE.related[0], page=2),))
    assert "4.3 (page 2): The first" in render("text", [Report("a.pdf", findings=[finding])])


def test_csv_says_where_a_related_place_is():
    assert rows(REPORTS)[1]["related"] == "4.3 (paragraph 40): The first clause with this number."


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1", "a;=1+1;", 'a;"=1', "a\n=1"])
def test_no_csv_cell_is_a_formula(text, delimiter):
    lines = io.StringIO(render("csv", [saying(text)]), newline="")
    cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip(' \t\r"').startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("number", "cell"),
    [("1.10", "'1.10"), ("(1)", "'(1)"), ("3-1", "'3-1"), ("26.3", "26.3"), ("10", "10"), ("1.10(a)", "1.10(a)")],
)
def test_a_number_that_a_spreadsheet_would_change_is_marked_as_text(number, cell):
    assert rows([saying(number)])[0]["location"] == cell


@pytest.mark.parametrize("reports", [REPORTS, [], [saying("a {0} [b](c)")]], ids=["some", "none", "odd"])
def test_sarif_is_valid(reports):
    log = json.loads(render("sarif", reports))
    jsonschema.Draft4Validator(SARIF_SCHEMA).validate(log)
    (run,) = log["runs"]
    assert {result["ruleId"] for result in run["results"]} == {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert not any("](" in result["message"]["text"] for result in run["results"])


def test_sarif_gives_lines_for_text_paragraphs_for_word_and_a_failure_for_an_unread_file():
    (run,) = json.loads(render("sarif", REPORTS))["runs"]
    word, text = (result["locations"][0] for result in run["results"])
    assert [result["level"] for result in run["results"]] == ["error", "note"]
    assert word["logicalLocations"][0]["fullyQualifiedName"] == "document/paragraph[41]"
    assert text["physicalLocation"] == {"artifactLocation": {"uri": "terms%20%231.txt"}, "region": {"startLine": 3}}
    (invocation,) = run["invocations"]
    assert invocation["executionSuccessful"] is False
    assert [notice["level"] for notice in invocation["toolExecutionNotifications"]] == ["note", "error"]
