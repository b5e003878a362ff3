"""The reasons that ``outline --explain`` prints: why each paragraph is or is not a clause, and how it was judged."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.evidence import BREAK, EMPTY, LABEL, RESTART, SECOND_LABEL
from ooxml_numbering.model.clauses import Clause, ClauseTree, Site
from ooxml_numbering.model.decisions import Decision
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.numbering.sequence import SKIP
from ooxml_numbering.structure.cues.likeness import follows, opens_by_convention
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.view.clauses import ClauseView

_VERDICTS = {
    LABEL: ("“{}” is a label", "“{}” is a doubtful label", "“{}” is no label"),
    SECOND_LABEL: ("“{}” is a second label", "“{}” may be a second label", "“{}” is no second label"),
    RESTART: ("The restart at {} is a fault", "The restart at {} is in doubt", "The restart at {} is excused"),
    BREAK: ("The break at {} is a fault", "The break at {} is in doubt", "The break at {} is excused"),
    EMPTY: ("The empty {} is a fault", "The empty {} is in doubt", "The empty {} is excused"),
}
_OUTCOMES = ("error", "info", "silent")
_MEANINGS = {
    "here": "means this document",
    "unsure": "may mean this document or another",
    "elsewhere": "means another document",
}


def reasons_by_place(analysis: Analysis) -> dict[tuple[str, int], list[str]]:
    """By part and paragraph index: why it is or is not a clause, how its number was judged, and its references."""
    view = analysis.derived(ClauseView)
    list(SKIP.find(analysis))  # for the decisions that it leaves in the tree
    reasons = _of_numbers(analysis.tree, analysis.breaks)
    for block in view.blocks:
        if block.kind != "clause" and block.evidence:
            reasons.setdefault(block.paragraph_index, []).append(f"Read as {block.kind}: {', '.join(block.evidence)}.")
    for cited in analysis.typed_references.all:
        where = "" if cited.paragraph.part == MAIN_PART else " in its note"
        reasons.setdefault(cited.place, []).append(f"“{cited.words}”{where} {_judgement(cited, view)}")
    return {analysis.document.place(index): sentences for index, sentences in reasons.items()}


def _judgement(cited: Resolution, view: ClauseView) -> str:
    judgement = f"{_MEANINGS[cited.belongs]}: {cited.reason.rstrip('.')}."
    if cited.target in view.shown:
        return f"{judgement} It leads to {view.shown[cited.target].full_citation}."
    return judgement + " No clause has that number." * (cited.belongs != "elsewhere" and not cited.matches)


def _of_numbers(tree: ClauseTree, breaks: Iterable[ClauseBreak]) -> dict[int, list[str]]:
    """By paragraph index, at least one sentence for every paragraph of the main text that shows something."""
    reasons: defaultdict[int, list[str]] = defaultdict(list)
    places = {clause: _place(site) for clause, site in tree.sites().items()}
    places |= {
        second: f"it stands beside {clause.citation} in a second language" for clause, second in tree.translations
    }
    for clause in tree.clauses:
        source = "Word computes its number" if clause.origin == "automatic" else "its number is typed"
        source += " further on in the paragraph" * clause.inside
        under = f", under {clause.parent.citation}" if clause.parent else ""
        reasons[clause.paragraph.index].append(
            f"It is {clause.role} {clause.citation}{under}: {source}, and {places[clause]}."
        )
    for clause in (clause for clause in places if clause.role == "implied"):
        reasons[clause.paragraph.index].append(f"It implies {clause.citation}, which is not printed.")
    for scope in tree.scopes:
        if scope.heading is not None:
            reasons[scope.heading.index].append(f"It opens the scope “{scope.path}”.")
    for (clause, _), decision in tree.decisions.items():
        if not (clause.role == "heading" and decision.facts == ("heads_next",)):  # as any heading does
            reasons[clause.paragraph.index].append(_sentence(clause, decision))
    for fault in breaks:
        reasons[fault.clause.paragraph.index].append(f"{fault.expected} was expected.")
    for paragraph in tree.paragraphs:
        if paragraph.index not in reasons and (paragraph.text.strip() or paragraph.label):
            reasons[paragraph.index].append(f"It is no clause: {_why_not(paragraph, tree)}.")
    return dict(reasons)


def _place(site: Site) -> str:
    """How a clause stands among its siblings."""
    clause, earlier, number = site.clause, site.previous, site.clause.number
    if earlier is not None and follows(earlier.number, number):
        return f"{'is inserted after' if number.ordinal % 1 else 'follows'} {earlier.citation}"
    if earlier is not None:
        return f"comes after {earlier.citation}"
    if site.siblings.carries_on is not None:
        return f"carries on from {site.siblings.carries_on.clauses[-1].citation}"
    if opens_by_convention(number):
        return "opens a list at a letter where such lists usually open"
    if number.ordinal >= 2 and site.siblings.may_open_late:
        return "opens a list late, as one may that has nothing before it, or whose first items stand in a sentence"
    holder = clause.scope.parent if clause.role == "heading" else clause.scope
    return "opens a list" + (f" in “{holder.path}”" if holder and holder.path and not clause.parent else "")


def _sentence(clause: Clause, decision: Decision) -> str:
    verdict = _VERDICTS[decision.question][_OUTCOMES.index(decision.outcome)].format(clause.label)
    pro, con = decision.reasons_for, decision.reasons_against
    is_error = decision.outcome == "error"
    chief, other = (
        (pro or ["nothing accounts for it"], con) if is_error else (con or ["too little speaks for that"], pro)
    )
    return f"{verdict}: {'; '.join(chief)}." + (f" Against that: {'; '.join(other)}." if other else "")


def _why_not(paragraph: Paragraph, tree: ClauseTree) -> str:
    if paragraph.index in tree.contents:
        return "it is a line of a contents page"
    if paragraph.index in tree.quoted:
        return f"it lies in a quotation ({'; '.join(tree.quoted[paragraph.index].reasons_for)})"
    return "it has a bullet, or a label that shows no number" if paragraph.label else "it opens with no number"
