"""A cross-reference or a caption whose stored number is out of date."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.document import Field, Paragraph
from ooxml_numbering.model.findings import Finding, excerpt
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.read.word.instructions import parse_instruction
from ooxml_numbering.references.fields.results import StaleField
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.rules.fields.broken import LOST_NUMBER, error_texts
from ooxml_numbering.rules.fields.slipped import displaced_fields, slips_in
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.rule import Rule

_Places = list[tuple[Paragraph, str]]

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
    echoes: dict[Field, list[StaleField]] = {}
    for stale in analysis.all_stale:
        if stale.doubt == "context" or error_texts(stale.stored, analysis.vocabulary):
            continue  # the first still names the right clause, and the second is a broken reference
        if stale.field in analysis.derived(displaced_fields) and analysis.settings.enables("outdated-reference"):
            continue
        if stale.target is None:
            counts.append(stale)
        elif stale.follows:
            echoes.setdefault(stale.follows, []).append(stale)
        else:
            yield _stale_citation(analysis, stale, stale.target.paragraph)
    for group in by_key((_cause(each), each) for each in counts).values():
        yield _stale_count(analysis, group + [echo for count in group for echo in echoes.get(count.field, ())])


def _stale_citation(analysis: Analysis, stale: StaleField, target: Paragraph) -> Finding:
    places = [(target, f"Its target: {excerpt(target.text)}")]
    shows, right = f"shows {_quoted(stale.stored)}", _quoted(stale.right)
    slip = analysis.derived(slips_in).get(stale.field)
    if stale.doubt == "unnumbered":
        message = f"The reference {shows}, but its target has no number: updating it will show “0”."
        cause, advice = LOST_NUMBER, "Number the target again, or insert the cross-reference anew."
    elif stale.field.kind == "NOTEREF":
        message = f"The reference {shows}, but its note is now {right}."
        cause, advice = "A note was added or removed after the field was last updated.", _UPDATE
    elif slip is None:
        message = f"The reference {shows}, but its target is now {right}."
        cause = "The target was renumbered after the field was last updated."
        advice = f"Check that the target is the one meant. {_UPDATE}"
    elif slip.shown and slip.loses_context:
        message = f"The reference to {slip.shown.citation} {shows}, but updating it will show only {right}."
        cause = "Its target is on a list of its own, so Word leaves out the numbers of the clauses above."
        advice = "Make the target a level of the main list, and then update the field."
    else:
        if slip.shown:
            shows += f" ({excerpt(slip.shown.text, _HEADING_LENGTH)})"
            places.append((slip.shown.paragraph, f"The clause with that number: {excerpt(slip.shown.text)}"))
        verb = "has slipped to" if slip.is_sure else "may have slipped, and is on"
        message = f"The reference {shows}, but its bookmark {verb} {right} ({excerpt(target.text, _HEADING_LENGTH)})."
        cause = f"The number may be right as it stands, since {slip.decision.reasons_for[0]}."
        advice = "Do not just update the field. Insert the cross-reference anew, to the clause that is meant."
    return _finding(analysis, [stale], message, cause, advice, places)


def _stale_count(analysis: Analysis, fields: list[StaleField]) -> Finding:
    stale, *others = fields
    shows, right = f"number shows {_quoted(stale.stored)}", _quoted(stale.right)
    if stale.field.kind == "STYLEREF":
        message = f"The chapter {shows}, but its heading is now {right}."
        cause = "The headings were renumbered, or the text was moved, after the STYLEREF fields were last updated."
    else:
        message = f"The {_sequence_name(stale)} {shows}, but counts as {right}."
        cause = "An item was added, copied or removed after the SEQ fields were last updated."
    if others:
        message += f" {len(others)} more {'field is' if len(others) == 1 else 'fields are'} out of step with it."
    places = [
        (each.paragraph, f"Shows {_quoted(each.stored)}, and should show {_quoted(each.right)}.") for each in others
    ]
    return _finding(analysis, fields, message, cause, _UPDATE, places)


def _finding(
    analysis: Analysis, fields: list[StaleField], message: str, cause: str, advice: str, places: _Places
) -> Finding:
    stale, doubt = fields[0], _DOUBTS.get(fields[0].doubt)
    finding = finding_at(
        analysis,
        stale.paragraph,
        (stale.field.start, stale.field.end),
        type=RULE.name,
        severity="info" if doubt else RULE.severity,
        label=stale.stored,
        expected=stale.right,
        message=f"{message} {doubt}" if doubt else message,
        cause=cause,
        advice=f"Unlock the field with Ctrl+Shift+F11. {advice}" if stale.doubt == "locked" else advice,
        related=tuple(related_to(analysis, each.part, each.index, words) for each, words in places),
    )
    return replace(finding, fault=tuple(fields))


def _cause(stale: StaleField) -> object:
    """One added caption puts all the later ones out by the same amount, and one added heading all of a chapter."""
    if stale.field.kind == "STYLEREF":
        return stale.stored, stale.right, stale.doubt
    pairs = product(read_core(stale.stored.strip()[:20]), read_core(stale.right))
    shifts = (right.ordinal - stored.ordinal for stored, right in pairs if stored.family == right.family)
    return _sequence_name(stale).lower(), min(shifts, key=abs, default=None), stale.doubt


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
