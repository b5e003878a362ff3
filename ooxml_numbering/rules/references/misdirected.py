"""A typed reference to a clause that exists, where the words around it show that another is meant."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.gathering import TypedReferences
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.dangling import cites_reserved
from ooxml_numbering.rules.references.meant import Meant, clause_titled, own_clause, typed_finding
from ooxml_numbering.rules.rule import Rule

_CAUSE = "The clauses were renumbered after the reference was typed."
_OPENING_LENGTH = 300


def find(analysis: Analysis) -> Iterator[Finding]:
    typed = analysis.typed_references
    quotes_headings = any(_is_quoted(each) and _title_fits(typed, each) for each in typed.resolutions)
    for resolution in typed.resolutions:
        mention = resolution.mention
        if not (mention.title or mention.is_this) or mention.tentative or not resolution.matches:
            continue
        if mention.title and _title_fits(typed, resolution):
            continue
        if typed.may_lead_out(resolution) or cites_reserved(analysis, resolution):
            continue
        # In brackets and quotation marks, a word may be a defined term. Some documents give headings so.
        titled = clause_titled(typed, resolution) if quotes_headings or not _is_quoted(resolution) else None
        if titled and not any(outer in resolution.matches for outer in titled.clause.lineage()):
            message = f"“{resolution.words} ({mention.title})” gives the heading of another clause."
            yield typed_finding(analysis, RULE, resolution, titled, message, _CAUSE)
        elif mention.is_this and (own := _other_own_clause(typed, resolution)):
            message = f"“{resolution.words}” is called “this”, but the words stand in another clause."
            yield typed_finding(analysis, RULE, resolution, own, message, _CAUSE)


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
    around = typed.resolver.around(resolution.place)
    if any(clause in around for clause in resolution.matches):
        return None
    if resolution.mention.limbs and resolution.phrase.mentions[1:]:
        return None  # in "this Section 2.1(a) and (b)", the word "this" goes with 2.1
    own = own_clause(typed, resolution)
    # A number that the tree has missed would explain it.
    if own is None or own.number == resolution.number or resolution.mention.head.lower() in typed.index.stray_numbers:
        return None
    return own


RULE = Rule(
    name="misdirected-reference",
    severity="warning",
    summary="The clause exists, but the words around the reference show that another is meant.",
    explanation=(
        'A typed number stays as it is when clauses move. "Clause 8 (Liability)" is reported when Liability is the '
        'heading of another clause, and "this Section 6" when the words stand in Section 7.'
    ),
    failing="1.\tPrice. The Buyer shall pay, subject to clause 2 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    passing="1.\tPrice. The Buyer shall pay, subject to clause 3 (Liability).\n2.\tTitle. It passes on payment.\n"
    "3.\tLiability. It is limited to the Price.",
    find=find,
)
