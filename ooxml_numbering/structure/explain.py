"""Say in plain sentences why each paragraph is or is not a clause, and how each restart or gap was judged."""

from __future__ import annotations

from collections.abc import Iterable

from ooxml_numbering.evidence import BREAK, EMPTY, LABEL, RESTART
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.numbers.markers import MarkerGrammar
from ooxml_numbering.structure.cues.shapes import follows
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.structure.verdicts.empty_clauses import find_empty_clauses

_VERDICTS = {
    LABEL: ("“{}” is a label", "“{}” is a doubtful label", "“{}” is no label"),
    RESTART: ("The restart at {} is a fault", "The restart at {} is in doubt", "The restart at {} is excused"),
    BREAK: ("The break at {} is a fault", "The break at {} is in doubt", "The break at {} is excused"),
    EMPTY: ("The empty {} is a fault", "The empty {} is in doubt", "The empty {} is excused"),
}
_OUTCOMES = ("error", "info", "silent")


def explain(tree: ClauseTree, breaks: Iterable[ClauseBreak], markers: MarkerGrammar) -> dict[int, list[str]]:
    """By paragraph index, at least one sentence for every paragraph of the main text that shows something."""
    find_empty_clauses(tree, markers.vocabulary)  # for its decisions
    reasons: dict[int, list[str]] = {}
    earlier = {clause: run.clauses[at] for run in tree.runs for at, clause in enumerate(run.clauses[1:])}
    for clause in tree.clauses:
        reasons.setdefault(clause.paragraph.index, []).append(_why_clause(clause, earlier.get(clause)))
    for scope in tree.scopes[1:]:
        if scope.heading is not None:
            reasons.setdefault(scope.heading.index, []).append(f"It opens the scope “{scope.path}”.")
    for (clause, _), decision in tree.decisions.items():
        reasons.setdefault(clause.paragraph.index, []).append(_sentence(clause, decision))
    for fault in breaks:
        reasons.setdefault(fault.clause.paragraph.index, []).append(f"{fault.expected} was expected.")
    for paragraph in tree.paragraphs:
        if paragraph.index not in reasons and (paragraph.text.strip() or paragraph.label):
            reasons[paragraph.index] = [f"It is no clause: {_why_not(paragraph, tree, markers)}."]
    return reasons


def _why_clause(clause: Clause, earlier: Clause | None) -> str:
    source = "Word computes its number" if clause.origin == "automatic" else "its number is typed"
    is_next = earlier is not None and follows(earlier.number, clause.number)
    place = f", and follows {earlier.citation}" if earlier and is_next else ""
    under = f", under {clause.parent.citation}" if clause.parent else ""
    return f"It is {'heading' if clause.role == 'heading' else 'clause'} {clause.citation}{under}: {source}{place}."


def _sentence(clause: Clause, decision: Decision) -> str:
    verdict = _VERDICTS[decision.question][_OUTCOMES.index(decision.outcome)].format(clause.label)
    pro, con = decision.reasons_for, decision.reasons_against
    chief, other = (pro, con) if decision.outcome == "error" else (con or [decision.doubt], pro)
    return f"{verdict}: {'; '.join(chief)}." + (f" Against that: {'; '.join(other)}." if other else "")


def _why_not(paragraph: Paragraph, tree: ClauseTree, markers: MarkerGrammar) -> str:
    if paragraph.index in tree.contents:
        return "it is a line of a contents page"
    if paragraph.index in tree.quoted:
        return f"it lies in a quotation ({', '.join(tree.quoted[paragraph.index])})"
    found = markers.leading(paragraph.text)
    if found is None and paragraph.label is None:
        return "it opens with no number"
    if found is None or found.marker.kind != "number":
        return "it has a bullet, or a label that shows no number"
    if found.marker.word:
        return f"“{found.marker.text}” only names a clause or a schedule, in a sentence, a list or a repeated heading"
    return f"“{found.marker.text}” is a value in a table, or the number of an equation"
