"""``phantom``: a number with nothing after it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.clauses import Clause, ClauseTree, Run
from ooxml_numbering.model.document import Paragraph, Trait
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.numbering.shared import all_trees, finding_at, related
from ooxml_numbering.rules.rule import Rule
from ooxml_numbering.structure import prose
from ooxml_numbering.structure.between import Surroundings, same_row
from ooxml_numbering.vocabulary import Vocabulary

_LONGEST_REMNANT = 12
_INVISIBLE = " \t\n\xa0\u200b\u200c\u200e\u200f\ufeff\u2002\u2003\u2009\u202f\u3000"
_PUNCTUATION = re.compile(r"[\s.,;:，；。、]+")
_TEMPLATE_BLANK = "None"  # what a template prints for a missing value


def find(analysis: Analysis) -> Iterator[Finding]:
    for tree in analysis.derived(all_trees):
        surroundings = Surroundings(tree.paragraphs, analysis.vocabulary)
        for run in tree.runs:
            empty = [
                position
                for position, clause in enumerate(run.clauses)
                if (len(text := clause.paragraph.text) - clause.end <= _LONGEST_REMNANT or text.isspace())
                and _is_empty(clause, analysis.vocabulary)
            ]
            if empty:
                yield from _findings(run, empty, tree, surroundings)


def _is_empty(clause: Clause, vocabulary: Vocabulary) -> bool:
    if clause.role == "implied" or clause.paragraph.traits & (Trait.OBJECT | Trait.RUN_IN):
        return False
    words = _PUNCTUATION.sub("", _remnant(clause))
    return (
        not words
        or (words.lower() in vocabulary["conjunction"]
        and words != _remnant(clause).upper())
        or _remnant(clause) == _TEMPLATE_BLANK
    )


def _remnant(clause: Clause) -> str:
    return clause.paragraph.text[clause.end :].strip(_INVISIBLE)


def _findings(run: Run, empty: list[int], tree: ClauseTree, surroundings: Surroundings) -> Iterator[Finding]:
    stretches: list[list[int]] = []
    for position in empty:
        if not _has_content_elsewhere(run, position, len(empty), tree, surroundings):
            if stretches and stretches[-1][-1] == position - 1:
                stretches[-1].append(position)
            else:
                stretches.append([position])
    for stretch in stretches:
        doubt = _doubt(run, stretch, len(empty), surroundings)
        if doubt:
            yield _finding(run, stretch[0], doubt, [run.clauses[position] for position in stretch[1:]])
        else:
            yield from (_finding(run, position, "", []) for position in stretch)


def _following(clause: Clause, surroundings: Surroundings) -> Iterator[Paragraph]:
    """The next paragraphs that show something."""
    start = surroundings.position(clause.paragraph) + 1
    for paragraph in surroundings.paragraphs[start : start + 30]:
        if (
            not prose.is_blank(paragraph)
            or paragraph.traits & Trait.OBJECT
            or (paragraph.label and paragraph.label.display)
        ):
            yield paragraph


def _has_content_elsewhere(run: Run, position: int, empties: int, tree: ClauseTree, surroundings: Surroundings) -> bool:
    """Whether the number heads what comes next: the next cell, a title, a table, a picture or its own children."""
    clause = run.clauses[position]
    following = next(_following(clause, surroundings), None)
    sibling = run.clauses[position + 1] if position + 1 < len(run.clauses) else None
    here = clause.paragraph.container
    if here.kind == "cell" and _is_alone_in_cell(clause, surroundings):
        return _row_has_text(clause, surroundings)
    if following is None:
        return clause.role == "heading"
    if sibling is not None and following is sibling.paragraph:
        return False
    if _remnant(clause) == _TEMPLATE_BLANK or clause.role == "heading":
        return clause.role == "heading"
    if next_clause := tree.clause_at(following.index):
        return (
            clause in next_clause.lineage()
            or bool(clause.marker.word)
            or (next_clause.paragraph.container.outer is here and here is not next_clause.paragraph.container)
        )
    if following.container is not here:
        return following.container.outer is here
    if _remnant(clause) and not clause.marker.word:
        return False
    return (
        bool(clause.marker.word)
        or clause.origin == "typed"
        or empties * 2 > len(run.clauses) > 1
        or prose.is_blank(following)
        or bool(following.label and following.label.definition.is_bullet)
    )


def _neighbours_in_row(clause: Clause, surroundings: Surroundings) -> list[Paragraph]:
    position = surroundings.position(clause.paragraph)
    cell = clause.paragraph.container
    near = surroundings.paragraphs[max(0, position - 12) : position + 13]
    return [
        paragraph
        for paragraph in near
        if paragraph is not clause.paragraph
        and (
            same_row(paragraph.container, cell)
            or (paragraph.container.outer is not None and same_row(paragraph.container.outer, cell))
        )
    ]


def _is_alone_in_cell(clause: Clause, surroundings: Surroundings) -> bool:
    cell = clause.paragraph.container
    return not any(
        paragraph.container is cell and (paragraph.label or not prose.is_blank(paragraph))
        for paragraph in _neighbours_in_row(clause, surroundings)
    )


def _row_has_text(clause: Clause, surroundings: Surroundings) -> bool:
    return any(
        not prose.is_blank(paragraph) or paragraph.traits & Trait.OBJECT
        for paragraph in _neighbours_in_row(clause, surroundings)
    )


def _doubt(run: Run, stretch: list[int], empties: int, surroundings: Surroundings) -> str:
    clause = run.clauses[stretch[0]]
    at_end = stretch[-1] == len(run.clauses) - 1
    in_cell = clause.paragraph.container.kind == "cell"
    if _remnant(clause) == _TEMPLATE_BLANK:
        return "“None” is what a template prints for a missing value, but it can also be an answer"
    if any(run.clauses[position].paragraph.traits & Trait.REMOVED_TEXT for position in stretch):
        return ""
    if (len(stretch) > 1 and (at_end or in_cell or len(stretch) > 2)) or (
        in_cell and (at_end and _is_alone_in_cell(clause, surroundings))
    ):
        return "blank numbered lines or rows are often left to be filled in"
    if clause.marker.word and empties * 2 > len(run.clauses):
        return "it may stand for a document that is attached separately"
    following = next(_following(clause, surroundings), None)
    if (
        not at_end
        and not _remnant(clause)
        and following is not None
        and following.label is None
        and following is not run.clauses[stretch[0] + 1].paragraph
        and following.container is clause.paragraph.container
        and following.index == clause.paragraph.index + 1
    ):
        return "its text may be the unnumbered paragraph below"
    return ""


def _finding(run: Run, position: int, doubt: str, others: list[Clause]) -> Finding:
    clause = run.clauses[position]
    remnant = _remnant(clause)
    later = run.clauses[position + 1 :][:1]
    shift = ""
    if later and clause.origin == "automatic":
        first, last = later[0].citation, run.clauses[-1].citation
        shift = (
            f" That renumbers {first}"
            + ("" if first == last else f" to {last}")
            + "; to keep the numbers, write “[Not used]” here."
        )
    return finding_at(
        clause,
        "phantom",
        "warning" if remnant else "error",
        f"{clause.citation} has no text" + (f" but “{remnant}”." if remnant else "."),
        doubt=doubt,
        cause=_cause(clause),
        advice="Remove this paragraph." + shift,
        related=tuple(related(other, "It is empty too.") for other in others),
    )


def _cause(clause: Clause) -> str:
    traits = clause.paragraph.traits
    if traits & Trait.REMOVED_TEXT:
        return "Its text is tracked as deleted but its paragraph mark is not, so the number stays when the changes are accepted."
    if traits & Trait.HIDDEN_TEXT:
        return "Its text is hidden, but its number is not."
    if traits & Trait.PAGE_BREAK:
        return "A page break stands in a numbered paragraph of its own."
    if clause.origin == "typed":
        return "The number is typed on a line with no text."
    return "An empty paragraph was left in the list, and Word numbers it like any other."


PHANTOM = Rule(
    name="phantom",
    severity="error",
    summary="A numbered paragraph is empty.",
    explanation=(
        "The paragraph shows a number and nothing else; one with only “; and” left is a warning. A number whose text is "
        "in the next cell, a heading with its title below, and a bare parent above its children are not reported."
    ),
    failing="1. The Supplier shall deliver.\n2.\n3. The Customer shall pay.",
    passing="1. The Supplier shall deliver.\n2. The Customer shall pay.",
    find=find,
)
