"""A typed reference to a clause that this document does not have."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.meant import meant_clause
from ooxml_numbering.rules.references.wording import Faulty, findings_for
from ooxml_numbering.rules.rule import Rule

_RESERVED_LENGTH = 40
_MISREADINGS = frozenset({"form_fails", "may_be_no_reference", "printed_unread"})
"""The evidence that puts the reading in doubt, and not the document."""


def find(analysis: Analysis) -> Iterator[Finding]:
    cited = [each for each in analysis.typed_references.all if each.scopes]
    if unjudged := [each for each in cited if not each.matches and _misreadings(each) == {"form_fails"}]:
        analysis.notes.append(_note(unjudged))
    return findings_for(analysis, RULE, filter(None, (fault_of(analysis, each) for each in cited)))


def fault_of(analysis: Analysis, cited: Resolution, document: str = "") -> Faulty | None:
    """What is wrong, if the clause is missing or unused. ``document`` names this file to readers of another."""
    if cited.matches:
        is_unused = not cited.mention.tentative and cites_reserved(analysis, cited) and cited.belongs == "here"
        return _reserved(analysis, cited) if is_unused and not analysis.typed_references.is_amendment else None
    return None if cited.belongs == "elsewhere" or _misreadings(cited) else _absent(analysis, cited, document)


def _misreadings(cited: Resolution) -> frozenset[str]:
    return _MISREADINGS.intersection(() if cited.belongs == "elsewhere" else cited.decision.facts)


def cites_reserved(analysis: Analysis, cited: Resolution) -> bool:
    """Whether the clause only reads "Not used", and the reference does not say so itself. A range may end on one."""
    clause = cited.matches[0]
    if len(clause.paragraph.text) - clause.end > _RESERVED_LENGTH or cited.mention.joined == "range":
        return False
    reserved = analysis.vocabulary["reserved"]
    return (
        title_key(clause.text) in reserved
        and title_key(cited.mention.title) not in reserved
        and clause not in analysis.typed_references.index.children
    )


def _absent(analysis: Analysis, cited: Resolution, document: str) -> Faulty:
    typed, mention, reached = analysis.typed_references, cited.mention, cited.reached
    where = " of ".join(filter(None, (cited.scopes[-1].path if cited.phrase.scopes else "", document)))
    cause = "The clause was removed or renumbered, or the number is mistyped."
    if reached and mention.head and reached.scope in (cited.scopes[0], analysis.tree.scopes[0]):
        children = typed.index.children.get(reached)
        extent = f"ends at {children[-1].citation}" if children else "has no such subdivision"
        cause = f"{', '.join(filter(None, (reached.scope.path, reached.citation)))} {extent}. {cause}"
    message = f"“{cited.words}” cites a clause that {where or 'this document'} does not have."
    lost = reached or (where, mention.head)  # a clause that is cited past its end has lost its last limbs together
    return Faulty(cited, meant_clause(typed, cited), message, cause, lost)


def _reserved(analysis: Analysis, cited: Resolution) -> Faulty:
    message = f"“{cited.words}” cites a clause that only reads “{cited.matches[0].text}”."
    cause = "The clause was taken out, and the reference to it was left."
    return Faulty(cited, meant_clause(analysis.typed_references, cited), message, cause, cited.matches[0])


def _note(unjudged: list[Resolution]) -> str:
    which = f"“{unjudged[0].words}”" + (f" and {len(unjudged) - 1:,} more" if unjudged[1:] else "")
    return (
        f"Some typed references were not judged: {which}. Most of their form match no clause here, so they "
        "probably cite another work, or numbering that was not read."
    )


RULE = Rule(
    name="dangling-reference",
    severity="warning",
    summary="A typed reference to this document names a clause that does not exist.",
    explanation=(
        "A number typed into a sentence does not follow its clause. The reference is looked for in the schedule or "
        'part that it names, then in the nearest, then in the body. A clause that only reads "Not used" counts as '
        "missing. References to statutes and to other agreements are not judged."
    ),
    failing="1.\tPrice\n1.1\tThe Buyer shall pay the Price.\n1.2\tInterest is due on any sum unpaid under clause 1.3.",
    passing="1.\tPrice\n1.1\tThe Buyer shall pay the Price.\n1.2\tInterest is due on any sum unpaid under clause 1.1.",
    find=find,
)
