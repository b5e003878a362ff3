"""The check of a composed document, with what only the composer knows: where the numbers were meant to carry on."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.compose.origins import Elements, Origin, elements_of, outdated_in
from ooxml_numbering.compose.scheme import is_main_clause
from ooxml_numbering.model.clauses import Clause, Scope
from ooxml_numbering.model.document import MAIN_PART
from ooxml_numbering.model.findings import BREAKS, Finding, Severity, in_reading_order
from ooxml_numbering.numbers.markers import respell
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.rules.context import with_context
from ooxml_numbering.rules.drafts import outdated_finding
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.registry import run_rules
from ooxml_numbering.rules.templates.advice import with_template_advice

_MOVED = "Composing changed the numbers of the clauses, and a typed number does not follow its clause."
_UPDATE = "Compose with update_references=True (--update-references) to have it rewritten."
_SLIPPED = (
    "It was out of step in its own file, where its bookmark seems to have slipped, so it was not updated. "
    "Insert the cross-reference anew there."
)
_ADOPT = (
    'Add the fragment with numbering="adopt" (--adopt), which puts its clauses on the master\'s list. '
    'If it is meant to start again, give it a heading and use numbering="restart".'
)


def findings_in(composed: Analysis, traces: dict[str, Trace], origins: list[Origin]) -> list[Finding]:
    elements, left = elements_of(traces), {begin for origin in origins for begin in origin.slipped}
    slipped = [
        (part, field.paragraph_index, ("stale-reference", (field.start, field.end)))
        for part, trace in traces.items()
        for field, own in trace.fields.items()
        if own.begin in left
    ]
    indices = {element: index for (part, index), element in elements.items() if part == MAIN_PART}
    openings = {indices.get(origin.opening) for origin in origins if origin.opening is not None}
    known = [*_seams(composed, indices, origins), *_outdated(composed, elements, origins)]
    settings = composed.settings
    known = [replace(each, severity=settings.severity_of(each.type) or each.severity) for each in known]
    known = [each for each in known if settings.enables(each.type)]
    taken = set(map(_subject, known))
    findings = [each for each in run_rules(composed) if _subject(each) not in taken]
    advice: dict[object, str] = {(MAIN_PART, index, "break"): _ADOPT for index in openings}
    advice |= dict.fromkeys(slipped, _SLIPPED)
    findings = [replace(each, advice=advice.get(_subject(each), each.advice)) for each in findings]
    findings = in_reading_order(findings + known, composed.document)
    return with_context(composed.document, with_template_advice(composed.document, findings))


def _subject(finding: Finding) -> object:
    """Equal for two findings that report one fault."""
    what = "break" if finding.type in BREAKS else (finding.type, finding.span)
    return finding.part, finding.paragraph_index, what


def _outdated(composed: Analysis, elements: Elements, origins: list[Origin]) -> Iterator[Finding]:
    for each in outdated_in(origins, composed, elements):
        composed.explained.add((each.paragraph, each.span))  # so that it is not also called dangling
        finding = outdated_finding(each, _MOVED)
        yield replace(finding, advice=f"It should read {each.number}. {_UPDATE}") if each.number else finding


def _seams(composed: Analysis, indices: dict[Element, int], origins: list[Origin]) -> Iterator[Finding]:
    """A fragment's first main clause has to follow the one before it, whatever the indents and headings suggest."""
    firsts = {indices.get(each.opening_top) for each in origins if each.opening_top is not None}
    known = {indices.get(element) for origin in origins for element in origin.main_clauses}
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
