"""Keep the value of each field of a fragment that depends on its own file: on a property, a variable or a list."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from docx.opc.constants import RELATIONSHIP_TYPE

from ooxml_numbering.compose.catalog import Catalog
from ooxml_numbering.compose.markup import W, within
from ooxml_numbering.compose.master import Master
from ooxml_numbering.compose.parts import DocumentParts
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.document import Document, Field, Part, position_of
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.field_results import set_field_result
from ooxml_numbering.write.fields import unlink_field
from ooxml_numbering.write.text_boxes import mirror

_PROPERTY_FIELDS = ("TITLE", "SUBJECT", "AUTHOR", "KEYWORDS", "COMMENTS")
_BUILT_IN_PROPERTIES = frozenset({*_PROPERTY_FIELDS, "CATEGORY", "COMPANY", "MANAGER"})


def dissolve_own_values(fragment: DocumentParts, traced: TracedDocument, *, properties: bool) -> None:
    """Keep only the text of each field that shows one of the fragment's variables or, if asked, ``properties``.

    Once updated, it would show the master's value. A field whose name the fragment does not define is meant to.
    """
    for part, field in _fields(
        traced.document, "DOCVARIABLE", *(("DOCPROPERTY", *_PROPERTY_FIELDS) if properties else ())
    ):
        name = " ".join(parse_instruction(field.instruction).arguments).upper()
        if field.end_index >= 0 and (field.kind in _PROPERTY_FIELDS or name in _defined(fragment, field.kind)):
            unlink_field(traced.field_elements(part.name, field))
            mirror(traced.traces[part.name].paragraphs[field.paragraph_index])


def clear_file_names(traced: TracedDocument) -> None:
    """Empty the fields that show the fragment's file name. Word fills in the new one when it updates them."""
    for part, field in _fields(traced.document, "FILENAME"):
        set_field_result(traced.traces[part.name], field, "")


def follow_lists(master: Master, traced: TracedDocument, own: Catalog, targets: Mapping[Element, Element]) -> None:
    """Make each LISTNUM field count in the list, and at the depth, to which the clauses before it have gone.

    ``targets`` has the master's list for each of the fragment's ``own``.
    """
    for part, field in _fields(traced.document, "LISTNUM"):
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
    names = set()
    for _, field in _fields(traced.document, "STYLEREF", "SEQ"):
        instruction = parse_instruction(field.instruction)
        name = instruction.switches.get("s", "") if field.kind == "SEQ" else "".join(instruction.arguments[:1])
        names.add(f"heading {name}" if name.isdecimal() else name.lower())
    return names


def _fields(model: Document, *kinds: str) -> Iterator[tuple[Part, Field]]:
    return ((part, field) for part in model.parts for field in part.fields if field.kind in kinds)


def _defined(fragment: DocumentParts, kind: str) -> frozenset[str]:
    """The names, in capitals, of the fragment's variables or of its properties."""
    if kind == "DOCVARIABLE":
        variables = within(list(map(fragment.tree, fragment.related("settings"))), W + "docVar")
        return frozenset(each.get(W + "name", "").upper() for each in variables)
    links = fragment.main.package.rels.values() if fragment.main.package else ()
    roots = [fragment.tree(link.target_part) for link in links if link.reltype == RELATIONSHIP_TYPE.CUSTOM_PROPERTIES]
    return _BUILT_IN_PROPERTIES.union(each.get("name", "").upper() for each in within(roots, "{*}property"))
