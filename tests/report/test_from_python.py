"""What a service needs: JSON, a threshold and baselines, with no command line."""

import json
from dataclasses import replace

import pytest

import ooxml_numbering as on
from ooxml_numbering.report.headlines import HEADLINES
from ooxml_numbering.report.triage import rank
from ooxml_numbering.rules.registry import all_rules
from tests.report.samples import DUPLICATE, render
from tests.support.folders import PHANTOM, contract, fill


def test_a_report_gives_the_json_of_its_line():
    report = on.check(PHANTOM)
    assert json.loads(report.to_json()) == report.to_dict() == json.loads(render("jsonl", [report]))


def test_the_gate_takes_a_threshold():
    report = on.Report("a.docx", findings=[replace(DUPLICATE, severity="warning")])
    report.raise_for_errors()
    with pytest.raises(on.NumberingError, match="1 numbering finding in"):
        report.raise_for_errors(fail_on="warning")
    with pytest.raises(ValueError, match="fail_on"):
        report.raise_for_errors("grave")


def test_a_baseline_works_for_a_document_in_memory(tmp_path):
    baseline = on.Baseline(tmp_path / "baseline.json")
    baseline.accept(on.check(PHANTOM))
    baseline.save()
    assert on.Baseline.load(tmp_path / "baseline.json").without_accepted(on.check(PHANTOM)).findings == []


def test_an_update_without_the_signing_check_keeps_what_that_check_accepted(tmp_path):
    path, signing = fill(tmp_path, {"a.docx": contract("The price is [●].")}) / "a.docx", on.Settings(signing=True)
    baseline = on.Baseline(tmp_path / "baseline.json")
    baseline.accept(report := on.check(path, settings=signing), signing)
    baseline.accept(on.check(path))
    assert report.findings and not baseline.without_accepted(report).findings


def test_findings_that_read_alike_have_ids_of_their_own():
    findings = on.check(contract("The Buyer pays.", "", "The Seller delivers.", "", "Risk passes.")).findings
    assert len({finding.id for finding in findings}) == len(findings) == 2


def test_a_warning_in_operative_text_ranks_before_errors_in_notes():
    in_notes = on.Report("a", findings=[replace(DUPLICATE, part="footnotes")] * 3)
    operative = on.Report("b", findings=[replace(DUPLICATE, severity="warning")])
    assert rank(operative) < rank(in_notes) < rank(on.Report("d"))


def test_every_type_of_finding_has_a_headline():
    assert {rule.name for rule in all_rules() if not rule.name.startswith("toc-")} == set(HEADLINES)
