"""A typed reference that still has the number which its clause had before an edit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.inference import Edit, inferred_edits
from ooxml_numbering.drafts.matching import earlier_matching
from ooxml_numbering.drafts.outdated import Outdated, outdated_references, subject_of
from ooxml_numbering.drafts.tracked import outdated_by_changes
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding, Related
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule

_BY_DRAFT = "The clauses have changed since the earlier draft, and a typed number does not follow its clause."
_BY_CHANGES = "Tracked changes alter the numbers, and a typed number does not follow its clause."


def find(analysis: Analysis) -> Iterator[Finding]:
    found: dict[tuple[Paragraph, tuple[int, int]], Finding] = {}
    matching = analysis.derived(earlier_matching) if analysis.earlier else None
    # Changes that were pending in the earlier draft are no difference between the two.
    by_changes = outdated_by_changes(analysis) if not matching or matching.old.document.has_tracked_changes else ()
    for cause, references in (_BY_CHANGES, by_changes), (_BY_DRAFT, outdated_references(matching) if matching else ()):
        for each in references:
            found[each.resolution.paragraph, each.span] = outdated_finding(analysis, each, cause)
    analysis.explained.update(found)
    yield from found.values()
    for edit in () if found else inferred_edits(analysis):  # what is proved needs no guessing
        analysis.explained.update((each.resolution.paragraph, each.span) for each in edit.references)
        yield _inferred_finding(analysis, edit)


def outdated_finding(analysis: Analysis, outdated: Outdated, cause: str = _BY_DRAFT) -> Finding:
    cited, target = outdated.resolution, outdated.target
    meant = _quoted(outdated.subject)
    if target is None:
        message = f"“{cited.words}” cited {meant}, which has been removed."
        advice = "Delete the reference, or point it at the clause that takes that one's place."
    else:
        message = f"“{cited.words}” cited {meant}, which is now {_new_place(outdated, target)}."
        advice = (
            f"Change it to {outdated.number}."
            if outdated.number
            else "Check which clause is meant, and reword the reference."
        )
    now = cited.target
    finding = finding_at(
        analysis,
        cited.paragraph,
        (cited.mention.opening, cited.mention.closing),
        type=RULE.name,
        severity="warning" if outdated.doubtful else RULE.severity,
        label=cited.number,
        expected=_new_place(outdated, target) if target else None,
        message=message,
        cause=cause,
        advice=advice,
        related=(*_pointing(analysis, target, "Meant"), *_pointing(analysis, now, "The number now leads here")),
    )
    return replace(finding, fault=(outdated,))


def _inferred_finding(analysis: Analysis, edit: Edit) -> Finding:
    first, *others = edit.references
    cited, count = first.resolution, abs(edit.shift)
    clauses = "A clause seems" if count == 1 else f"{count} clauses seem"
    places = dict.fromkeys(_place(clause) for clause in (edit.earliest, edit.latest) if clause)
    event = "inserted at" if edit.shift > 0 else "removed before"
    where = f"{event} {'one of ' * (len(places) > 1)}{' to '.join(places)}"
    also = (
        related_to(analysis, each.resolution.paragraph.part, each.resolution.paragraph.index, f"Also {_guess(each)}")
        for each in others
    )
    finding = finding_at(
        analysis,
        cited.paragraph,
        (cited.mention.opening, cited.mention.closing),
        type=RULE.name,
        severity="warning",
        label=cited.number,
        expected=_new_place(first, first.target) if first.target else None,
        message=f"{clauses} to have been {where}, which left {len(edit.references)} references behind: {_guess(first)}",
        cause="One shift of the numbers explains them all, by their titles, their sentences or a missing number.",
        advice="Check each against the earlier draft, or give that draft with --against, which settles them.",
        related=tuple(also),
    )
    return replace(finding, fault=tuple(edit.references))


def _guess(outdated: Outdated) -> str:
    words, target = outdated.resolution.words, outdated.target
    if target is None:
        return f"“{words}” may cite what was removed."
    subject = f", “{outdated.subject}”" * bool(outdated.subject)
    return f"“{words}” {'may mean' if outdated.doubtful else 'probably means'} {_new_place(outdated, target)}{subject}."


def _new_place(outdated: Outdated, target: Clause) -> str:
    if target.role == "heading":
        return outdated.number or target.scope.path
    return outdated.number or _place(target)


def _place(clause: Clause) -> str:
    return ", ".join(filter(None, (clause.scope.path, clause.citation)))


def _quoted(subject: str) -> str:
    return f"“{subject}”" if subject else "a clause"


def _pointing(analysis: Analysis, clause: Clause | None, note: str) -> Iterator[Related]:
    if clause is not None:
        subject = subject_of(analysis, clause)
        yield related_to(analysis, clause.paragraph.part, clause.paragraph.index, f"{note}: {subject}")


_EXAMPLE = (
    "1.\tPrice. The Buyer shall pay, subject to clause {} (Liability) and clause {} (Notices).\n"
    "2.\tTitle. It passes on payment.\n3.\tLiability. It is limited to the Price.\n4.\tNotices. They are written."
)

RULE = Rule(
    name="outdated-reference",
    severity="error",
    summary="A typed reference still has the number that its clause had before an edit, or cites a removed clause.",
    explanation=(
        "When a clause is inserted, removed or moved, a typed number stays behind, and often lands on another clause. "
        "The proof is an earlier draft (--against) or the document's tracked changes, and then each reference is an "
        "error. With neither, an edit is inferred where one shift of the numbers explains several references at once: "
        "that is one warning, which lists them all."
    ),
    failing=_EXAMPLE.format(2, 3),
    passing=_EXAMPLE.format(3, 4),
    find=find,
)
