import json
import os
import shutil
import subprocess
import tempfile

import psutil
import pytest

import ooxml_numbering as on
from tests.support.folders import LEGACY_DOC, PHANTOM, SOUND, fill, invoke

INSTALLED = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
RTF = rb"{\rtf1 1. The Buyer pays.\par 2. The Seller delivers.\par 4. Risk passes.\par 5. Title passes.\par}"


def test_without_the_flag_the_refusal_names_it(tmp_path):
    fill(tmp_path, {"a.doc": LEGACY_DOC, "b.rtf": RTF})
    assert invoke("check", tmp_path).stdout.count("--via-libreoffice") == 2


@INSTALLED
def test_old_formats_are_converted_and_the_report_says_so(tmp_path, monkeypatch):
    folder = fill(tmp_path / "in", {"a.docx": PHANTOM, "b.rtf": RTF, "d.doc": b"no document"})
    for suffix in ("doc", "odt"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, folder / "a.docx"]
        subprocess.run(command, check=True, capture_output=True)
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    files = json.loads(invoke("check", folder, "--via-libreoffice", "--format", "json").stdout)["files"]

    assert [
        (
            os.path.basename(file["path"]),
            [each["type"] for each in file["findings"]],
            "LibreOffice" in str(file["notes"]),
        )
        for file in files
    ] == [
        ("a.doc", ["phantom"], True),
        ("a.docx", ["phantom"], False),
        ("a.odt", ["phantom"], True),
        ("b.rtf", ["skip"], True),
        ("d.doc", [], False),
    ]
    assert files[-1]["status"] == "unreadable"
    assert list(scratch.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs a shell script")
def test_a_conversion_past_its_time_limit_is_ended_with_its_children(tmp_path, monkeypatch):
    fill(tmp_path, {"bin/soffice": f"#!/bin/sh\nsleep 600 &\necho $! > {tmp_path}/pid\nwait\n", "in/a.rtf": RTF})
    (tmp_path / "bin/soffice").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    (report,) = on.scan(tmp_path / "in", via_libreoffice=True, timeout=2)
    assert "stopped after 2 s" in report.error
    child = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


def test_a_missing_libreoffice_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    result = invoke("check", fill(tmp_path, {"a.docx": SOUND}), "--via-libreoffice")
    assert result.exit_code == 2 and "LibreOffice was not found" in result.stderr
