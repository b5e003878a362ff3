"""Write a reference's number for another clause, in the form that its author used."""

from __future__ import annotations

import re

from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.numbers.cores import read_core
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.references.typed.resolve import Resolution

_COMPONENT = re.compile(r"[^\W_]+")


def spell(cited: Resolution, target: Clause) -> str:
    """What to put in place of ``cited.number`` so that it names ``target``. Limbs that are inline items are kept.

    A number that leaves out its outer levels, as "(b)" does, leaves them out still.
    """
    text, (start, end) = cited.paragraph.text, cited.span
    spans = cited.components
    spans = spans[: len(spans) - cited.inline]
    wanted = _COMPONENT.findall(target.citation)
    if cited.holder or not text[start].isalnum():
        wanted = wanted[-len(spans) :] if spans else []
    elif cited.matches:
        left_out = len(_COMPONENT.findall(cited.matches[0].citation)) - len(spans)
        wanted = wanted[min(max(left_out, 0), len(wanted) - 1) :]
    if len(wanted) != len(spans):
        return target.citation + "".join(f"({text[slice(*span)]})" for span in cited.components[len(spans) :])
    pieces = []
    for (low, high), component in zip(spans, wanted, strict=True):
        pieces += [text[start:low], _in_numerals_of(text[low:high], component) if low == cited.span[0] else component]
        start = high
    return "".join(pieces) + text[start:end]


def _in_numerals_of(printed: str, core: str) -> str:
    """An author who cites Article IV as Article 4 gets 5 for V."""
    families = [number.family for number in read_core(printed)]
    readings = read_core(core)
    if any(number.family in families for number in readings):
        return core
    family = next((each for each in families if "Letter" not in each), None)
    value = next((number.ordinal for number in readings if "Letter" not in number.family), None)
    return format_number(int(value), family) if family and value and value == int(value) else core
