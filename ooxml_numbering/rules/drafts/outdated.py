"""A reference that still has the number which its clause had before an edit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.inference import GUESSED, Edit, inferred_edits
from ooxml_numbering.drafts.matching import earlier_matching
from ooxml_numbering.drafts.outdated import outdated_by_changes, outdated_references
from ooxml_numbering.drafts.references import Reference, quoted, resolution_at
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.fields.slipped import displaced_fields
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule

_BY_DRAFT = "The clauses have changed since the earlier draft, and a typed number does not follow its clause."
_BY_CHANGES = "Tracked changes alter the numbers, and a typed number does not follow its clause."
_BY_BOOKMARK = "An edit has left the field's bookmark on another clause, so updating the field will not mend it."


def find(analysis: Analysis) -> Iterator[Finding]:
    matching = analysis.derived(earlier_matching) if analysis.earlier else None
    # Changes that were pending in the earlier draft are no difference between the two.
    is_pending = not matching or matching.old.document.has_tracked_changes
    by_changes = analysis.derived(outdated_by_changes) if is_pending else ()
    found = {(each.paragraph, each.span): outdated_finding(each, _BY_CHANGES) for each in by_changes}
    for each in outdated_references(matching) if matching else ():
        found[each.paragraph, each.span] = outdated_finding(each, _BY_DRAFT)
    analysis.explained.update(found)
    yield from found.values()
    displaced = analysis.derived(displaced_fields)
    for citation in analysis.field_references.citations if displaced else ():
        if citation.target and citation.field in displaced:  # with no bookmark, it is a broken reference
            yield outdated_finding(displaced[citation.field], _BY_BOOKMARK)
    for edit in () if found else inferred_edits(analysis):  # what is proved needs no guessing
        analysis.explained.update((each.paragraph, each.span) for each in edit.references)
        yield _inferred_finding(edit)


def outdated_finding(reference: Reference, cause: str) -> Finding:
    target, analysis = reference.target, reference.home
    if target is None:
        message = f"“{reference.words}” cited {reference.removed}, which has been removed."
        advice = "Delete the reference, or point it at the clause that takes that one's place."
    else:
        message = f"“{reference.words}” cited {quoted(target)}, which is now {_new_place(reference)}."
        advice = f"Change it to {reference.number}." if reference.number else "Check which clause is meant."
        advice = "Insert the cross-reference anew." if reference.field else f"{reference.doubt} {advice}".strip()
    read = resolution_at(analysis, reference.paragraph, reference.span) if reference.cited else None
    clauses = {"Meant": target, "The number now leads here": read.target if read else None}
    related = tuple(
        related_to(analysis, each.paragraph.part, each.paragraph.index, f"{note}: {quoted(each)}")
        for note, each in clauses.items()
        if each
    )
    severity = "warning" if reference.doubt else RULE.severity
    return replace(_finding(reference, message, cause, advice), severity=severity, related=related, fault=(reference,))


def _inferred_finding(edit: Edit) -> Finding:
    first, *others = edit.references
    count = abs(edit.shift)
    clauses = "A clause seems" if count == 1 else f"{count} clauses seem"
    places = dict.fromkeys(_place(clause) for clause in (edit.earliest, edit.latest) if clause)
    event = "inserted at" if edit.shift > 0 else "removed before"
    where = f"{event} {'one of ' if len(places) > 1 else ''}{' to '.join(places)}"
    finding = _finding(
        first,
        f"{clauses} to have been {where}, which left {len(edit.references)} references behind: {_guess(first)}",
        "One shift of the numbers explains them all, by their titles, their sentences or a missing number.",
        "Compare it with the earlier draft, which settles them, or check each one.",
    )
    also = (replace(related_to(each.home, *each.place[:2], f"Also {_guess(each)}"), same_fault=True) for each in others)
    return replace(finding, related=tuple(also), fault=tuple(edit.references))


def _finding(reference: Reference, message: str, cause: str, advice: str) -> Finding:
    return finding_at(
        reference.home,
        reference.paragraph,
        reference.extent,
        type=RULE.name,
        severity="warning",
        label=reference.shown,
        expected=_new_place(reference),
        message=message,
        cause=cause,
        advice=advice,
    )


def _guess(reference: Reference) -> str:
    if reference.target is None:
        return f"“{reference.words}” may cite what was removed."
    verb = "may mean" if reference.doubt not in ("", GUESSED) else "probably means"
    return f"“{reference.words}” {verb} {_new_place(reference)}, {quoted(reference.target)}."


def _new_place(reference: Reference) -> str | None:
    target = reference.target
    if target is None:
        return None
    number = replace(reference, doubt="").number if reference.doubt == GUESSED else reference.number
    return number or (target.scope.path if target.role == "heading" else _place(target))


def _place(clause: Clause) -> str:
    return ", ".join(filter(None, (clause.scope.path, clause.citation)))


_EXAMPLE = (
    "1.\tPrice. The Buyer shall pay, subject to clause {} (Liability) and clause {} (Notices).\n"
    "2.\tTitle. It passes on payment.\n3.\tLiability. It is limited to the Price.\n4.\tNotices. They are written."
)

RULE = Rule(
    name="outdated-reference",
    severity="error",
    summary="A reference still has the number that its clause had before an edit, or cites a removed clause.",
    explanation=(
        "When a clause is inserted, removed or moved, a typed number stays behind, and often lands on another clause. "
        "The proof is an earlier draft or the document's tracked changes, and then each reference is an "
        "error. With neither, an edit is inferred where one shift of the numbers explains several references at once: "
        "that is one warning, which lists them all."
    ),
    failing=_EXAMPLE.format(2, 3),
    passing=_EXAMPLE.format(3, 4),
    find=find,
)
