"""A cross-reference or a caption whose stored number is out of date."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Field, Paragraph
from ooxml_numbering.model.findings import Finding, Related, excerpt
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.rules.fields.broken import error_text_in
from ooxml_numbering.rules.fields.slipped import Slip, displaced_fields, slips_in
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule

_HEADING_LENGTH = 50
_UPDATE = "Select all the text and press F9 to update the fields."
_DOUBTS = {
    "locked": "The field is locked, so the old number may be meant.",
    "uncertain": "The number that Word would show here is not certain.",
    "leftover": "It is empty and follows a stop, so it is probably left over from deleted words: delete it.",
    "overtyped": "A number is typed beside the empty field, and updating it will show both.",
}


def find(analysis: Analysis) -> Iterator[Finding]:
    counts: list[StaleField] = []
    chapters: dict[object, list[StaleField]] = {}
    echoes: dict[Field, list[StaleField]] = {}
    for stale in analysis.all_stale:
        if stale.doubt == "context" or error_text_in(stale.stored, analysis.vocabulary):
            continue  # the first still names the right clause, and the second is a broken reference
        if stale.field in analysis.derived(displaced_fields) and analysis.settings.enables("outdated-reference"):
            continue
        if stale.field.kind == "STYLEREF":
            chapters.setdefault((stale.part, stale.stored, stale.right, stale.doubt), []).append(stale)
        elif stale.target is None:
            counts.append(stale)
        elif stale.follows:
            echoes.setdefault(stale.follows, []).append(stale)
        else:
            yield _stale_citation(analysis, stale)
    for group in (*_by_cause(counts), *chapters.values()):
        followers = group[1:] + [echo for count in group for echo in echoes.get(count.field, ())]
        yield _stale_count(analysis, group[0], followers)


def _stale_citation(analysis: Analysis, stale: StaleField) -> Finding:
    assert stale.target is not None
    target = stale.target.paragraph
    related = (related_to(analysis, target.part, target.index, f"Its target: {excerpt(target.text)}"),)
    if stale.doubt == "unnumbered":
        return _finding(
            analysis,
            stale,
            f"The reference shows {_quoted(stale.stored)}, but its target has no number: updating it will show “0”.",
            "The paragraph that it points at has lost its number, or the bookmark has slipped to another paragraph.",
            "Number the target again, or insert the cross-reference anew.",
            related,
        )
    if stale.field.kind == "NOTEREF":
        message = f"The reference shows {_quoted(stale.stored)}, but its note is now {_quoted(stale.right)}."
        cause = "A note was added or removed after the field was last updated."
        return _finding(analysis, stale, message, cause, _UPDATE, related)
    if slip := analysis.derived(slips_in).get(stale.field):
        return _slipped(analysis, slip, related)
    return _finding(
        analysis,
        stale,
        f"The reference shows {_quoted(stale.stored)}, but its target is now {_quoted(stale.right)}.",
        "The target was renumbered after the field was last updated.",
        f"Check that the target is the one meant. {_UPDATE}",
        related,
    )


def _slipped(analysis: Analysis, slip: Slip, related: tuple[Related, ...]) -> Finding:
    stale, shown = slip.stale, slip.shown
    assert stale.target is not None
    if shown and slip.loses_context:
        return _finding(
            analysis,
            stale,
            f"The reference to {shown.citation} shows {_quoted(stale.stored)}, "
            f"but updating it will show only {_quoted(stale.right)}.",
            "Its target is on a list of its own, so Word leaves out the numbers of the clauses above.",
            "Make the target a level of the main list, and then update the field.",
            related,
        )
    meant = _quoted(stale.stored) + (f" ({excerpt(shown.text, _HEADING_LENGTH)})" if shown else "")
    marked = f"{_quoted(stale.right)} ({excerpt(stale.target.paragraph.text, _HEADING_LENGTH)})"
    verb = "has slipped to" if slip.is_sure else "may have slipped, and is on"
    if shown:
        words = f"The clause with that number: {excerpt(shown.text)}"
        related += (related_to(analysis, shown.paragraph.part, shown.paragraph.index, words),)
    return _finding(
        analysis,
        stale,
        f"The reference shows {meant}, but its bookmark {verb} {marked}.",
        f"The number may be right as it stands, since {slip.decision.reasons_for[0]}.",
        "Do not just update the field. Insert the cross-reference anew, to the clause that is meant.",
        related,
    )


def _stale_count(analysis: Analysis, stale: StaleField, followers: list[StaleField]) -> Finding:
    if stale.field.kind == "STYLEREF":
        message = f"The chapter number shows {_quoted(stale.stored)}, but its heading is now {_quoted(stale.right)}."
        cause = "The headings were renumbered, or the text was moved, after the STYLEREF fields were last updated."
    else:
        message = (
            f"The {_sequence_name(stale)} number shows {_quoted(stale.stored)}, but counts as {_quoted(stale.right)}."
        )
        cause = "An item was added, copied or removed after the SEQ fields were last updated."
    if followers:
        message += f" {len(followers)} more {'field is' if len(followers) == 1 else 'fields are'} out of step with it."
    related = tuple(
        related_to(
            analysis,
            each.part.name,
            each.field.paragraph_index,
            f"Shows {_quoted(each.stored)}, and should show {_quoted(each.right)}.",
        )
        for each in followers
    )
    return replace(_finding(analysis, stale, message, cause, _UPDATE, related), fault=(stale, *followers))


def _finding(
    analysis: Analysis, stale: StaleField, message: str, cause: str, advice: str, related: tuple[Related, ...]
) -> Finding:
    field, doubt = stale.field, _DOUBTS.get(stale.doubt)
    finding = finding_at(
        analysis,
        cast(Paragraph, stale.part.paragraph(field.paragraph_index)),
        (field.start, field.end),
        type=RULE.name,
        severity="info" if doubt else RULE.severity,
        label=stale.stored,
        expected=stale.right,
        message=f"{message} {doubt}" if doubt else message,
        cause=cause,
        advice=f"Unlock the field with Ctrl+Shift+F11. {advice}" if stale.doubt == "locked" else advice,
        related=related,
    )
    return replace(finding, fault=(stale,))


def _by_cause(counts: list[StaleField]) -> list[list[StaleField]]:
    """One added caption puts all the later ones out by the same amount."""
    groups: list[list[StaleField]] = []
    latest: dict[str, tuple[tuple[object, ...], list[StaleField]]] = {}
    for stale in counts:
        name, cause = _sequence_name(stale).lower(), (_shift(stale), stale.doubt)
        if name not in latest or latest[name][0] != cause:
            latest[name] = cause, []
            groups.append(latest[name][1])
        latest[name][1].append(stale)
    return groups


def _shift(stale: StaleField) -> float | None:
    shifts = [
        right.ordinal - stored.ordinal
        for stored in read_core(stale.stored.strip()[:20])
        for right in read_core(stale.right)
        if stored.family == right.family
    ]
    return min(shifts, key=abs, default=None)


def _sequence_name(stale: StaleField) -> str:
    return excerpt(parse_instruction(stale.field.instruction).arguments[0])


def _quoted(text: str) -> str:
    shown = excerpt(text).strip("\u200e\u200f")
    return f"“{shown}”" if shown else "nothing"


RULE = Rule(
    name="stale-reference",
    severity="error",
    summary="A REF, SEQ, STYLEREF or NOTEREF field's stored number is not what updating it would give.",
    explanation=(
        "Word stores the result of a cross-reference or a caption number, and changes it only when someone updates the "
        "fields. After a clause is added or removed, the old number usually still exists, so the reference reads well "
        "and leads to the wrong clause. Where the words around it fit the old number better, the finding says that the "
        "bookmark has slipped."
    ),
    failing="5.1\tPay the Price.\n6.1\tSubject to clause {REF field to 5.1, showing 6.1}, title passes.",
    passing="5.1\tPay the Price.\n6.1\tSubject to clause {REF field to 5.1, showing 5.1}, title passes.",
    find=find,
    text_examples=False,
)
