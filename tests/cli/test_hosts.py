"""The command on other systems, under hardship, and in pipelines."""

import json
import os
import signal
import stat
import subprocess
import sys
import types
import unicodedata
from pathlib import Path

import click.core
import pytest

import ooxml_numbering as on
from ooxml_numbering.cli import main, report_output
from tests.support.folders import COMMAND, PHANTOM, SKIP_TEXT, SOUND, contract, fill, invoke

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs links, limits and signals as POSIX has them")
COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "Bail été.docx") for form in ("NFC", "NFD"))


@pytest.fixture
def as_on_windows(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(click.core, "os", types.SimpleNamespace(**vars(os) | {"name": "nt"}))
        monkeypatch.setattr(sys, "argv", ["ooxml-numbering", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code

    return run


def test_windows_arguments_arrive_whole(tmp_path, as_on_windows):
    fill(tmp_path, {"Lease [1].docx": PHANTOM, "Lease 1.docx": SOUND, "draft1.docx": PHANTOM, "~$ase 1.docx": b"x"})
    assert as_on_windows("check", "Lease [1].docx") == 1
    assert as_on_windows("check", "*.docx", "--exclude", "draft*", "--exclude", "Lease [1].docx") == 0


def test_a_missing_name_with_brackets_is_not_taken_for_another_file(tmp_path):
    fill(tmp_path, {"Lease 1.docx": SOUND})
    assert invoke("check", "Lease [1].docx").exit_code == 2


def test_a_pattern_works_inside_a_folder_with_brackets(tmp_path):
    fill(tmp_path, {"[2026]/a.docx": PHANTOM, "2/a.docx": SOUND})
    assert invoke("check", "[2026]/*.docx").exit_code == 1


def test_the_lock_file_that_a_shell_puts_beside_its_document_is_left_out(tmp_path):
    fill(tmp_path, {"agreement.docx": SOUND, "~$reement.docx": b"x"})
    assert invoke("check", "agreement.docx", "~$reement.docx").exit_code == 0


def test_composed_and_decomposed_names_are_one_name(tmp_path):
    fill(tmp_path, {DECOMPOSED: PHANTOM})
    assert invoke("check", COMPOSED).exit_code == 1
    assert invoke("check", ".", "--exclude", COMPOSED).exit_code == 0
    invoke("check", ".", "--baseline", "b.json", "--update-baseline")
    os.rename(DECOMPOSED, COMPOSED)
    assert invoke("check", COMPOSED, "--baseline", "b.json").exit_code == 0


@pytest.mark.parametrize("command", ["annotate", "fix", "convert"])
@pytest.mark.parametrize("options", [[], ["--exclude", "final"]])
def test_a_document_in_an_output_folder_among_the_inputs_is_not_replaced(tmp_path, command, options):
    fill(tmp_path, {"deal/lease.docx": PHANTOM, "deal/final/lease.docx": SOUND})
    result = invoke(command, "deal", "-o", "deal/final", *options)
    assert result.exit_code == 2 and "not an untouched copy" in result.stderr
    assert Path("deal/final/lease.docx").read_bytes() == SOUND


@pytest.mark.parametrize("command", ["annotate", "fix", "convert"])
def test_our_own_copy_is_replaced_after_its_source_has_changed(tmp_path, command):
    for data in (SOUND, PHANTOM, contract("Other words.", "", "More words.")):
        fill(tmp_path, {"deal/lease.docx": data})
        assert invoke(command, "deal", "-o", "deal/final").exit_code == 0


def test_a_document_that_is_left_out_for_lying_in_the_output_folder_is_named(tmp_path):
    fill(tmp_path, {"deal/lease.docx": PHANTOM, "deal/final/loan.docx": PHANTOM, "deal/letter.pdf": b"%PDF-1.4"})
    notes = invoke("annotate", "deal", "-o", "deal/final").stderr
    assert "loan.docx" in notes and "letter.pdf" in notes


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "a.docx", "-o", "ooxml-numbering.toml"],
        ["annotate", "a.docx", "-o", "ooxml-numbering.toml"],
        ["check", "a.docx", "--against", "old.txt", "-o", "old.txt"],
        ["fix", "a.docx", "--against", "old/a.docx", "-o", "old"],
        ["check", ".", "--exclude", "old.txt", "-o", "old.txt"],
    ],
)
def test_nothing_that_a_run_reads_is_its_output(tmp_path, arguments):
    files = {"a.docx": PHANTOM, "old/a.docx": SOUND, "old.txt": SKIP_TEXT, "ooxml-numbering.toml": b"ignore = []"}
    fill(tmp_path, files)
    assert invoke(*arguments).exit_code == 2
    assert {name: Path(name).read_bytes() for name in files} == files


@POSIX
@pytest.mark.parametrize("options", [["-o", "link.json"], ["--baseline", "link.json", "--update-baseline"]])
def test_reports_and_baselines_follow_links_and_stay_private(tmp_path, options):
    fill(tmp_path, {"a.docx": PHANTOM, "real.json": "" if "-o" in options else '{"baseline_version": 1, "files": {}}'})
    os.chmod("real.json", 0o600)
    os.symlink("real.json", "link.json")
    invoke("check", "a.docx", *options)
    assert os.path.islink("link.json") and "phantom" in Path("real.json").read_text()
    assert stat.S_IMODE(os.stat("real.json").st_mode) == 0o600


