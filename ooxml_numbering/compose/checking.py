"""The check of a composed document, with what only the composer knows: where the numbers were meant to carry on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.origins import Origin, Origins
from ooxml_numbering.compose.scheme import is_main_clause, main_clauses
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding, Severity, in_reading_order
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.rules.drafts import outdated_finding
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.rules.templates.advice import with_template_advice
from ooxml_numbering.rules.terms import term_effects

_MOVED = "Rendering or composing changed the numbers of the clauses, and a typed number does not follow its clause."
_SLIPPED = (
    "It was out of step in its own file, where its bookmark seems to have slipped, so it was not updated. "
    "Insert the cross-reference anew there."
)
_ADOPT = (
    'Add the fragment with numbering="adopt" (--adopt), which puts its clauses on the master\'s list. '
    'If it is meant to start again, give it a heading and use numbering="restart".'
)


def findings_in(traced: TracedDocument, origins: Origins) -> list[Finding]:
    composed, settings, outdated = traced.analysis, traced.analysis.settings, origins.outdated(traced)
    advice: dict[object, str] = {
        (part, field.paragraph_index, ("stale-reference", (field.start, field.end))): _SLIPPED
        for part, trace in traced.traces.items()
        for field, own in trace.fields.items()
        if own.begin in origins.slipped
    }
    indices = {element: index for index, element in traced.paragraphs.items()}
    main, firsts = set(), set()
    for origin in origins.all:
        own = main_clauses(origin.alone.tree)
        main.update(_indices(origin, own, indices))
        if origin.carries_on:
            first = origin.alone.tree.clauses[:1]
            tops = own[:1] or [each for each in first if not (each.number.prefix or each.marker.core.islower())]
            firsts.update(_indices(origin, [each for each in tops if not each.scope.schedule], indices))
            openings = _indices(origin, [each for each in first if not each.scope.schedule], indices)
            advice |= {(MAIN_PART, index, "break"): _ADOPT for index in openings}
    composed.explained.update((each.paragraph, each.span) for each in outdated)  # so that none is also called dangling
    known = [*_seams(composed, main, firsts), *(outdated_finding(each, _MOVED) for each in outdated)]
    known += term_effects(origins.all[0].alone, composed) if origins.all[1:] else ()
    known = [replace(each, severity=settings.severity_of(each.type) or each.severity) for each in known]
    known = [each for each in known if settings.enables(each.type)]
    taken = set(map(_subject, known))
    # The bookmarks that name the fragments are there for this check alone.
    findings = [each for each in run_rules(composed) if _subject(each) not in taken and each.type != "fragment-name"]
    findings = [replace(each, advice=advice.get(_subject(each), each.advice)) for each in findings]
    findings = in_reading_order(findings + known, composed.document)
    return with_context(composed.document, with_template_advice(composed.document, findings))


def _indices(origin: Origin, clauses: list[Clause], indices: dict[Element, int]) -> list[int | None]:
    """Where some of an origin's clauses are in the composed document."""
    return [indices.get(origin.elements[MAIN_PART, each.paragraph.index]) for each in clauses]


def _subject(finding: Finding) -> object:
    """Equal for two findings that report one fault."""
    what = "break" if finding.type in BREAKS else (finding.type, finding.span)
    return finding.part, finding.paragraph_index, what


def _seams(composed: Analysis, known: set[int | None], firsts: set[int | None]) -> Iterator[Finding]:
    """A fragment's first main clause has to follow the one before it, whatever the indents and headings suggest.

    ``known`` has the indices of the clauses that were main ones in their own files, ``firsts`` of the first of each.
    """
    parents = {clause.parent for clause in composed.tree.clauses}
    before: Clause | None = None
    lists: set[str] = set()
    for clause in composed.tree.clauses:
        index, label = clause.paragraph.index, clause.paragraph.label
        if clause.role != "clause" or (clause.parent and clause.parent.paragraph is clause.paragraph):
            continue
        is_main = index in known or is_main_clause(clause)
        if before and index in firsts and _division(before.scope) is _division(clause.scope):
            is_joined = label is not None and label.definition.list_id in lists
            is_meant = (label and not label.restarted) or clause.scope is not before.scope or clause.parent is not None
            if is_joined or is_main:
                is_sound = clause.number.ordinal == int(before.number.ordinal) + 1 or (is_joined and is_meant)
            else:  # parties or recitals, unless they have sub-clauses
                is_sound = clause.number.ordinal > 1
            if not is_sound:
                yield _seam(composed, before, clause, is_joined, "error" if is_main or clause in parents else "warning")
        if is_main:
            before = clause
            lists.update([label.definition.list_id] if label else [])


def _seam(composed: Analysis, before: Clause, clause: Clause, is_joined: bool, severity: Severity) -> Finding:
    step = clause.number.ordinal - int(before.number.ordinal)
    return finding_at(
        composed,
        clause.paragraph,
        (clause.start, clause.end),
        type="skip" if step > 1 else "duplicate" if step == 0 and clause.number.ordinal > 1 else "reset",
        severity=severity,
        label=clause.label,
        expected=respell(before.marker, before.number, int(before.number.ordinal) + 1),
        message=f"The fragment's numbers do not carry on: “{clause.label}” follows “{before.label}”.",
        cause=_why_apart(clause, is_joined),
        advice=_ADOPT,
        related=(related_to(composed, MAIN_PART, before.paragraph.index, "The clause before the fragment."),),
    )


def _why_apart(clause: Clause, is_joined: bool) -> str:
    if clause.origin == "typed":
        return "Its numbers are typed, so no list counts them."
    return "It sets a start value of its own." if is_joined else "Its list could not be joined to the one before it."


def _division(scope: Scope) -> Scope | None:
    """The schedule or part that a scope is, or lies in. A mere title does not excuse a fragment's new start."""
    return next((each for each in scope.lineage() if each.kind in ("schedule", "part")), None)
