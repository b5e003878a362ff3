"""Say what a file is when it is not a Word package."""

from __future__ import annotations

OLE_SIGNATURE = bytes.fromhex("d0cf11e0a1b11ae1")
SAVE_AS_DOCX = "open it in Word and save it as .docx."
_LOCK_FILE_BYTES = 162
_OLE_STREAMS = {
    "EncryptedPackage": "This file is protected by a password; remove the password in Word and save a copy.",
    "WordDocument": "This is a Word 97-2003 .doc file; save it as .docx.",
    "Workbook": "This is an Excel 97-2003 workbook, not a Word document.",
    "PowerPoint Document": "This is a PowerPoint 97-2003 presentation, not a Word document.",
}
_MAIN_ROOTS = {
    "workbook": "This is an Excel workbook, not a Word document.",
    "presentation": "This is a PowerPoint presentation, not a Word document.",
    "wordDocument": f"This is a Word 2003 XML file; {SAVE_AS_DOCX}",
    "html": f"This is an HTML page, not a Word package; {SAVE_AS_DOCX}",
}


def describe_bytes(data: bytes, name: str) -> str:
    """Why these bytes, which are neither a zip nor Flat OPC, cannot be read."""
    head = data[:1024].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if not data:
        return "The file is empty. Check that it was saved or downloaded completely."
    if name.startswith("~$") or (len(data) == _LOCK_FILE_BYTES and data[0] < 54 and b"\0" in data):
        return "This is the lock file that Word keeps beside an open document; check the document itself."
    if data.startswith(OLE_SIGNATURE):
        found = (message for stream, message in _OLE_STREAMS.items() if stream.encode("utf-16-le") in data)
        return next(found, "This is an old binary Office file, such as a Word 97-2003 .doc; save it as .docx.")
    if head.startswith(b"{\\rtf"):
        return f"This is an RTF file; {SAVE_AS_DOCX}"
    if b"%pdf-" in head:
        return (
            "This is a PDF, which holds only printed pages, so its wording and its numbers cannot be changed. "
            "Work on the Word file that it was made from. `check`, `outline`, `compare` and `annotate` read a PDF."
        )
    if b"<html" in head or head.startswith((b"<!doctype html", b"mime-version")):
        return _MAIN_ROOTS["html"]
    if head.startswith(b"version https://git-lfs"):
        return "This is a Git LFS pointer; run `git lfs pull` to fetch the document."
    if name.lower().endswith(".pdf"):
        return "This is not a PDF, whatever its name says. It may be damaged, so get a fresh copy."
    if name.lower().endswith((".txt", ".md", ".markdown", ".toc", ".cot")):
        return "This is a text file, and a Word document is needed here. Text files can still be read by `check`."
    return "This is not a Word document. Save it as .docx, or name it .txt or .md if it is plain text."


def describe_root(local_name: str) -> str:
    """Why a package or an XML file with this root element cannot be read."""
    return _MAIN_ROOTS.get(local_name, "This XML is not a Word document. Save the document from Word as .docx.")
