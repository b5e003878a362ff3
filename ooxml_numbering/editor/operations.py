"""The operations that turn the document as it was opened into its new arrangement."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ooxml_numbering.drafts.references import Reference
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.typed import Values, label_removal, retyping, spelled
from ooxml_numbering.edit.version import Version
from ooxml_numbering.editor.arrangement import Item, Node
from ooxml_numbering.editor.levels import typed_label
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.write.changes import (
    Change,
    DeleteParagraphs,
    ImportedParagraphs,
    MovedParagraphs,
    NewParagraph,
    PlaceParagraphs,
    ReplaceText,
    SetNumbering,
    Unsafe,
    Words,
)
from ooxml_numbering.write.field_results import is_rewritable


def block_changes(
    body: Node, values: Mapping[Node, Values], clauses: Clauses, left: frozenset[str]
) -> dict[Change, str]:
    """The placings and deletions, each with its step. ``left`` are the bookmarks that a tracked move leaves."""
    models = {node.paragraph: node.level.model for node in values if node.level}
    labels = {node.paragraph: node for node in values if node.clause is None}
    changes: list[tuple[Change, str]] = []
    previous = -1

    def content(node: Node) -> Iterator[NewParagraph | MovedParagraphs | ImportedParagraphs]:
        for is_opened, own in groupby(_items(node), lambda each: isinstance(each, int)):
            items = list(own)
            for first, last in _ranges([each for each in items if isinstance(each, int)]) if is_opened else ():
                restyled = tuple((index, models[index]) for index in range(first, last + 1) if index in models)
                yield MovedParagraphs(first, last, restyled, left)
            for each in items:
                if isinstance(each, ImportedParagraphs):
                    yield replace(each, models=tuple((one, model) for one, model in models.items() if one is not None))
                elif isinstance(each, NewParagraph):
                    yield _labelled(each, new, values[new], clauses) if (new := labels.get(each.identity)) else each

    def visit(node: Node, is_placed: bool) -> None:
        nonlocal previous
        if node.placed_by and not (is_placed or node.deleted_by):
            changes.append((PlaceParagraphs(previous, node.beside, tuple(content(node))), node.placed_by))
        is_placed = is_placed or bool(node.placed_by)
        if node.deleted_by:
            gone = sorted(each for each in _items(node, deleted=True) if isinstance(each, int))
            changes.extend((DeleteParagraphs(*each), node.deleted_by) for each in _ranges(gone))
            previous = previous if is_placed else max(gone, default=previous)
            return
        for each in node.content:
            if isinstance(each, Node):
                visit(each, is_placed)
            elif isinstance(each, int) and not is_placed:
                previous = each

    visit(body, False)
    return dict(reversed(changes))  # each goes straight after its paragraph, and so before those placed earlier


def _labelled(paragraph: NewParagraph, node: Node, values: Values, clauses: Clauses) -> NewParagraph:
    like, deeper, _ = node.like
    paragraph = paragraph._replace(model=node.like.model)  # a later step may have moved it
    if clauses.is_computed(like) and not deeper:
        return paragraph._replace(copied=label_removal(like.paragraph, (0, like.end)).span[1])
    return paragraph._replace(words=(Words(typed_label(node, values), 0), *paragraph.words))


def _items(node: Node, *, deleted: bool = False) -> Iterator[Item]:
    for each in node.content:
        if not isinstance(each, Node):
            yield each
        elif deleted or not each.deleted_by:
            yield from _items(each, deleted=deleted)


def _ranges(indices: Sequence[int]) -> Iterator[tuple[int, int]]:
    for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0]):
        own = [index for _, index in run]
        yield own[0], own[-1]


def bookmarks_left(opened: Version, references: Sequence[Reference]) -> frozenset[str]:
    """The bookmarks whose fields can all be tied to new bookmarks. Rejecting a move then gives the old ones back."""
    sure = {each.field for each in references if each.target and each.target.list_label and not each.doubt}
    cited = opened.analysis.field_references.citations
    fields = by_key((each.target.bookmark.name, each.field) for each in cited if each.target)
    return frozenset(name for name, own in fields.items() if all(each in sure and is_rewritable(each) for each in own))


def retypings(opened: Version, values: Mapping[Node, Values]) -> Iterator[ReplaceText]:
    """For the typed numbers of the clauses that were not written new. Each has the identity of its paragraph."""
    clauses = opened.analysis.derived(Clauses)
    for node, own in values.items():
        clause = node.clause
        if clause is None or node.paragraph is None:
            continue
        if node.level:
            if (node.is_opened and clauses.is_computed(clause)) or clauses.is_computed(node.level.like):
                raise Unsafe("A field computes the number of a clause that changes its level.")
            span = label_removal(clause.paragraph, (clause.start, clause.end)).span if clause.end else (0, 0)
            label = typed_label(node, own)
            label = label.lstrip() if clause.start else label
            if label != clause.paragraph.text[slice(*span)]:
                yield ReplaceText(node.paragraph, span, label)
        elif clause.label_in_text and own != clause.number.components and not clauses.is_computed(clause):
            yield retyping(clauses, clause, spelled(clause, own))


def restarts(version: Version, values: Mapping[Node, Values]) -> Iterator[SetNumbering]:
    """Word restarts a list at one paragraph. Where another now opens the list, it takes that over."""
    seen = set()
    for node, own in values.items():
        if node.series not in seen and node.paragraph is not None and node.like.like.list_label:
            paragraph = version.paragraph(MAIN_PART, node.paragraph)
            label, was = paragraph and paragraph.label, node.clause and node.clause.list_label
            ordinal = node.like.like.number.ordinal
            may_differ = node.level or node.placed_by or (was and was.restarted) or own[-1] != ordinal or own[-1] == 1
            is_counted = node.level or (was and was.values[-1] == ordinal)
            if paragraph and label and may_differ and is_counted and label.values[-1] != own[-1]:
                yield SetNumbering(paragraph.index, label.definition.num_id, label.definition.level, start=int(own[-1]))
        seen.add(node.series)
