"""A document's references or defined terms as a list to read through: in text, CSV, JSON Lines or HTML."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, fields
from typing import Any, NamedTuple, TextIO

from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.records import SCHEMA_VERSION, to_json
from ooxml_numbering.report.csv import Sheet
from ooxml_numbering.report.plain_text import counted, one_line
from ooxml_numbering.view.glossary import Term, TermPlace
from ooxml_numbering.view.references import Reference

FORMATS = ("text", "csv", "html", "jsonl")


class Row(NamedTuple):
    """Some words with a marked part, and what explains that part."""

    place: str
    before: str
    marked: str
    after: str
    lead: str
    words: str
    is_fault: bool = False


def reference_row(reference: Reference) -> Row:
    sentence, start, end = reference.sentence, reference.start, reference.end
    lead = f"{reference.target} {reference.target_heading}".strip() if reference.target else "Not in this document"
    words = sentence[:start], sentence[start:end], sentence[end:]
    return Row(_place(reference), *words, lead, reference.target_words, not reference.target)


def term_row(term: Term) -> Row:
    return Row(_place(term.place), "", term.term, f" ({counted(len(term.uses), 'use')})", "", term.definition)


def _place(place: Reference | TermPlace) -> str:
    clause = ", ".join(filter(None, (place.scope, place.citation)))
    return clause or (f"Paragraph {place.paragraph_index}" if place.part == MAIN_PART else place.part.capitalize())


def _term_cells(term: Term) -> dict[str, object]:
    return asdict(term.place) | {"term": term.term, "definition": term.definition, "uses": len(term.uses)}


class Listing(NamedTuple):
    noun: str
    headings: tuple[str, str, str]
    row: Callable[[Any], Row]
    columns: tuple[str, ...]
    cells: Callable[[Any], dict[str, object]]


_REFERENCE_COLUMNS = tuple(each.name for each in fields(Reference) if each.name not in ("start", "end"))
_TERM_COLUMNS = ("term", "definition", "uses", "scope", "citation", "part", "paragraph_index")
LISTINGS = {
    "references": Listing("reference", ("In", "Reference", "Leads to"), reference_row, _REFERENCE_COLUMNS, asdict),
    "terms": Listing("defined term", ("In", "Term", "Definition"), term_row, _TERM_COLUMNS, _term_cells),
}

_Files = Iterable[tuple[str, Sequence[Any]]]


def write_listing(stream: TextIO, listing: Listing, output_format: str, files: _Files) -> None:
    """``files`` gives each document's path with its records."""
    if output_format == "csv":
        sheet = Sheet(stream, ("path", *listing.columns))
        for path, records in files:
            for record in records:
                sheet.add({"path": path} | listing.cells(record))
    elif output_format == "jsonl":
        for path, records in files:
            head = {"schema_version": SCHEMA_VERSION, "path": path}
            stream.writelines(f"{to_json(head | asdict(record))}\n" for record in records)
    elif output_format == "html":
        from ooxml_numbering.report.html import whole_page

        rows = ((path, list(map(listing.row, records))) for path, records in files)
        title = f"{listing.noun.capitalize()}s"
        stream.writelines(whole_page("listing.html", title, files=rows, noun=listing.noun, headings=listing.headings))
    else:
        stream.writelines(f"{one_line(line)}\n" for line in _text(listing, files))


def _text(listing: Listing, files: _Files) -> Iterator[str]:
    for path, records in files:
        yield f"{path}: {counted(len(records), listing.noun)}"
        for row in map(listing.row, records):
            yield ""
            yield f"  {row.place}: {row.before}«{row.marked}»{row.after}"
            yield f"    → {': '.join(filter(None, (row.lead, row.words)))}"
        yield ""
