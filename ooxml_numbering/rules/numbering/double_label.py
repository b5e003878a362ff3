"""A paragraph that carries two labels: a typed one left behind when automatic numbering was applied."""

from __future__ import annotations

from collections.abc import Iterator

from ooxml_numbering.markers import Found, MarkerGrammar
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.model.findings import Finding, Related
from ooxml_numbering.rules.numbering.shared import finding_at
from ooxml_numbering.structure.candidates import is_firm
from ooxml_numbering.structure.levels import follows, is_first
from ooxml_numbering.structure.run_in import find_marker


def double_labels(tree: ClauseTree, markers: MarkerGrammar) -> Iterator[Finding]:
    """One finding for each stretch of siblings that all have a second label."""
    stretches: list[list[Clause]] = []
    clauses = tree.clauses
    reached = -2
    for position, clause in enumerate(clauses):
        text = clause.paragraph.text
        if clause.end and not text[clause.end : clause.end + 8].lstrip()[:1].isalpha():
            found = markers.leading(text, clause.end)
        elif clause.end or (text[:3].isalpha() and clause.marker.word == ""):
            found = None
        else:
            found = markers.leading(text)
        if found and (second := _second_label(clause, found, clauses[position + 1 : position + 2])):
            if position == reached + 1 and stretches[-1][0].parent.parent is clause.parent:  # type: ignore[union-attr]
                stretches[-1].append(second)
            else:
                stretches.append([second])
            reached = position
        elif "\n" in text and position + 1 < len(clauses):
            yield from _after_line_break(clause, clauses[position + 1], markers)
    for stretch in stretches:
        if finding := _finding(stretch):
            yield finding


def _second_label(clause: Clause, found: Found, following: list[Clause]) -> Clause | None:
    """The typed marker as a child of the clause, unless it is no label or is a child in earnest."""
    marker, start, end = found
    if marker.kind != "number" or (following and following[0].paragraph is clause.paragraph):
        return None
    second = Clause(clause.paragraph, marker, marker.readings[0], "typed", start, end, clause.scope, clause)
    same = (
        marker.core == clause.marker.core
        and marker.word in ("", clause.marker.word)
        and (marker.brackets == clause.marker.brackets or bool(clause.number.prefix) or marker.brackets == ".")
    )
    if same and (marker.brackets or marker.word or second.number.prefix or is_firm(second)):
        return second
    if clause.end or marker.word or not is_firm(second) or not second.text:
        return None
    for number in marker.readings:
        if find_marker(clause.paragraph.text, second, number._replace(ordinal=number.ordinal + 1), end):
            return None  # an inline list
        if following and following[0].parent is clause and follows(number, following[0].number):
            return None
    return second


def _finding(stretch: list[Clause]) -> Finding | None:
    first = stretch[0]
    clause = first.parent
    if clause is None:
        return None
    repeats = first.marker.core == clause.marker.core
    if len(stretch) == 1 and is_first(first.number) and not repeats:
        return None  # a lone first limb
    counts_up = all(
        follows(one.number, other.number) or one.marker.readings[1:] or other.marker.readings[1:]
        for one, other in zip(stretch, stretch[1:], strict=False)
    )
    if not repeats and not counts_up:
        return None
    like_label = (
        repeats
        or first.marker.brackets in ("()", ")")
        or (len(first.number.prefix) == len(clause.number.prefix)
        and bool(first.marker.brackets or first.number.prefix))
    )
    others = tuple(
        Related(
            second.paragraph.part,
            second.paragraph.index,
            second.parent.citation,
            f"It also has a typed {second.label}.",
        )
        for second in stretch[1:]
        if second.parent
    )
    return finding_at(
        clause,
        "duplicate",
        "error",
        f"{clause.citation} has two numbers: {clause.label} is followed by a typed {first.label}"
        + ("" if first.label.endswith(".") else ".")
        + (f" So do the next {len(others)}." if len(others) > 1 else " So does the next clause." if others else ""),
        doubt="" if like_label else "the second number may cite another document",
        span=(first.start, first.end),
        expected=clause.citation,
        cause="A typed number was left in the text when the paragraph was numbered.",
        advice=f"Delete the typed {first.label}" + ("" if first.label.endswith(".") else "."),
        related=others,
    )


def _after_line_break(clause: Clause, following: Clause, markers: MarkerGrammar) -> Iterator[Finding]:
    """A number typed after a line break, which the list does not count and so gives to the next clause too."""
    text = clause.paragraph.text
    found = markers.leading(text, text.rstrip().rfind("\n") + 1) if "\n" in text.strip() else None
    if (
        found
        and following.parent is clause.parent
        and found.marker.text == following.label
        and following.origin == "automatic"
    ):
        yield finding_at(
            following,
            "duplicate",
            "error",
            f"{following.citation} is used twice: it is also typed inside {clause.citation}, after a line break.",
            cause="A line break (Shift+Enter) does not start a new paragraph, so Word's list does not count that line.",
            advice="Replace the line break with a paragraph break, and delete the typed number.",
            related=(
                Related(clause.paragraph.part, clause.paragraph.index, following.citation, "The typed number is here."),
            ),
        )
