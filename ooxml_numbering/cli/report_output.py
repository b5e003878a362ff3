"""Where a report goes, and in which format."""

from __future__ import annotations

import codecs
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, TextIO, cast

from ooxml_numbering.batch import kinds
from ooxml_numbering.cli.console import Failure, text_writer
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, WORD_SUFFIXES
from ooxml_numbering.write import output as files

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
_NEVER_A_REPORT = (*WORD_SUFFIXES, *kinds.CONVERTIBLE_SUFFIXES, ".pdf", ".zip")
_TEXT_DOCUMENTS = TEXT_SUFFIXES + LATEX_SUFFIXES
_JSON_CSV_OR_OUR_PAGE = re.compile(rb'\{\s*"|\xef\xbb\xbf\w+,\w+,|<!DOCTYPE html>.*ooxml-numbering', re.DOTALL)


def format_of(output: str | None) -> str:
    """The format that a file's suffix stands for."""
    suffix = kinds.suffix_of(output or "").lstrip(".")
    return {"htm": "html", "ndjson": "jsonl"}.get(suffix, suffix if suffix in FORMATS else "text")


def writer_for(output_format: str, stream: TextIO) -> Writer:
    if output_format == "text":
        return text_writer(stream)
    module, name = _WRITERS[output_format]
    writer: Writer = getattr(import_module(f"ooxml_numbering.report.{module}"), name)(stream)
    return writer


def refuse_to_overwrite(output: str, *read: Expansion, overwrite: bool = False) -> None:
    """Stop if the report would take the place of an input or, without ``overwrite``, of any other document."""
    from ooxml_numbering.write.seal import is_intact

    if kinds.suffix_of(output) in _NEVER_A_REPORT:
        raise Failure(
            f"{output}: A report cannot have this format. Name an .html file, or use `annotate` for Word comments."
        )
    earlier = files.content_of(output)
    may_be_text = _suffix(output) in (*_NEVER_A_REPORT, *_TEXT_DOCUMENTS, ".html", ".htm") and earlier
    is_document = kinds.is_packaged(earlier) or (
        may_be_text and not is_intact(earlier) and not _JSON_CSV_OR_OUR_PAGE.match(earlier)
    )
    for documents in read:  # an earlier report in a folder that is scanned is no input
        inputs = [target.path for target in documents if is_document or target.is_named]
        files.refuse_inputs(output, [*inputs, *documents.zips])
    if is_document and not overwrite:
        raise files.occupied_error(output)


@contextmanager
def open_output(output: str | None) -> Iterator[TextIO]:
    """Standard output, or a stream that replaces the file once it is complete.

    Text that has the name of a document is sealed as a copy is, so that the next run can tell it from one.
    """
    if output is None:
        yield sys.stdout
        return
    with files.folder_for(output), files.replacing(output) as binary:
        if _suffix(output) in _TEXT_DOCUMENTS:
            from ooxml_numbering.write.seal import sealed

            yield (text := io.StringIO(newline=""))
            data = text.getvalue().encode(errors="replace")
            binary.write(data if _JSON_CSV_OR_OUR_PAGE.match(data) else sealed(data))
        else:
            yield cast(TextIO, codecs.getwriter("utf-8")(binary, "replace"))


def apart_from(output: str | None, documents: Iterable[Target]) -> Iterable[Target]:
    """The documents without the report itself, which may lie in the folder that is scanned."""
    known_as = files.identities(output or sys.stdout)
    return (each for each in documents if not known_as & files.identities(each.path)) if known_as else documents


def _suffix(path: str) -> str:
    return kinds.suffix_of(os.path.realpath(path))
