"""Carry out an edit: place the paragraphs, renumber, make the references follow, and prove the copy."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import Reference, is_renumbered
from ooxml_numbering.drafts.unread import unread_references
from ooxml_numbering.edit.following import Following, follow_references, references_in
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.plans.typed import Values
from ooxml_numbering.edit.proof import UNPROVED, proved_copy
from ooxml_numbering.edit.refreshing import Refresher
from ooxml_numbering.edit.repairs import Renumbered, Repairs
from ooxml_numbering.edit.results import result_of
from ooxml_numbering.edit.version import Version, clauses_by_paragraph
from ooxml_numbering.editor.arrangement import Node
from ooxml_numbering.editor.levels import Counting
from ooxml_numbering.editor.new_references import new_references
from ooxml_numbering.editor.operations import block_changes, bookmarks_left, restarts, retypings
from ooxml_numbering.editor.rewording import around_fields
from ooxml_numbering.errors import EditError
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.rules.terms import term_effects
from ooxml_numbering.write.changes import Change, NewParagraph, ReplaceText, Unsafe

_ITEM = re.compile(r"(?<!\w)\(\w{1,4}\)")
_ITEMS_CHANGED = "The items in the sentence that it cites have changed."
_RENUMBERING = "Renumbering the clauses"
_CONTENTS = "The numbers on the contents page follow, but its entries and pages do not. Update it in Word."


@dataclass
class Edit:
    """What the steps so far ask for."""

    body: Node
    counting: Counting
    rewordings: dict[ReplaceText, str] = field(default_factory=dict)
    """Each with its step."""
    files: dict[int, Analysis] = field(default_factory=dict)
    """By the identity of each paragraph of an inserted file, that file as it reads alone."""
    fields: list[Reference] = field(default_factory=list)
    """Those of the inserted files, with the identities of their paragraphs."""
    notes: dict[str, None] = field(default_factory=dict)


def edited_copy(opened: Version, edit: Edit) -> tuple[Repairs, bytes]:
    """What the edit changes, and the copy. Raises ``EditError`` if a step cannot be done."""
    values = edit.counting.values(edit.body)
    references, refresher = _kept_references(opened, edit), Refresher(opened)
    try:
        version = refresher.numbered(_rearranged(opened, edit, values, references), references)
    except Unsafe as reason:
        raise EditError(f"{_RENUMBERING}: {reason} Delete with keep_number, or make this change in Word.") from None
    _require_no_new_scope(version, values)
    clauses = _clauses(version, values)
    notes = [*opened.analysis.notes, *edit.notes, *_misread(clauses), *_kept_numbers(values)]
    is_rearranged = any(node.placed_by for node in values) or len(values) < len(opened.analysis.tree.clauses)
    if opened.analysis.tree.contents and is_rearranged:
        notes.append(_CONTENTS)
    following = _followed(version, edit, references, refresher, values)
    notes += [each.message for each in term_effects(opened.analysis, version.analysis)]
    result = result_of(following)
    new = (now for node, now in clauses.items() if now and not node.is_opened)
    result.renumbered[:0] = (Renumbered(MAIN_PART, -1, "", now.label, now.scope.path, excerpt(now.text)) for now in new)
    if (copy := proved_copy(following.version, list(following.remarks.values()))) is None:
        raise EditError(UNPROVED)
    data, on_copy = copy
    return replace(result, notes=notes + on_copy, changed=data is not opened.editable.draft.data), data


def _kept_references(opened: Version, edit: Edit) -> list[Reference]:
    """The references that no step rewords. One to an item in a sentence whose items change is in doubt."""
    reworded = by_key(((each.part, each.index), each.span) for each in edit.rewordings)
    relabelled = {each.index for each in edit.rewordings if _changes_items(opened, each)}
    references = []
    for each in references_in(opened):
        if not any(start < each.span[1] and each.span[0] < end for start, end in reworded.get(each.place[:2], ())):
            is_unsure = each.cited and each.cited.inline and each.target and each.target.paragraph.index in relabelled
            references.append(replace(each, doubt=_ITEMS_CHANGED, basis="words") if is_unsure else each)
    return references


def _changes_items(opened: Version, change: ReplaceText) -> bool:
    """Whether a label such as (b) is among the old or the new words, or is cut by them."""
    paragraph, (start, end) = opened.own(change.part, change.index), change.span
    return bool(paragraph and _ITEM.search(f"{paragraph.text[max(0, start - 1) : end + 1]} {change.text}"))


def _require_no_new_scope(version: Version, nodes: Iterable[Node]) -> None:
    """New words such as "Schedule 2" must not start a schedule, unless one was inserted."""
    before, after = version.editable.opened.analysis.tree.scopes, version.analysis.tree.scopes
    if len(after) > len(before) + sum(node.like.like.role == "heading" for node in nodes if not node.is_opened):
        known = {scope.name for scope in before}
        name = next((scope.name for scope in after if scope.name not in known), "A title")
        raise EditError(f"“{name}” would be read as the start of a schedule or another document. Leave it out.")


def _rearranged(opened: Version, edit: Edit, values: Mapping[Node, Values], references: Sequence[Reference]) -> Version:
    """The words of a placed paragraph are changed in a second step, since a tracked move takes only settled text."""
    blocks = block_changes(edit.body, values, opened.analysis.derived(Clauses), bookmarks_left(opened, references))
    texts = dict.fromkeys(retypings(opened, values), _RENUMBERING) | edit.rewordings
    staying = {each for node in values if not _step_of(node) for each in node.content if isinstance(each, int)}

    def located(version: Version, *, stays: bool) -> dict[Change, str]:
        return {
            each: step
            for change, step in texts.items()
            if (change.index in staying) == stays and (now := version.paragraph(MAIN_PART, change.index))
            for each in around_fields(version, replace(change, index=now.index), step)
        }

    version = _after(opened, located(opened, stays=True) | blocks)
    return _after(version, located(version, stays=False) | dict.fromkeys(restarts(version, values), _RENUMBERING))


def _after(version: Version, changes: Mapping[Change, str]) -> Version:
    later = version.after(list(changes)) if changes else version
    for change, reason in later.refused.items():
        raise EditError(f"{changes[change]}: {reason}")
    return later


def _clauses(version: Version, values: Mapping[Node, Values]) -> dict[Node, Clause | None]:
    """What each clause is read as afterwards."""
    clauses: dict[Node, Clause | None] = {}
    position, previous = 0, None
    for node in values:
        position, previous = position + 1 if node.paragraph == previous else 0, node.paragraph
        paragraph = None if node.paragraph is None else version.paragraph(MAIN_PART, node.paragraph)
        own = version.analysis.derived(clauses_by_paragraph).get(paragraph.index, []) if paragraph else []
        clauses[node] = own[position] if position < len(own) else None
    return clauses


def _misread(clauses: Mapping[Node, Clause | None]) -> Iterator[str]:
    """A note on each clause that is read at another level. Raises ``EditError`` if a placed one is not read at all."""
    for node, now in clauses.items():
        parent = next((clauses[each] for each in node.lineage() if each is not node), None)
        parent = parent if parent and parent.role == "clause" else None
        step = _step_of(node)
        if step and now is None:
            raise EditError(f"{step}: One of its clauses would not be read as a clause there. Try fewer levels.")
        is_apart = node.clause and node.holder and node.holder.clause is not node.clause.parent and not step
        if now is None or (now.parent is not parent and not is_apart and now.role == "clause"):
            words = excerpt(now.text if now else node.like.like.text)
            yield f"Check the number of “{words}”: it is not read at the level that it was meant to have."


def _kept_numbers(values: Mapping[Node, Values]) -> Iterator[str]:
    latest: dict[object, float] = {}
    for node, (*_, ordinal) in values.items():
        if ordinal % 1 and int(latest.get(node.series, ordinal)) != int(ordinal):
            yield f"{node.like.like.citation} is an inserted number, so it was kept, though it is now out of order."
        latest[node.series] = ordinal


def _step_of(node: Node) -> str:
    """The step that has placed the clause, or one that holds it."""
    return node.placed_by or (_step_of(node.holder) if node.holder else "")


def _followed(
    version: Version, edit: Edit, references: list[Reference], refresher: Refresher, nodes: Iterable[Node]
) -> Following:
    """Make the references follow: those of the document, of the inserted files, and in new words."""
    opened = version.editable.opened.analysis
    written = [each.identity for node in nodes for each in node.content if isinstance(each, NewParagraph)]
    homes: dict[int, list[Analysis]] = {}
    for identity in (*written, *edit.files, *(each.index for each in edit.rewordings)):
        if now := version.paragraph(MAIN_PART, identity):
            homes[now.index] = [edit.files[identity], opened] if identity in edit.files else [opened]
    old = {version.locate(each.paragraph, each.span) for each in references}
    new = list(new_references(version, homes, old)) if homes else []
    if indices := {now.index for identity in written if (now := version.paragraph(MAIN_PART, identity))}:
        renumbered = (each for each in opened.tree.clauses if is_renumbered(each, version.successors))
        new += unread_references(version.analysis, renumbered, indices)
    own = {each.target: each.target for each in new if each.target and each.cited and each.home is version.analysis}
    since = dict.fromkeys(new, len(version.steps))
    return follow_references(version, [*references, *edit.fields, *new], refresher, successors=own, since=since)
