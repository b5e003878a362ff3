"""The references that mending a break in the numbering would shift."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.references import Reference, field_references, typed_references
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding, Related, excerpt
from ooxml_numbering.model.labels import LEVELS
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.rules.places import related_to

MOST_LISTED = 20
_WIDEST_GAP = 20


def with_shifted_references(analysis: Analysis, findings: list[Finding]) -> list[Finding]:
    """The findings, with the references that each repair would shift added to ``related``.

    A typed reference that dangles only because of a break joins that break's finding.
    """
    runs = by_key(_moved(analysis, findings))
    restored = {number: at for at, run in runs.items() for number in _restored(analysis, findings[at], run)}
    revised = dict(enumerate(findings))
    for position, echo in enumerate(findings):
        parts = limbs_of(echo.label or "")[:LEVELS] if echo.type == "dangling-reference" else ()
        numbers = ((scope, parts[:length]) for scope in (echo.scope, "") for length in range(len(parts), 0, -1))
        if (at := next((restored[each] for each in numbers if each in restored), None)) is not None:
            revised[at] = _joined(revised[at], revised.pop(position))
    causes = {clause: at for at, run in runs.items() for clause in run}
    moving = {each for each in analysis.tree.clauses if not causes.keys().isdisjoint(each.lineage())} if runs else ()
    references = chain(field_references(analysis), typed_references(analysis, moving)) if runs else ()
    shifted = by_key((causes[clause], each) for each in references for clause in _spelled(each) if clause in causes)
    for at, own in shifted.items():
        related = [_described(analysis, each) for each in sorted(own, key=lambda each: each.place)[:MOST_LISTED]]
        if more := len(own) - len(related):
            related[-1] = replace(related[-1], message=f"{related[-1].message} So would {more:,} more.")
        revised[at] = replace(revised[at], related=(*revised[at].related, *related))
    return list(revised.values())


def _moved(analysis: Analysis, findings: list[Finding]) -> Iterator[tuple[int, Clause]]:
    """A repair moves its finding's clause and those that count on from it. Each comes with the finding's position."""
    faults: dict[Clause, int] = {}
    for at, each in enumerate(findings):
        if (each.type in BREAKS or each.type == "phantom") and each.part == MAIN_PART:
            own = analysis.tree.clauses_in(each.paragraph_index)  # a break in an inline list moves none of them
            faults |= dict.fromkeys([c for c in own if not each.span or each.span[0] <= c.end][:1], at)
    for siblings in analysis.tree.sibling_lists if faults else ():
        cause = None
        for before, clause in pairwise((siblings.clauses[0], *siblings.clauses)):
            step = clause.number.ordinal - before.number.ordinal
            cause = faults.get(
                clause, cause if 0 < step <= 1 and clause.number.prefix == before.number.prefix else None
            )
            if cause is not None:
                yield cause, clause


def _restored(analysis: Analysis, finding: Finding, run: list[Clause]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The scope and number of each clause that a repair brings into being."""
    *prefix, last = limbs_of(finding.expected or "") or ("",)
    if finding.type in ("reset", "duplicate", "skip") and finding.severity != "info" and last.isdecimal():
        gap = min(int(run[0].number.ordinal) - int(last), _WIDEST_GAP)
        for step in range(gap if finding.type == "skip" else len(run)):
            parts = (*prefix, str(int(last) + step).zfill(len(last)))
            if not analysis.typed_references.index.numbered(run[0].scope, ".".join(parts), finding.paragraph_index):
                yield finding.scope, parts


def _joined(finding: Finding, echo: Finding) -> Finding:
    """A reference into a gap shows the same fault. One that a repair would give a clause is right as it stands."""
    is_gap = finding.type == "skip"
    words = (
        f"Also cited here: {echo.label}."
        if is_gap
        else f"It cites {echo.label}, which exists only once this is repaired."
    )
    places: list[Finding | Related] = [echo, *(each for each in echo.related if each.same_fault)]
    joined = (Related(each.part, each.paragraph_index, each.location, words, is_gap) for each in places)
    return replace(finding, related=(*finding.related, *joined))


def _spelled(reference: Reference) -> Iterator[Clause]:
    """The clauses whose numbers a reference spells out: three for "4.2(a)", and one for "(a)"."""
    components = len(limbs_of(reference.shown)) - (reference.cited.inline if reference.cited else 0)
    for _, clause in zip(range(components), reference.target.lineage() if reference.target else (), strict=False):
        yield clause
        if clause.marker.word and not clause.number.prefix:
            break


def _described(analysis: Analysis, reference: Reference) -> Related:
    shown = excerpt(reference.words)
    what = (
        f"field that shows “{shown}”." if reference.field else f"clause that “{shown}” cites. It is typed, so check it."
    )
    return related_to(analysis, *reference.place[:2], f"The repair would shift the {what}")
