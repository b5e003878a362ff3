"""Where the report of ``check`` goes, and in which format."""

from __future__ import annotations

import codecs
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, cast

from ooxml_numbering.cli.console import Failure, text_writer
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES
from ooxml_numbering.write.output import identities, replacing, write_error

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
_DOCUMENT_SUFFIXES = (*WORD_SUFFIXES, ".doc", ".rtf", ".odt", ".pdf", ".zip")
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


def refuse_to_overwrite(output: str, documents: Expansion) -> None:
    """Stop if the report would take the place of a document."""
    if output.lower().endswith(_DOCUMENT_SUFFIXES):
        raise Failure(
            f"{output}: A report cannot have this format. Name an .html file, or use `annotate` for Word comments."
        )
    if not os.path.isfile(output):
        return
    known_as, real = identities(output), Path(os.path.realpath(output))
    # One that the scan leaves out, because it is excluded or is a README, is still somebody's document.
    is_document = output.lower().endswith(TEXT_SUFFIXES + LATEX_SUFFIXES) and any(
        real.is_relative_to(os.path.realpath(folder)) for folder in documents.folders
    )
    is_document = is_document or any(known_as & identities(target.path) for target in documents)
    if is_document and real.stat().st_size and not _TEXT_REPORT_END.search(real.read_bytes()):
        raise Failure(f"{output}: This is one of the documents to check. Write the report to another file.")


@contextmanager
def open_output(output: str | None) -> Iterator[TextIO]:
    """Standard output, or a stream that replaces the file once it is complete."""
    if output is None:
        yield sys.stdout
        return
    try:
        Path(output).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(output, error) from None
    with replacing(output) as binary:
        yield cast(TextIO, codecs.getwriter("utf-8")(binary, "replace"))


def apart_from(output: str | None, documents: Iterable[Target]) -> Iterable[Target]:
    """The documents without the report itself, which may lie in the folder that is scanned."""
    known_as = identities(output or sys.stdout)
    return (target for target in documents if not known_as & identities(target.path)) if known_as else documents
