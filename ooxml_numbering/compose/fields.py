"""Keep the value of each field of a fragment that depends on its own file: on a property, a variable or a list."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from functools import cached_property
from typing import NamedTuple

from docx.opc.constants import RELATIONSHIP_TYPE

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.markup import W, within
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.conversion.document import TracedDocument, first_argument, style_name
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Field, position_of
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.references.fields.citations import Citation
from ooxml_numbering.write import runs
from ooxml_numbering.write.field_results import is_rewritable, result_elements
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.guards import obstacle
from ooxml_numbering.write.text_boxes import mirror

_PROPERTY_FIELDS = ("TITLE", "SUBJECT", "AUTHOR", "KEYWORDS", "COMMENTS")
_BUILT_IN_PROPERTIES = frozenset({*_PROPERTY_FIELDS, "CATEGORY", "COMPANY", "MANAGER"})
_FULL_OR_OWN = re.compile(r"\\[wn]\b", re.IGNORECASE)
_WORD = re.compile(r"\S+\s+\w")
_LIMB = re.compile(r"\((\w{1,6})\)")


def dissolve_own_values(fragment: DocumentParts, traced: TracedDocument, *, properties: bool) -> None:
    """Keep only the text of each field that shows one of the fragment's variables or, if asked, ``properties``.

    Once updated, it would show the master's value. A field whose name the fragment does not define is meant to.
    """
    for part, field in traced.fields("DOCVARIABLE", *(("DOCPROPERTY", *_PROPERTY_FIELDS) if properties else ())):
        name = " ".join(parse_instruction(field.instruction).arguments).upper()
        if field.end_index >= 0 and (field.kind in _PROPERTY_FIELDS or name in _defined(fragment, field.kind)):
            unlink_field(traced.field_elements(part.name, field))
            mirror(traced.traces[part.name].paragraphs[field.paragraph_index])


def clear_file_names(traced: TracedDocument) -> None:
    """Empty the fields that show the fragment's file name. Word fills in the new one when it updates them."""
    for part, field in traced.fields("FILENAME"):
        if shown := result_elements(traced.traces[part.name], field):
            runs.overwrite(shown, "")
            mirror(traced.traces[part.name].paragraphs[field.paragraph_index])


def follow_lists(master: Master, traced: TracedDocument, own: Catalog, targets: Mapping[Element, Element]) -> None:
    """Make each LISTNUM field count in the list, and at the depth, to which the clauses before it have gone.

    ``targets`` has the master's list for each of the fragment's ``own``.
    """
    for part, field in traced.fields("LISTNUM"):
        if not field.label or (abstract := own.list_of(field.label.definition.num_id)) is None:
            continue
        definition, instruction = field.label.definition, parse_instruction(field.instruction)
        earlier = map(part.paragraphs.__getitem__, reversed(range(position_of(part.paragraphs, field.end_index + 1))))
        item = next(
            (each for each in earlier if each.label and each.label.definition.list_id == definition.list_id), None
        )
        target, level = targets.get(abstract), definition.level
        if item and item.label and (now := master.catalog.definition_of(traced.element(item))):
            target, level = master.catalog.list_of(now.num_id), level + now.level - item.label.definition.level
        if target is not None and (instruction.arguments or level != definition.level):
            name = "".join(f' "{master.numbering.name_of(target, old)}"' for old in instruction.arguments[:1])
            start = f" \\s {instruction.switches['s']}" if "s" in instruction.switches else ""
            traced.set_instruction(part.name, field, f"LISTNUM{name} \\l {level + 1}{start}")


def styles_found_by_name(traced: TracedDocument) -> set[str]:
    """The names, in lower case, of the styles by which fields find a chapter or a running head."""
    chapters = (parse_instruction(field.instruction).switches.get("s", "") for _, field in traced.fields("SEQ"))
    return set(map(style_name, [*chapters, *(first_argument(field) for _, field in traced.fields("STYLEREF"))]))


