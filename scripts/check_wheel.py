"""Build the wheel, install it in a clean environment, and use it away from the checkout.

Usage: python scripts/check_wheel.py
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from environment import ROOT, create, fail, program

PACKAGE = "ooxml_numbering"
SOUND, FAULTY = "sound-services-agreement.docx", "skip-software-licence.docx"
OLD, NEW = "cleaning-draft-1.docx", "cleaning-draft-2.docx"
TYPED, CONTENTS = "typed-equipment-hire.docx", "contents-hebrew-book.toc"


def build(folder: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "--wheel-dir", str(folder), str(ROOT)]):
        fail("The wheel could not be built.")
    return next(folder.glob("*.whl"))


def check_contents(wheel: Path) -> None:
    """Every file of the package ships, data and templates included, and nothing else does."""
    files = (path for path in (ROOT / PACKAGE).rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    wanted = {path.relative_to(ROOT).as_posix() for path in files} | {f"{PACKAGE}/py.typed"}
    with zipfile.ZipFile(wheel) as archive:
        shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
    if shipped != wanted:
        fail(f"The wheel lacks {sorted(wanted - shipped)} and should not hold {sorted(shipped - wanted)}.")


def check_command(command: list[str], folder: Path) -> None:
    def run(status: int, *arguments: str) -> str:
        done = subprocess.run([*command, *arguments], cwd=folder, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != status:
            fail(f"`{' '.join(arguments)}` exited with {done.returncode}, not {status}:\n{done.stderr}")
        return done.stdout

    run(0, "check", SOUND)
    findings = json.loads(run(1, "check", FAULTY, "--format", "json"))["files"][0]["findings"]
    if [(finding["type"], finding["location"]) for finding in findings] != [("skip", "2.3")]:
        fail(f"The installed command gave the wrong findings for {FAULTY}: {findings}")
    run(1, "check", FAULTY, "--format", "html")
    run(1, "compare", OLD, NEW, "--format", "html")
    run(0, "fix", NEW, "--against", OLD, "--update-references", "--output", "fixed.docx")
    run(0, "annotate", FAULTY, "--signing", "--output", "annotated.docx")
    run(0, "convert", TYPED, "--output", "converted.docx")
    run(0, "compose", SOUND, OLD, "--adopt", "--fail-on", "never", "--output", "composed.docx")
    run(0, "toc", CONTENTS, "--fail-on", "never")
    run(0, "outline", SOUND, "--format", "jsonl")
    run(0, "labels", SOUND)
    run(0, "rules")
    with subprocess.Popen([*command, "serve", "--no-browser"], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)
            connection.request("GET", "/")
            if b"Try a sample" not in connection.getresponse().read():
                fail("The installed command does not serve its page.")
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        wheel = build(folder)
        check_contents(wheel)
        create(folder / "venv", f"{wheel}[web]")
        for sample in (SOUND, FAULTY, OLD, NEW, TYPED, CONTENTS):
            shutil.copy(ROOT / "sample_docs" / sample, folder)
        check_command([str(program(folder / "venv", "ooxml-numbering"))], folder)
        check_command([str(program(folder / "venv", "python")), "-m", PACKAGE], folder)
    print(f"{wheel.name} is complete, and every command works outside the checkout.")


if __name__ == "__main__":
    main()
