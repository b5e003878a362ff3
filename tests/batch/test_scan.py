import multiprocessing
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

import ooxml_numbering as on
from ooxml_numbering import api
from ooxml_numbering.batch import cluster
from ooxml_numbering.settings import PathSettings
from tests.support.folders import LEGACY_DOC, PHANTOM, SKIP_TEXT, SOUND, fill

posix_only = pytest.mark.skipif(os.name != "posix", reason="a named pipe stands in for a file that never ends")

FILES = {"a.docx": SOUND, "b.docx": PHANTOM[:300], "c/d.docx": PHANTOM, "e.doc": LEGACY_DOC, "f.txt": SKIP_TEXT}
OUTCOMES = [("a.docx", []), ("b.docx", None), ("d.docx", ["phantom"]), ("e.doc", None), ("f.txt", ["skip"])]


@pytest.fixture
def folder(tmp_path):
    return fill(tmp_path / "contracts", FILES)


def outcomes(reports):
    return [
        (Path(report.path).name, [finding.type for finding in report.findings] if report.status == "checked" else None)
        for report in reports
    ]


def own_workers():
    workers = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if "ooxml_numbering.batch.worker" in child.cmdline():
                workers.append(child)
    return workers


class Recording(Executor):
    """Runs each task at once, and keeps its job."""

    def __init__(self):
        self.jobs = []

    def submit(self, function, *arguments):
        self.jobs.append(arguments[0])
        future = Future()
        future.set_result(function(*arguments))
        return future


def test_a_scan_reports_on_each_file_in_path_order_as_check_would(folder):
    reports = list(on.scan(folder, jobs=2))
    assert outcomes(reports) == OUTCOMES
    assert reports[2] == on.check(folder / "c" / "d.docx")
    assert ".doc" in reports[3].error
    assert not own_workers()


def test_settings_are_narrowed_to_each_path(folder):
    settings = on.Settings(per_path=[PathSettings(paths=["c/*"], ignore=["phantom"])], root=folder)
    assert dict(outcomes(on.scan(folder, settings=settings, executor=Recording()))) == dict(OUTCOMES) | {"d.docx": []}


@pytest.mark.parametrize("options", [{"jobs": 0}, {"timeout": 0}, {"settings": on.Settings(select=["skp"])}])
def test_a_wrong_call_is_refused_before_the_first_report(folder, options):
    with pytest.raises(ValueError):
        on.scan(folder, **options)


@pytest.mark.parametrize(
    "create", [ThreadPoolExecutor, lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))]
)
def test_any_executor_gives_the_same_reports_and_stays_open(folder, create, caplog):
    with create() as executor:
        assert outcomes(on.scan(folder, executor=executor)) == OUTCOMES
        assert executor.submit(abs, -1).result() == 1
    assert not caplog.records


def test_workers_that_cannot_reach_the_files_are_sent_their_bytes(folder, monkeypatch):
    shared, apart = Recording(), Recording()
    expected = list(on.scan(folder, executor=shared))
    monkeypatch.setattr(cluster, "stamp", lambda path: object())  # the worker sees another file
    assert list(on.scan(folder, executor=apart)) == expected
    assert not any(sent.data for sent in shared.jobs)
    assert [sent.data for sent in apart.jobs if sent.data] == list(FILES.values())


def test_an_executor_that_breaks_costs_no_file(folder, caplog):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        executor.submit(os._exit, 1)
        assert outcomes(on.scan(folder, executor=executor, jobs=1)) == OUTCOMES
    assert "checked on this machine" in caplog.text


def test_an_executor_that_stalls_costs_no_file(folder):
    release = threading.Event()
    with ThreadPoolExecutor(1) as executor:
        executor.submit(release.wait)
        try:
            reports = list(on.scan(folder / "a.docx", executor=executor, timeout=1))
        finally:
            release.set()
    assert outcomes(reports) == [("a.docx", [])]


def test_a_fault_in_the_checker_costs_that_file_only(folder, monkeypatch):
    def faulty(path, check=api.check, **options):
        return 1 / 0 if path.endswith("a.docx") else check(path, **options)

    monkeypatch.setattr(api, "check", faulty)
    reports = list(on.scan(folder, executor=Recording()))
    assert "ZeroDivisionError" in reports[0].error
    assert outcomes(reports[1:]) == OUTCOMES[1:]


def test_only_a_bounded_number_of_files_is_in_flight(tmp_path):
    executor = Recording()
    next(on.scan(fill(tmp_path, {f"{number}.docx": SOUND for number in range(200)}), executor=executor, jobs=2))
    assert len(executor.jobs) < 50


@posix_only
def test_a_file_past_its_time_limit_costs_that_file_only(folder, tmp_path):
    os.mkfifo(tmp_path / "a-pipe.docx")
    reports = list(on.scan([tmp_path / "a-pipe.docx", folder], jobs=1, timeout=2))
    assert "time limit of 2 s" in reports[0].error
    assert outcomes(reports[1:]) == OUTCOMES


@posix_only
@pytest.mark.parametrize(("kills", "outcome"), [(1, ["phantom"]), (2, None)])
def test_a_killed_worker_costs_at_most_its_file(folder, tmp_path, kills, outcome):
    pipe = tmp_path / "a-pipe.docx"
    os.mkfifo(pipe)

    def interfere():
        for attempt in range(2):
            with open(pipe, "wb") as stream:  # opens once a worker is on this file
                if attempt >= kills:
                    stream.write(PHANTOM)
                    return
                (worker,) = own_workers()
                worker.kill()
                while worker.is_running():
                    time.sleep(0.01)

    threading.Thread(target=interfere, daemon=True).start()
    assert outcomes(on.scan([pipe, folder], jobs=1, timeout=60)) == [("a-pipe.docx", outcome), *OUTCOMES]


@posix_only
def test_closing_a_scan_ends_its_workers_even_in_mid_file(folder, tmp_path):
    os.mkfifo(tmp_path / "pipe.docx")
    reports = on.scan([folder / "a.docx", tmp_path / "pipe.docx"], jobs=1)
    next(reports)
    assert own_workers()
    reports.close()
    assert not own_workers()


def test_a_script_needs_no_main_guard_under_the_spawn_start_method(folder, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, sys, ooxml_numbering as on\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print(*(len(report.findings) for report in on.scan(sys.argv[1])))\n"
    )
    done = subprocess.run([sys.executable, script, folder], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("0 0 1 0 1\n", "")


def test_files_are_checked_in_this_process_where_no_worker_can_start(folder, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(folder / "no-python"))
    assert outcomes(on.scan(folder)) == OUTCOMES
