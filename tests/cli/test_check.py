import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml

from ooxml_numbering.cli.console import interrupts_held
from ooxml_numbering.cli.report_output import FORMATS
from ooxml_numbering.write.seal import sealed
from tests.support.folders import COMMAND, LEGACY_DOC, PHANTOM, SKIP_TEXT, SOUND, contract, fill, invoke
from tests.support.word import docx, paragraph

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and terminals")
HERE = Path()


@pytest.mark.parametrize(
    ("content", "options", "status"),
    [
        (SOUND, [], 0),
        (PHANTOM, [], 1),
        (PHANTOM, ["--fail-on", "never"], 0),
        (PHANTOM, ["--fail-on", "info"], 1),
        (PHANTOM, ["--ignore", "skip,phantom"], 0),
        (PHANTOM, ["--select", "skip"], 0),
        (PHANTOM, ["--select", "skip", "--select", "ph*"], 1),
        (LEGACY_DOC, ["--fail-on", "never"], 2),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else str(value),
)
def test_the_exit_status_tells_sound_from_broken_from_unreadable(content, options, status):
    fill(HERE, {"a.docx": content})
    assert invoke("check", "a.docx", *options).exit_code == status


def test_a_warning_fails_only_when_asked_to():
    fill(HERE, {"a.docx": PHANTOM, "ooxml-numbering.toml": 'severities = { phantom = "warning" }'})
    assert [invoke("check", "a.docx", *more).exit_code for more in ([], ["--fail-on", "warning"])] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--select", "skp"], 'Did you mean "skip"?'),
        (["--jobs", "0"], "--jobs"),
        (["--timeout", "nan"], "--timeout"),
        (["--encoding", "klingon"], "Unknown encoding"),
        (["--config", "missing.toml"], "missing.toml"),
        (["--update-baseline"], "needs --baseline"),
        (["--output", "."], "Cannot write"),
        (["--output", "a.docx/report.json"], "Cannot write"),
    ],
)
def test_a_wrong_call_names_its_fault_and_prints_no_result(arguments, words):
    fill(HERE, {"a.docx": SOUND})
    result = invoke("check", "a.docx", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_a_folder_without_documents_is_not_called_clean_unless_they_were_excluded():
    fill(HERE, {"scans/a.msg": "x", "drafts/a.docx": PHANTOM})
    result = invoke("check", "scans")
    assert result.exit_code == 2
    assert "Passed over 1 document in other formats" in result.stdout
    assert invoke("check", "drafts/a.docx", "--exclude", "drafts").exit_code == 0


def test_json_has_the_shape_of_the_interface():
    fill(HERE, {"lease.docx": PHANTOM, "old.doc": LEGACY_DOC})
    result = invoke("check", "old.doc", "lease.docx", "--format", "json")
    report = json.loads(result.stdout)
    assert report["summary"] == {"files": 2, "unreadable": 1, "error": 1, "warning": 0, "info": 0}
    lease, old = report["files"]
    (finding,) = lease["findings"]
    assert (finding["type"], finding["location"], finding["paragraph_index"]) == ("phantom", "1.2", 2)
    assert (old["path"], old["status"], old["findings"], result.exit_code) == ("old.doc", "unreadable", [], 2)


def test_notes_go_to_standard_error_and_into_a_report_file():
    fill(HERE, {"a.docx": docx(paragraph("Terms"), '<w:altChunk r:id="chunk"/>')})
    result = invoke("check", "a.docx")
    assert "altChunk" in result.stderr
    assert "altChunk" not in result.stdout
    invoke("check", "a.docx", "--output", "report.txt")
    assert "altChunk" in Path("report.txt").read_text(encoding="utf-8")


def test_a_note_that_many_files_share_is_counted_and_not_repeated():
    fill(HERE, {f"{number}.docx": docx(paragraph("Terms"), '<w:altChunk r:id="chunk"/>') for number in range(9)})
    notes = invoke("check", ".", "--jobs", 1).stderr
    assert (notes.count("Note on"), notes.count("Note on 6 more files")) == (4, 1)


@pytest.mark.parametrize("output_format", ["text", "html"])
def test_a_report_is_the_same_bytes_for_any_number_of_jobs(output_format):
    files = [each for day in range(4) for each in (SOUND, contract(f"Pay on day {day}.", "", "Interest runs."), b"x")]
    fill(HERE, {f"{number}.docx": each for number, each in enumerate(files)})
    one, three = (invoke("check", ".", "--format", output_format, "-j", jobs).stdout_bytes for jobs in (1, 3))
    assert one == three
    assert b"4 errors" in one


@pytest.mark.parametrize("output_format", FORMATS)
def test_the_suffix_of_the_output_chooses_the_format_and_the_file_holds_what_would_be_printed(output_format):
    fill(HERE, {"חוזה.docx": PHANTOM})
    written = invoke("check", "חוזה.docx", "--output", f"out/report.{output_format}")
    printed = invoke("check", "חוזה.docx", "--format", output_format)
    assert (written.exit_code, written.stdout) == (1, "")
    expected = sealed(printed.stdout_bytes) if output_format == "text" else printed.stdout_bytes
    assert Path(f"out/report.{output_format}").read_bytes() == expected


@pytest.mark.parametrize("output", ["d/a.docx", "d/terms.txt", "other.docx", "signed.pdf", "other.rtf"])
def test_a_report_never_replaces_a_document(output):
    files = {"d/a.docx": SOUND, "d/terms.txt": SKIP_TEXT, "other.docx": SOUND}
    files |= {"signed.pdf": b"%PDF-1.7", "other.rtf": b"{\\rtf1}"}
    fill(HERE, files)
    assert invoke("check", "d", "--output", output).exit_code == 2
    assert Path(output).read_bytes() == files[output]


def test_a_text_report_in_the_scanned_folder_is_not_checked_and_can_be_written_again():
    fill(HERE, {"a.docx": PHANTOM})
    for _ in range(2):
        assert invoke("check", ".", "--output", "report.txt").exit_code == 1
        assert "Checked 1 file: 1 error.\n" in Path("report.txt").read_text(encoding="utf-8")


def test_output_is_utf8_whatever_the_locale():
    fill(HERE, {"a.docx": contract("הקונה ישלם את המחיר")})
    environment = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    done = subprocess.run([*COMMAND, "labels", "a.docx"], capture_output=True, env=environment, check=True)
    assert "1.1 הקונה ישלם" in done.stdout.decode()


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("name", ["check", "labels"])
def test_a_closed_pipe_ends_quietly_and_is_not_taken_for_a_finding(name, unbuffered):
    fill(HERE, {"a.docx": SOUND})
    reading, writing = os.pipe()
    os.close(reading)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run([*COMMAND, name, "a.docx"], stdout=writing, stderr=subprocess.PIPE, env=environment)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_with_standard_output_closed_the_exit_status_still_tells():
    fill(HERE, {"a.docx": SOUND})
    done = subprocess.run([*COMMAND, "check", "a.docx"], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (0, b"")


def test_checking_one_file_imports_nothing_that_it_does_not_use():
    fill(HERE, {"a.docx": PHANTOM})
    script = (
        "import sys; from ooxml_numbering.cli import main\ntry: main()\nfinally: print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script, "check", "a.docx"], capture_output=True, encoding="utf-8")
    modules = set(done.stderr.split())
    assert done.returncode == 1
    assert "lxml" in modules
    assert not modules & {
        "docx",
        "docxcompose",
        "jinja2",
        "distributed",
        "csv",
        "concurrent.futures",
        "multiprocessing",
    }
    unused = "edit compose batch.pool report.json report.csv report.sarif report.html report.baseline".split()
    assert not modules & {f"ooxml_numbering.{name}" for name in unused}


@posix_only
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_scan_ends_at_once_with_valid_output_and_no_worker_left(stop):
    fill(HERE, {"a.docx": PHANTOM})
    os.mkfifo("b.docx")
    command = [*COMMAND, "check", "a.docx", "b.docx", "--format", "json", "-j", "1"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as scan:
        opening = b"".join(scan.stdout.readline() for _ in range(5))
        workers = psutil.Process(scan.pid).children()
        scan.send_signal(stop)
        rest, notes = scan.communicate(timeout=30)
    report = json.loads(opening + rest)
    assert [file["path"] for file in report["files"]] == ["a.docx"]
    assert (report["summary"]["interrupted"], scan.returncode) == (True, 130)
    assert b"Traceback" not in notes
    assert [worker.is_running() for worker in workers] == [False]


def test_a_signal_waits_until_the_record_in_hand_is_written():
    written = []
    with pytest.raises(KeyboardInterrupt), interrupts_held():
        signal.raise_signal(signal.SIGTERM)
        written.append("record")
    assert written == ["record"]


@posix_only
def test_a_terminal_gets_colour_and_a_progress_bar():
    fill(HERE, {"a.docx": PHANTOM, "b.docx": SOUND})
    screen, terminal = os.openpty()
    shown = b""
    with subprocess.Popen(
        [*COMMAND, "check", "."], stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    ):
        os.close(terminal)
        with suppress(OSError):
            while piece := os.read(screen, 4096):
                shown += piece
    os.close(screen)
    assert b"1/2" in shown
    assert b"\x1b[1;31merror" in shown


def test_the_pre_commit_hook_checks_word_files_and_not_their_lock_files():
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    names = ["a.docx", "d/B.DOTM", "d/~$a.docx", "README.md"]
    taken = [name for name in names if re.search(hook["files"], name) and not re.search(hook["exclude"], name)]
    assert taken == names[:2]
    program, *arguments = hook["entry"].split()
    fill(HERE, {"a.docx": PHANTOM})
    assert (program, invoke(*arguments, "a.docx").exit_code) == ("ooxml-numbering", 1)
