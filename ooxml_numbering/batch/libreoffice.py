"""Convert .doc, .rtf and .odt files to .docx with an installed LibreOffice."""

from __future__ import annotations

import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Generator, Iterable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen, TimeoutExpired, run

from ooxml_numbering.batch import kinds
from ooxml_numbering.batch.paths import Target
from ooxml_numbering.errors import OoxmlNumberingError, UnreadableDocument
from ooxml_numbering.read.load import open_source
from ooxml_numbering.read.word.foreign import OLE_SIGNATURE

TIME_LIMIT = 120.0
NOTE = (
    "This file was converted to .docx by LibreOffice, which can change numbers. Confirm each finding in the original, "
    "and do not take the lack of one as proof."
)
_USUAL_PLACES = (r"C:\Program Files\LibreOffice\program", "/Applications/LibreOffice.app/Contents/MacOS")
# Naming the filter keeps LibreOffice from trying its hundred others on a file that is not what it seems.
_FILTERS = {OLE_SIGNATURE: "MS Word 97", b"{\\rtf": "Rich Text Format", b"PK": "writer8"}
_SAFE_SETTINGS = {"DisableMacrosExecution": "true", "MacroSecurityLevel": "3", "BlockUntrustedRefererLinks": "true"}
_PROFILE = (
    '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
    '<item oor:path="/org.openoffice.Office.Common/Security/Scripting">'
    + "".join(f'<prop oor:name="{name}"><value>{value}</value></prop>' for name, value in _SAFE_SETTINGS.items())
    + "</item></oor:items>"
)


def find_program() -> str:
    for place in (None, *_USUAL_PLACES):
        if program := shutil.which("soffice", path=place) or shutil.which("libreoffice", path=place):
            return program
    raise OoxmlNumberingError("LibreOffice was not found. Install it, or put its program soffice on the PATH.")


def converted(targets: Iterable[Target], program: str, seconds: float | None = None) -> Generator[Target, None, None]:
    """The targets, with a .docx in memory for each that needs converting. They share one private profile."""
    with tempfile.TemporaryDirectory(prefix="ooxml-numbering-", ignore_cleanup_errors=True) as folder:
        profile = Path(folder, "profile")
        (profile / "user").mkdir(parents=True)
        (profile / "user" / "registrymodifications.xcu").write_text(_PROFILE, encoding="utf-8")
        for target in targets:
            if kinds.suffix_of(target.path) in (*kinds.CONVERTIBLE_SUFFIXES, ".dot"):
                try:
                    target = _convert(target, program, profile, min(seconds or TIME_LIMIT, TIME_LIMIT))
                except UnreadableDocument as error:
                    target = target._replace(error=str(error))
            yield target


def _convert(target: Target, program: str, profile: Path, seconds: float) -> Target:
    with open_source(target.source()) as stream:
        data = stream.read()
    reader = next((name for sign, name in _FILTERS.items() if data.startswith(sign)), None)
    if reader is None or (data.startswith(b"PK") and b"[Content_Types].xml" in data):
        return target  # a .docx under another name, or a file whose reader will say what it is
    with tempfile.TemporaryDirectory(dir=profile.parent, ignore_cleanup_errors=True) as folder:
        (original := Path(folder, "document")).write_bytes(data)
        options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--norestore", f"--infilter={reader}"]
        options += ["--convert-to", "docx:MS Word 2007 XML", "--outdir", folder, str(original)]
        _run([program, *options], os.environ | dict.fromkeys(("TMPDIR", "TMP", "TEMP"), folder), seconds)
        if not (result := original.with_suffix(".docx")).exists():
            raise UnreadableDocument("LibreOffice could not convert this file. It may be damaged, or have a password.")
        docx = result.read_bytes()
    return target._replace(read=lambda: docx, notes=(*target.notes, NOTE))


def _run(command: list[str], variables: dict[str, str], seconds: float) -> None:
    try:
        process = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, env=variables, start_new_session=True)
    except OSError as error:
        raise UnreadableDocument(f"LibreOffice could not be started ({error.strerror}).") from None
    try:
        process.wait(seconds)
    except TimeoutExpired:
        raise UnreadableDocument(f"LibreOffice was stopped after {seconds:g} s. Save the file as .docx.") from None
    finally:
        if process.poll() is None:  # soffice only launches the real program, so its children must end too
            if sys.platform == "win32":
                run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
            else:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.wait()
