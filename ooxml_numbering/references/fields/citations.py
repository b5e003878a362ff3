"""The fields and links that name a bookmark, each with its target."""

from __future__ import annotations

import re
from typing import NamedTuple

from ooxml_numbering.model.document import Document, Field, Paragraph, Part, Trait
from ooxml_numbering.read.word.instructions import Instruction, bookmark_of, parse_instruction
from ooxml_numbering.references.fields.bookmarks import Bookmarks, Target

CITING_KINDS = frozenset({"REF", "PAGEREF", "NOTEREF", "FTNREF", "LINK", "HYPERLINK"})
_GENERATED_NAME = re.compile(r"(?<=_Ref)\d+")
_TOP = "_top"  # the start of the document, which needs no bookmark


class Citation(NamedTuple):
    """A field or link that names a bookmark."""

    part: Part
    paragraph: Paragraph
    field: Field
    name: str
    target: Target | None
    """``None`` when the bookmark is gone."""
    instruction: Instruction
    """For its switches."""

    @property
    def shows_number(self) -> bool:
        switches = self.instruction.switches
        return self.field.kind == "REF" and ("r" in switches or "w" in switches or "n" in switches)


def citations_in(document: Document, bookmarks: Bookmarks) -> list[Citation]:
    """Those that a reader sees, outside tables of contents."""
    citations = []
    parsed: dict[str, Instruction] = {}
    for part in document.parts:
        for field in part.fields:
            if field.kind not in CITING_KINDS or not (paragraph := shown_in(part, field)):
                continue
            name = bookmark_of(field)
            if name and name.lower() != _TOP:
                # Most instructions differ only in the name that Word gave the bookmark, so the rest is parsed once.
                written = "" if field.kind == "LINK" else _GENERATED_NAME.sub("", field.instruction)
                instruction = parsed.get(written) or parsed.setdefault(written, parse_instruction(written))
                citations.append(Citation(part, paragraph, field, name, bookmarks.target(name), instruction))
    if all(citation.target for citation in citations):
        return citations
    assigned = {bookmark_of(f).lower() for part in document.parts for f in part.fields if f.kind in ("SET", "ASK")}
    return [each for each in citations if each.target or not (each.name.lower() in assigned or _may_be_other(each))]


def shown_in(part: Part, field: Field) -> Paragraph | None:
    paragraph = part.paragraph(field.paragraph_index) if field.shown else None
    return None if paragraph is None or paragraph.traits & Trait.CONTENTS else paragraph


def stored_result(field: Field, paragraph: Paragraph) -> str:
    """The part of a field's result that lies in its first paragraph."""
    return paragraph.text[field.start : field.end if field.end_index == field.paragraph_index else None]


def _may_be_other(citation: Citation) -> bool:
    """A lone word that is no bookmark may be the keyword of another program's field, or a translated one."""
    is_lone_word = citation.field.kind == "REF" and citation.field.instruction[:4].upper().rstrip() != "REF"
    return is_lone_word and not citation.name.startswith("_") and not citation.shows_number
