"""Write a reference's number for another clause, in the form that its author used."""

from __future__ import annotations

from ooxml_numbering.language.vocabulary import load_vocabulary
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Marker
from ooxml_numbering.numbers.cores import read_core, respell
from ooxml_numbering.references.typed.resolve import COMPONENT, Resolution

_LETTERS = frozenset({"lowerLetter", "upperLetter", "russianLower", "russianUpper"})


def spell(cited: Resolution, target: Clause) -> str:
    """What to put in place of ``cited.number`` so that it names ``target``. Limbs that are inline items are kept.

    A number that leaves out its outer levels, as "(b)" does, leaves them out still.
    """
    text, (start, end) = cited.paragraph.text, cited.span
    spans = cited.components
    spans, inline = spans[: len(spans) - cited.inline], spans[len(spans) - cited.inline :]
    if not spans:
        return cited.number
    was = cited.matches[0].citation if cited.matches else cited.number
    is_partial = cited.holder or cited.mention.is_relative or not text[start].isalnum()
    is_partial = is_partial or len(COMPONENT.findall(was)) > len(spans)
    shown = 1 + len(target.number.prefix)  # the levels in the target's own label are never left out
    now = _tail(target.citation, max(len(spans), shown)) if is_partial else target.citation
    wanted = COMPONENT.findall(now)
    if len(wanted) != len(spans) or (len(spans) > 1 and _punctuation(now) != _punctuation(_tail(was, len(spans)))):
        return now + "".join(f"({text[low:high]})" for low, high in inline)  # the clause's form has changed
    pieces = []
    as_labelled = COMPONENT.findall(was) if cited.matches else []
    for (low, high), component in zip(spans, wanted, strict=True):
        printed = text[low:high]
        follows_label = printed in as_labelled and printed.isascii() and printed.isalpha() and component.isdigit()
        new = component if follows_label else _in_numerals_of(printed, component, target, is_head=low == cited.span[0])
        pieces += [text[start:low], new]  # "Article V" cited its label, so it becomes 2 with it, and not II
        start = high
    return "".join(pieces) + text[start:end]


def _tail(citation: str, length: int) -> str:
    """The last components of a citation, with their brackets."""
    start = [each.start() for each in COMPONENT.finditer(citation)][-length:][0]
    return citation[start - citation.endswith("(", 0, start) :]


def _punctuation(citation: str) -> str:
    return COMPONENT.sub("", citation).replace(" ", "")


def _in_numerals_of(printed: str, core: str, target: Clause, *, is_head: bool) -> str:
    """An author who cites Article IV as Article 4 gets 5 for V, and "cláusula quinta" becomes "sexta"."""
    vocabulary = load_vocabulary(languages=target.marker.languages)
    own, new = read_core(printed, vocabulary), read_core(core, vocabulary)
    if any(each.marker.core == core and each.number.family in _LETTERS for each in target.lineage()):
        return core  # the letter c is not 100
    if printed.isascii() and core.isascii() and len(printed) < 4 and {n.family for n in own} & {n.family for n in new}:
        return core
    number, value = (next((each for each in readings if each.family not in _LETTERS), None) for readings in (own, new))
    if not (number and value) or value.ordinal % 1 or not (is_head or printed.isnumeric() == core.isnumeric()):
        return core
    marker = Marker(printed, "number", core=printed, readings=own, languages=vocabulary.languages)
    return respell(marker, number, int(value.ordinal))
