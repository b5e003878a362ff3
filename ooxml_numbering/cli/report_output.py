"""Where a report goes, and in which format."""

from __future__ import annotations

import codecs
import io
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pkgutil import resolve_name
from typing import TextIO, cast

from ooxml_numbering.batch.kinds import CONVERTIBLE_SUFFIXES, suffix_of
from ooxml_numbering.batch.paths import Expansion, Target
from ooxml_numbering.cli.console import Failure, folder_for, text_writer
from ooxml_numbering.read.load import WORD_SUFFIXES
from ooxml_numbering.report.writer import Writer
from ooxml_numbering.write import output as files
from ooxml_numbering.write.seal import is_intact, sealed

_WRITERS = {
    "json": "json:JsonWriter",
    "jsonl": "json:JsonLinesWriter",
    "csv": "csv:CsvWriter",
    "sarif": "sarif:SarifWriter",
    "html": "html:HtmlWriter",
}
FORMATS = ("text", *_WRITERS)
_OTHER_SUFFIXES = {"txt": "text", "md": "markdown", "htm": "html", "ndjson": "jsonl"}
_OUR_JSON_CSV_OR_HTML = re.compile(
    rb'\{\s*"(schema_version|\$schema": "[^"]*sarif)|\xef\xbb\xbf(path|kind)(,[a-z_]+){6,}\r?\n'
    rb'|<!DOCTYPE html>[\s\S]*content="ooxml-numbering'
)


def format_of(output: str | None, formats: Collection[str] = FORMATS, usual: str = "text") -> str:
    """That of the formats which a file's suffix stands for."""
    suffix = suffix_of(output or "").lstrip(".")
    return name if (name := _OTHER_SUFFIXES.get(suffix, suffix)) in formats else usual


def writer_for(output_format: str, stream: TextIO) -> Writer:
    name = _WRITERS.get(output_format)
    return cast(Writer, resolve_name(f"ooxml_numbering.report.{name}")(stream)) if name else text_writer(stream)


@contextmanager
def open_report(output: str | None, output_format: str, *read: Expansion, overwrite: bool) -> Iterator[TextIO]:
    """Standard output, or a stream that replaces the file once it is complete.

    The file may be none of those that are read nor, without ``overwrite``, anything but an earlier report. Text is
    sealed as a copy is, since nothing else would tell it from a document. A new file is as private as those read.
    """
    if output is None:
        yield sys.stdout
        return
    if suffix_of(output) in (*WORD_SUFFIXES, *CONVERTIBLE_SUFFIXES, ".pdf", ".zip"):
        raise Failure(f"{output}: A report cannot have this format. Name an .html file, or use `annotate`.")
    earlier = files.content_of(output)
    is_theirs = earlier and not is_intact(earlier) and not _OUR_JSON_CSV_OR_HTML.match(earlier)
    inputs = {each.path: each.is_named for each in chain(*read)} | {path: True for each in read for path in each.zips}
    # An earlier report in a folder that is scanned is no input.
    files.refuse_inputs(output, [path for path, is_named in inputs.items() if is_named or is_theirs])
    if is_theirs and not overwrite:
        raise files.occupied_error(output)
    with folder_for(output), files.replacing(output, inputs=inputs) as binary:
        if output_format in ("text", "markdown"):
            yield (text := io.StringIO(newline=""))
            binary.write(sealed(text.getvalue().encode(errors="replace")))
        else:
            yield cast(TextIO, codecs.getwriter("utf-8")(binary, "replace"))


def apart_from(output: str | None, documents: Iterable[Target]) -> Iterable[Target]:
    """The documents without the report itself, which may lie in the folder that is scanned."""
    known_as = files.identities(output or sys.stdout)
    return (each for each in documents if not known_as & files.identities(each.path)) if known_as else documents
