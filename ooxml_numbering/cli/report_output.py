"""Where the report of ``check`` goes, and in which format."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ooxml_numbering.cli.console import Failure, text_writer
from ooxml_numbering.read.load import WORD_SUFFIXES

if TYPE_CHECKING:
    from ooxml_numbering.batch.paths import Expansion, Target
    from ooxml_numbering.report.writer import Writer

_WRITERS = {
    "json": ("json", "JsonWriter"),
    "jsonl": ("json", "JsonLinesWriter"),
    "csv": ("csv", "CsvWriter"),
    "sarif": ("sarif", "SarifWriter"),
    "html": ("html", "HtmlWriter"),
}
FORMATS = ("text", *_WRITERS)
_DOCUMENT_SUFFIXES = (*WORD_SUFFIXES, ".doc", ".rtf", ".odt", ".pdf")
_TEXT_REPORT_END = re.compile(rb"(^|\n)(Checked [\d,]+ files?:|No file was checked\.)[^\n]*\n\Z")


def format_of(output: str | None) -> str:
    """The format that a file's suffix stands for."""
    suffix = os.path.splitext(output or "")[1].lower().lstrip(".")
    return {"htm": "html", "ndjson": "jsonl"}.get(suffix, suffix if suffix in FORMATS else "text")


def writer_for(output_format: str, stream: TextIO) -> Writer:
    if output_format == "text":
        return text_writer(stream)
    module, name = _WRITERS[output_format]
    writer: Writer = getattr(import_module(f"ooxml_numbering.report.{module}"), name)(stream)
    return writer


def refuse_to_overwrite(output: str, documents: Expansion, baseline: str | None) -> None:
    """Stop if the report would take the place of an input."""
    if output.lower().endswith(_DOCUMENT_SUFFIXES):
        raise Failure(
            f"{output}: A report cannot have this format. Name an .html file, or use `annotate` for Word comments."
        )
    if baseline is not None and os.path.realpath(output) == os.path.realpath(baseline):
        raise Failure(f"{output}: This is the baseline. Write the report to another file.")
    if os.path.isfile(output):
        status = os.stat(output)
        is_input = any(_is_file(target.path, status) for target in documents)
        if is_input and not _TEXT_REPORT_END.search(Path(output).read_bytes()):  # an earlier report is no document
            raise Failure(f"{output}: This is one of the documents to check. Write the report to another file.")


@contextmanager
def open_output(output: str | None) -> Iterator[TextIO]:
    if output is None:
        yield sys.stdout
        return
    try:
        Path(output).parent.mkdir(parents=True, exist_ok=True)
        stream = open(output, "w", encoding="utf-8", errors="replace", newline="")  # noqa: SIM115
    except OSError as error:
        raise Failure(f"{output}: The report cannot be written ({error.strerror}).") from None
    with stream:
        yield stream


def apart_from(stream: TextIO, documents: Iterable[Target]) -> Iterable[Target]:
    """The documents without the report itself, which may be growing in the folder that is scanned."""
    with suppress(OSError, ValueError):  # a stream in memory has no descriptor
        status = os.fstat(stream.fileno())
        if status.st_ino:
            return (target for target in documents if not _is_file(target.path, status))
    return documents


def _is_file(path: str, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.stat(path), status)
    except (OSError, ValueError):
        return False