@POSIX
def test_a_report_that_cannot_be_finished_leaves_the_earlier_one(tmp_path):
    import resource

    fill(tmp_path, {"a.docx": PHANTOM, "report.html": "earlier"})
    result = subprocess.run(
        [*COMMAND, "check", "a.docx", "-o", "report.html", "--force"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
    )
    assert result.returncode == 2 and "report.html" in result.stderr
    assert (sorted(os.listdir()), Path("report.html").read_text()) == (["a.docx", "report.html"], "earlier")


@pytest.mark.parametrize("arguments", [["check"], ["labels"], ["fix", "--dry-run"]])
def test_short_memory_gives_a_message_and_status_2(tmp_path, monkeypatch, arguments):
    def exhaust(*_, **__):
        raise MemoryError

    monkeypatch.setattr("ooxml_numbering.read.word.reader.WordReader.__init__", exhaust)
    result = invoke(*arguments, fill(tmp_path, {"a.docx": PHANTOM}) / "a.docx")
    assert result.exit_code == 2 and "not enough memory" in result.output


@POSIX
def test_ctrl_c_during_start_up_gives_no_traceback():
    script = (
        "import runpy, signal, sys\n"
        "sys.addaudithook(lambda event, names: event == 'import' and names[0] == 'click' and signal.raise_signal(2))\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "runpy.run_module('ooxml_numbering', run_name='__main__')"
    )
    result = subprocess.run([sys.executable, "-c", script, "rules"], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")


@pytest.mark.parametrize("output_format", report_output.FORMATS)
def test_every_format_names_the_documents_that_were_passed_over(tmp_path, output_format):
    fill(tmp_path, {"lease.docx": SOUND, "side-letter.pages": b"Pages", "tool.py": "pass"})
    result = invoke("check", ".", "--format", output_format)
    assert result.exit_code == 0 and "side-letter.pages" in result.stdout
    assert ("tool.py" in result.stdout) == (output_format in ("csv", "html"))


def test_sarif_has_a_line_and_a_fingerprint_that_outlasts_edits_elsewhere(tmp_path):
    def results(data):
        fill(tmp_path, {"a.txt": data, "b.docx": PHANTOM})
        return json.loads(invoke("check", ".", "--format", "sarif").stdout)["runs"][0]["results"]

    before, after = results(SKIP_TEXT), results(b"Terms of sale\n" + SKIP_TEXT)
    assert [each["locations"][0]["physicalLocation"]["region"]["startLine"] for each in after] == [4, 1]
    assert before[0]["partialFingerprints"] == after[0]["partialFingerprints"] != after[1]["partialFingerprints"]


@pytest.mark.parametrize(("data", "status"), [(PHANTOM, 1), (SKIP_TEXT, 1), (SOUND, 0), (b"", 2), (b"<html>", 2)])
def test_a_dash_is_standard_input(data, status):
    assert invoke("check", "-", stdin=data).exit_code == status


def test_a_copy_can_be_made_of_standard_input():
    assert invoke("fix", "-", "-o", "copy.docx", stdin=PHANTOM).exit_code == 0
    assert on.check("copy.docx").findings == []


def test_the_signing_check_fails_on_its_warnings_unless_told_otherwise(tmp_path):
    fill(tmp_path, {"a.docx": contract("The price is [●].", "Interest runs on late sums.")})
    options = ([], ["--signing"], ["--signing", "--fail-on", "error"])
    assert [invoke("check", "a.docx", *given).exit_code for given in options] == [0, 1, 0]


def test_each_document_is_checked_against_the_earlier_draft_of_its_name(tmp_path):
    clauses = ["The Buyer shall pay the price.", "Interest runs on late sums.", "Nothing in clause 1.2 is a penalty."]
    later = contract("The Seller shall send an invoice.", *clauses)
    fill(tmp_path, {"old/a.docx": contract(*clauses), "new/a.docx": later, "new/b.docx": later})
    a, b = json.loads(invoke("check", "new", "--against", "old", "--format", "json").stdout)["files"]
    assert [(each["type"], each["expected"]) for each in a["findings"]] == [("outdated-reference", "1.3")]
    assert "checked alone" in b["notes"][0]
    missing = invoke("check", "new", "--against", "nowhere.docx")
    assert missing.exit_code == 2 and "nowhere.docx" in missing.stderr


def test_files_checked_together_keep_their_own_reports(tmp_path):
    main_terms = "MASTER AGREEMENT\n1. Services\n1.1 The fees are in paragraph 9 of Schedule 1.\n1.2 They are fixed.\n"
    fill(tmp_path, {"a.txt": main_terms, "b.txt": "Schedule 1\nFees\n1. Ten pounds.\n2. Plus tax.\n", "c.docx": b"x"})
    files = json.loads(invoke("check", ".", "--together", "--format", "json").stdout)["files"]
    assert [(file["status"], len(file["findings"])) for file in files] == [
        ("checked", 1),
        ("checked", 0),
        ("unreadable", 0),
    ]


@POSIX
def test_a_copy_stopped_by_sigterm_leaves_no_temporary_file(tmp_path, monkeypatch):
    fill(tmp_path, {"a.docx": PHANTOM})
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGTERM))
    assert (invoke("annotate", "a.docx", "-o", "out/b.docx").exit_code, os.listdir()) == (130, ["a.docx"])