def _defined(fragment: DocumentParts, kind: str) -> frozenset[str]:
    """The names, in capitals, of the fragment's variables or of its properties."""
    if kind == "DOCVARIABLE":
        variables = within(list(map(fragment.tree, fragment.related("settings"))), W + "docVar")
        return frozenset(each.get(W + "name", "").upper() for each in variables)
    links = fragment.package.rels.values()
    roots = [fragment.tree(link.target_part) for link in links if link.reltype == RELATIONSHIP_TYPE.CUSTOM_PROPERTIES]
    return _BUILT_IN_PROPERTIES.union(each.get("name", "").upper() for each in within(roots, "{*}property"))


class _Pieces(NamedTuple):
    """A field, with the text and the fields around it that belong to the same number."""

    start: int
    end: int
    later: list[Field]
    clauses: list[Clause]
    """Those that the pieces after the first name."""


class AdoptedFields:
    """Makes the fields that cite adopted clauses read well with the master's labels.

    A reference may be a field for "2" and then "(a)". Once (a) has been adopted as 12.1, the pieces become one field.
    """

    def __init__(self, fragment: TracedDocument) -> None:
        self._fragment, self._tree = fragment, fragment.analysis.tree
        self._fields = {
            (each.paragraph, each.field.start): (each, clause)
            for each in fragment.analysis.field_references.citations
            if each.shows_number and each.target and each.target.part.name == MAIN_PART
            if is_rewritable(each.field) and each.field.start < each.field.end
            if (clause := self._tree.clause_at(each.target.paragraph.index))
        }

    def rewrite(self, adopted: Container[Clause], reformed: Container[Clause], full: str, *, has_words: bool) -> None:
        """``reformed`` are the clauses whose labels take another form in the master.

        ``full`` is the switch that gives a whole number there, and ``has_words`` says that its labels have a word.
        """
        absorbed: set[Field] = set()
        for citation, clause in self._fields.values():
            if citation.field not in absorbed:
                pieces = self._pieces(citation, clause)
                absorbed.update(pieces.later)
                field, text = citation.field, citation.paragraph.text
                instruction, shown = field.instruction, text[field.start : field.end]
                if any(each in reformed for each in pieces.clauses) and self._join(citation, pieces):
                    target = self._fragment.element(pieces.clauses[-1].paragraph)
                    instruction = f"REF {self._fragment.bookmarks.on_paragraph(target)} {full} \\h"
                elif clause not in adopted:
                    continue
                elif clause.citation in shown:  # it showed the whole number, and still should
                    instruction = _FULL_OR_OWN.sub(lambda _: full, instruction)
                if has_words and "\\t" not in instruction and not _WORD.match(shown):
                    instruction += " \\t"
                if instruction != field.instruction:
                    self._fragment.set_instruction(citation.part.name, field, instruction)

    def _pieces(self, citation: Citation, clause: Clause) -> _Pieces:
        text, start, end = citation.paragraph.text, citation.field.start, citation.field.end
        later, clauses = [], []
        if clause.parent and text[start] == "(" and text.endswith(clause.parent.citation, 0, start):
            start -= len(clause.parent.citation)
            clauses.append(clause)
        while True:
            following, target = self._fields.get((citation.paragraph, end), (None, None))
            if following and target and clause in list(target.lineage())[1:]:
                later.append(following.field)
                end = following.field.end
            elif (limb := not following and _LIMB.match(text, end)) and (target := self._limbs.get((clause, limb[1]))):
                end = limb.end()
            else:
                return _Pieces(start, end, later, clauses)
            clauses.append(clause := target)

    def _join(self, citation: Citation, pieces: _Pieces) -> bool:
        """Take out all the pieces but the first field. Returns whether that was possible."""
        cut, paragraph, field = self._fragment.cut, citation.paragraph, citation.field
        spare = cut(paragraph, pieces.start, field.start) + cut(paragraph, field.end, pieces.end)
        if not runs.is_plain_text(spare) or any(map(obstacle, spare)):
            return False
        for element in spare:
            runs.remove(element)
        for later in pieces.later:
            unlink_field(self._fragment.field_elements(paragraph.part, later))
        return True

    @cached_property
    def _limbs(self) -> dict[tuple[Clause | None, str], Clause]:
        return {(each.parent, each.marker.core): each for each in reversed(self._tree.clauses)}
