"""Time ooxml-numbering on a folder of .docx files, beside the parsing floor, python-docx and LibreOffice.

The floor is what any reader must do: inflate the document, numbering and styles parts, and parse them with lxml.
Readers are compared by CPU time, the best of several rounds for each file, over the files that all of them can read.
LibreOffice converts the files to text in batches, and the time that it needs for an empty file is taken off each.
Scans are compared by the time on the clock.
"""

from __future__ import annotations

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import docx
from lxml import etree

import ooxml_numbering as on

PARTS = ("word/document.xml", "word/numbering.xml", "word/styles.xml")
FLOOR = "floor: inflate and parse"
OFFICE_BATCH = 200  # files for one command line


def parse_parts(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        for name in set(PARTS) & set(archive.namelist()):
            etree.fromstring(archive.read(name))


def read_with_python_docx(path: Path) -> None:
    document = docx.Document(str(path))
    for element in document.element.body.iter(docx.oxml.ns.qn("w:p")):
        _ = docx.text.paragraph.Paragraph(element, document).text


READERS: dict[str, Callable[[Path], object]] = {
    FLOOR: parse_parts,
    "ooxml-numbering: labels": on.labels,
    "ooxml-numbering: full check": on.check,
    "ooxml-numbering: check with terms": partial(on.check, settings=on.Settings(terms=True)),
    "python-docx: text only": read_with_python_docx,
}


def cpu_seconds(reader: Callable[[Path], object], path: Path) -> float:
    began = time.process_time()
    reader(path)
    return time.process_time() - began


def time_readers(paths: list[Path], rounds: int) -> tuple[dict[str, float], list[Path]]:
    """Each reader's total, and the files that it covers. The readers take turns, so a busy spell hits them alike."""
    totals = dict.fromkeys(READERS, 0.0)
    timed = []
    for path in paths:
        try:
            timings = [{name: cpu_seconds(reader, path) for name, reader in READERS.items()} for _ in range(rounds)]
        except Exception as error:
            print(f"Left out {str(path)!r}: {type(error).__name__}", file=sys.stderr)
            continue
        timed.append(path)
        for name in READERS:
            totals[name] += min(timing[name] for timing in timings)
    return totals, timed


def time_libreoffice(office: str, paths: list[Path]) -> tuple[float, int]:
    """CPU seconds without those of starting up, and how many files were converted."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def convert(files: list[Path], destination: str) -> float:
            conversion = ["--convert-to", "txt:Text", "--outdir", str(folder / destination), *map(str, files)]
            before = os.times()
            subprocess.run(
                [office, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", *conversion],
                capture_output=True,
                check=False,
            )
            after = os.times()
            return after.children_user + after.children_system - before.children_user - before.children_system

        empty = folder / "empty.docx"
        docx.Document().save(str(empty))
        convert([empty], "warm-up")  # the first run also builds the profile
        start_up = convert([empty], "warm-up")
        copies = [Path(shutil.copyfile(path, folder / f"{number}.docx")) for number, path in enumerate(paths)]
        batches = [copies[start : start + OFFICE_BATCH] for start in range(0, len(copies), OFFICE_BATCH)]
        seconds = sum(convert(batch, "text") - start_up for batch in batches)
        return max(seconds, 0.0), len(list((folder / "text").glob("*.txt")))


def time_scan(paths: list[Path], jobs: int) -> float:
    began = time.perf_counter()
    for _ in on.scan(paths, jobs=jobs):
        pass
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="how often to time each file and scan (default: 3)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="the workers of the parallel scan")
    parser.add_argument("--no-libreoffice", action="store_true", help="leave out the slowest measurement")
    options = parser.parse_args()
    if min(options.rounds, options.jobs) < 1:
        parser.error("--rounds and --jobs must be at least 1")
    found = sorted(path for path in options.folder.rglob("*") if path.suffix.lower() == ".docx" and path.is_file())
    totals, paths = time_readers(found, options.rounds)
    if not totals[FLOOR]:
        parser.error(f"there are too few readable .docx files in {options.folder}")

    office = None if options.no_libreoffice else shutil.which("soffice") or shutil.which("libreoffice")
    if office and os.name != "nt":  # Windows does not report the CPU time of child processes
        seconds, converted = time_libreoffice(office, paths)
        totals[f"LibreOffice: to text ({converted} files)"] = seconds
    elif not options.no_libreoffice:
        print("LibreOffice is left out: it needs soffice on the PATH, on Linux or macOS.", file=sys.stderr)

    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    print(f"{len(paths)} files, {megabytes:.1f} MB; {platform.system()} {platform.machine()}, {os.cpu_count()} cores;")
    print(f"Python {platform.python_version()}, lxml {etree.__version__}, python-docx {docx.__version__}\n")
    print(f"{'Reader':<36}{'CPU seconds':>12}{'ms a file':>12}{'x the floor':>13}")
    for name, seconds in totals.items():
        print(f"{name:<36}{seconds:>12.2f}{1000 * seconds / len(paths):>12.1f}{seconds / totals[FLOOR]:>13.2f}")

    scans = {jobs: min(time_scan(paths, jobs) for _ in range(options.rounds)) for jobs in sorted({1, options.jobs})}
    print(f"\n{'Scan':<36}{'seconds':>12}{'files a s':>12}{'x one job':>13}")
    for jobs, seconds in scans.items():
        print(f"{f'--jobs {jobs}':<36}{seconds:>12.2f}{len(paths) / seconds:>12.1f}{scans[1] / seconds:>13.2f}")


if __name__ == "__main__":
    main()
