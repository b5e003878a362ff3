import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.folders import SKIP_TEXT, contract, fill, invoke

NODE = [sys.executable, str(Path(__file__).with_name("dask_node.py"))]


@pytest.fixture
def start():
    with ExitStack() as stack:

        def start_node(*arguments, stderr=subprocess.DEVNULL):
            process = subprocess.Popen([*NODE, *map(str, arguments)], stdout=subprocess.PIPE, stderr=stderr, bufsize=0)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start_node


def test_a_cluster_that_loses_a_worker_in_mid_scan_gives_the_report_of_a_local_run(tmp_path, start):
    phantoms = contract(*["The Buyer shall pay.", ""] * 12)
    files = {f"{number:02}.docx": phantoms for number in range(80)} | {"bad.docx": b"x", "terms.txt": SKIP_TEXT}
    folder, log = fill(tmp_path / "contracts", files), tmp_path / "log"
    address = start("scheduler").stdout.readline().decode().strip()
    workers = [start("worker", address, log, disk) for disk in ("shared", "apart")]
    assert all(worker.stdout.readline() for worker in workers)

    scan = start("command", "check", folder, "--format", "jsonl", "--scheduler", address, stderr=subprocess.PIPE)
    # The report is larger than a pipe holds, so the scan cannot end before the rest is read.
    opening = b"".join(scan.stdout.readline() for _ in range(10))
    workers[0].kill()
    done_at_kill = len(log.read_text().splitlines())
    rest, notes = scan.communicate(timeout=120)

    assert opening + rest == invoke("check", folder, "--format", "jsonl").stdout_bytes
    assert scan.returncode == 2
    assert b"this machine" not in notes
    checks = [line.split() for line in log.read_text().splitlines()]
    assert done_at_kill < len(files) <= len(checks)
    assert len({pid for pid, _ in checks}) == 2
    assert checks[-1][1] == "bytes"


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_stopped_cluster_scan_leaves_a_valid_report_and_no_traceback(tmp_path, start):
    folder = fill(tmp_path / "contracts", {f"{number:03}.txt": SKIP_TEXT for number in range(600)})
    address = start("scheduler").stdout.readline().decode().strip()
    workers = [start("worker", address, tmp_path / "log", "shared") for _ in range(2)]
    assert all(worker.stdout.readline() for worker in workers)

    scan = start("command", "check", folder, "--format", "json", "--scheduler", address, stderr=subprocess.PIPE)
    opening = b"".join(scan.stdout.readline() for _ in range(200))
    scan.terminate()
    rest, notes = scan.communicate(timeout=60)

    assert (json.loads(opening + rest)["summary"]["interrupted"], scan.returncode) == (True, 130)
    assert b"Traceback" not in notes, notes.decode()


def test_an_address_where_no_scheduler_answers_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr("ooxml_numbering.batch.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = invoke("check", tmp_path, "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "No Dask scheduler answers" in result.stderr


def test_without_dask_the_error_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = invoke("check", tmp_path, "--scheduler", "unused")
    assert result.exit_code == 2
    assert "ooxml-numbering[cluster]" in result.stderr


def test_the_scheduler_needs_the_package_too(tmp_path, start):
    folder = fill(tmp_path / "contracts", {"terms.txt": SKIP_TEXT})
    address = start("scheduler", "0.0.1").stdout.readline().decode().strip()
    assert start("worker", address, tmp_path / "log", "shared").stdout.readline()
    scan = start("command", "check", folder, "--scheduler", address, stderr=subprocess.PIPE)
    _, notes = scan.communicate(timeout=120)
    assert scan.returncode == 2 and b"scheduler" in notes and b"version 0.0.1" in notes
