"""A typed reference to a clause that exists, where the words around it show that another is meant."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.targets import resolved_fields
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.gathering import TypedReferences
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.dangling import cites_reserved
from ooxml_numbering.rules.references.meant import Meant, clause_titled, own_clause
from ooxml_numbering.rules.references.wording import Faulty, findings_for
from ooxml_numbering.rules.rule import Rule

_CAUSE = "The clauses were renumbered after the reference was typed."
_OPENING_LENGTH = 300


def find(analysis: Analysis) -> Iterator[Finding]:
    return findings_for(analysis, RULE, chain(_misdirected(analysis), _circular(analysis)))


def _misdirected(analysis: Analysis) -> Iterator[Faulty]:
    typed = analysis.typed_references
    signed = [each for each in typed.all if each.matches and (each.mention.title or each.mention.is_this)]
    # In brackets and quotation marks, a word may be a defined term. Some documents give headings so.
    quotes_headings = any(_is_quoted(each) and _title_fits(typed, each) for each in signed)
    for cited in signed:
        if faulty := title_fault(analysis, cited, quotes_headings=quotes_headings) or _this_fault(analysis, cited):
            yield faulty


def title_fault(analysis: Analysis, cited: Resolution, *, quotes_headings: bool = False) -> Faulty | None:
    """What is wrong, if the title after the number is the heading of another clause."""
    typed, title = analysis.typed_references, cited.mention.title
    if not title or (_is_quoted(cited) and not quotes_headings) or _title_fits(typed, cited):
        return None
    meant = clause_titled(typed, cited)
    if meant is None or any(outer in cited.matches for outer in meant.clause.lineage()):
        return None
    return _faulty(analysis, cited, meant, f"“{cited.words} ({title})” gives the heading of another clause.")


def _this_fault(analysis: Analysis, cited: Resolution) -> Faulty | None:
    typed, mention = analysis.typed_references, cited.mention
    meant = _other_own_clause(typed, cited) if mention.is_this else None
    if meant is None or (mention.title and _title_fits(typed, cited)):
        return None
    return _faulty(analysis, cited, meant, f"“{cited.words}” is called “this”, but the words stand in another clause.")


def _faulty(analysis: Analysis, cited: Resolution, meant: Meant, message: str) -> Faulty | None:
    if not cited.matches or cited.mention.tentative or cited.belongs != "here" or cites_reserved(analysis, cited):
        return None
    return Faulty(cited, meant, message, _CAUSE, (cited.matches[0], meant.clause))


def _circular(analysis: Analysis) -> Iterator[Faulty]:
    """The references that make a clause "subject to" itself."""
    typed = analysis.typed_references
    for cited in [each for each in typed.all if each.phrase.is_condition] + typed.field_conditions:
        clause = cited.matches[0] if cited.matches and not (cited.inline or cited.mention.tentative) else None
        if clause is None or not _stands_in(analysis, cited, clause) or cited.belongs == "elsewhere":
            continue
        if not typed.is_in_field(cited.paragraph, cited.mention) or _has_field_to(analysis, cited, clause):
            meant = clause_titled(typed, cited)
            if meant is None or meant.clause is clause:  # otherwise its title has already shown it up
                yield Faulty(cited, None, f"“{cited.words}” makes the clause subject to itself.", _CAUSE, cited)


def _stands_in(analysis: Analysis, cited: Resolution, clause: Clause) -> bool:
    """Whether the words are the clause's own. Those after a list's last item may belong to the clause above it."""
    if cited.paragraph.part != MAIN_PART or analysis.tree.clause_before(cited.place) is not clause:
        return False
    # In a schedule, the same number may also be one of the body.
    if clause.scope is not analysis.tree.scopes[0] and not cited.phrase.scopes and cited.mention.head:
        index = analysis.typed_references.index
        if clause.scope.kind != "part" and index.numbered(analysis.tree.scopes[0], cited.mention.head, cited.place):
            return cited.mention.lemma in map(analysis.vocabulary.lemma, analysis.vocabulary["citing_schedule_clause"])
    return cited.paragraph is clause.paragraph or ")" not in clause.marker.brackets


def _has_field_to(analysis: Analysis, cited: Resolution, clause: Clause) -> bool:
    """A stale field can show the clause's own number and lead to another. That is a finding of its own."""
    return (cited.paragraph.index, clause) in analysis.derived(_field_targets)


def _field_targets(analysis: Analysis) -> set[tuple[int, Clause]]:
    fields = resolved_fields(analysis.field_references, analysis.tree, numbers_only=True)
    return {(each.paragraph_index, each.target) for each in fields if each.part == MAIN_PART}


def _is_quoted(resolution: Resolution) -> bool:
    return resolution.mention.title.startswith(("“", '"', "‘"))


def _title_fits(typed: TypedReferences, resolution: Resolution) -> bool:
    """Whether the title is in the opening words of the clause cited, or heads a clause that holds it."""
    title = title_key(resolution.mention.title)
    return any(
        any(typed.index.heading(outer) == title for outer in clause.lineage())
        or title_key(clause.paragraph.text[clause.end : clause.end + _OPENING_LENGTH]).startswith(title)
        for clause in resolution.matches
    )


def _other_own_clause(typed: TypedReferences, resolution: Resolution) -> Meant | None:
    around = typed.index.tree.around(resolution.place)
    if any(clause in around for clause in resolution.matches):
        return None
    if resolution.mention.limbs and resolution.phrase.mentions[1:]:
        return None  # in "this Section 2.1(a) and (b)", the word "this" goes with 2.1
    own = own_clause(typed, resolution)
    if own is None or own.number == resolution.number or own.number.startswith("("):
        return None
    # The tree may have missed the label. A plain number is printed in many places, so it must be nearby.
    head = resolution.mention.head
    is_near = "." in head or typed.index.key(head) in typed.printed.labels_under(around[-1])
    return None if is_near and typed.printed.has_stray(head) else own


RULE = Rule(
    name="misdirected-reference",
    severity="warning",
    summary="The clause exists, but the words around the reference show that another is meant.",
    explanation=(
        'A typed number stays as it is when clauses move. "Clause 8 (Liability)" is reported when Liability is the '
        'heading of another clause, and "this Section 6" when the words stand in Section 7. So is a clause that is '
        'made "subject to" itself.'
    ),
    failing="1.\tPrice. The Buyer shall pay, subject to clause 2 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    passing="1.\tPrice. The Buyer shall pay, subject to clause 3 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    find=find,
)
