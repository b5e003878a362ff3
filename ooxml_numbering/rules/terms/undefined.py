"""Terms with no definition, and those that an edit left so. ``others`` is the contract's other files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.language.letter_case import starts_small
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.rules.places import finding_at, related_to
from ooxml_numbering.rules.schedules.names import name_by_header, name_by_title
from ooxml_numbering.terms.capitals import Capitals, Found, lender
from ooxml_numbering.terms.definitions import Definition
from ooxml_numbering.terms.index import Key, Terms, Use

_MOST_PLACES = 10
_FEW, _FLOOD, _BORROWED_SHARE = 3, 25, 0.15
_NEARNESS = 0.7
_SHORT_LINE = 60


def undefined(analysis: Analysis, others: Sequence[Terms]) -> Iterator[Finding]:
    found = Capitals(analysis.terms, others).undefined()
    if reason := _why_not_told(analysis, others, len(found)):
        analysis.notes.append(f"Undefined terms were not looked for: {reason}.")
    else:
        yield from (_finding(analysis, others, each, "nothing defines it") for each in found.values())


def newly_undefined(old: Terms, after: Analysis, others: Sequence[Terms]) -> Iterator[Finding]:
    found = Capitals(after.terms, others).undefined(are_new=True)
    earlier = old.uses_of(uses[0].words for uses, _ in found.values())
    for each in () if _why_not_told(after, others, len(found)) else found.values():
        key = old.key(each[0][0].words)  # the earlier text may be in another language, which has other stems
        if not earlier[key] and key not in old.defined:
            yield _finding(after, others, each, "it is new, and nothing defines it")


def _why_not_told(analysis: Analysis, others: Sequence[Terms], count: int) -> str:
    """The reason, if there is one, why so many terms with no definition are no fault of this document."""
    terms, language = analysis.terms, analysis.vocabulary.files[0]
    if "term_noun" not in language.lists:
        return f"they cannot be told from other words in {language.name}"
    defined = sum(len(each.defined) for each in (terms, *others))
    if count and not any(other.defined and not lender(other) for other in others):
        names_itself = not terms.stems.listed("contract_title").isdisjoint(terms.defined)  # (this “Agreement”)
        if not names_itself and (name_by_title(analysis) or name_by_header(analysis)):
            return "the document is a schedule, which takes definitions from its contract. Check the files together"
        # One whose own glossary has nearly all of its terms has no need of the other.
        if (count > _BORROWED_SHARE * defined or not terms.has_glossary) and (name := lender(terms)):
            return f"the document takes definitions from another (“{name}”). Check the files together"
    if count > (min(max(_FEW, defined), _FLOOD) if defined else 0):
        return "so many capitalised words have no definition that the definitions seem to be in another document"
    return ""


def _finding(analysis: Analysis, others: Sequence[Terms], found: Found, event: str, renamed: str = "") -> Finding:
    uses, is_sure = found
    term, *forms = (words for words, _ in Counter(use.words for use in uses).most_common(2))
    name = f"“{term}”" + "".join(f" (or “{form}”)" for form in forms)
    first = next(use for use in uses if use.words == term)
    nearest = "" if renamed else _nearest(term, (analysis.terms, *others))
    return finding_at(
        analysis,
        *first,
        type="undefined-term",
        severity="warning" if is_sure else "info",
        label=term,
        expected=renamed or nearest or None,
        message=f"{name} is used as a defined term, but {event}."
        + (nearest and f" The nearest defined term is “{nearest}”."),
        cause="A definition was removed or renamed, or the words came from another contract.",
        advice="Define it, use a term that is defined, or drop the capitals. If it is a name, list it under "
        "accepted_term in the settings.",
        related=tuple(
            related_to(analysis, use.paragraph.part, use.paragraph.index, f"Also “{use.words}”.", same_fault=True)
            for use in uses[: _MOST_PLACES + 1]
            if use is not first
        ),
    )


def _nearest(words: str, files: Sequence[Terms]) -> str:
    """The defined term that differs from these words only in the last, or else is spelt much as they are."""
    defined, stub = [found[0].term for each in files for found in each.defined.values()], words.rpartition(" ")[0]
    alike = [term for term in defined if stub and term.rpartition(" ")[0] == stub]
    return next(iter(get_close_matches(words, alike or defined, 1, 0 if alike else _NEARNESS)), "")


def orphans(old: Terms, after: Analysis, others: Sequence[Terms]) -> Iterator[Finding]:
    """The terms that are still used, though their definitions were removed or now define other terms."""
    new = after.terms
    kept = {key for each in (new, *others) for key in each.defined} | new.stems.listed("accepted_term")
    # A definition that was only reworded may be left as a quotation, a label or a heading.
    kept |= _short_lines(new) - _short_lines(old)
    kept.update(key for key, found in new.mentioned.items() if len(found) >= len(old.mentioned.get(key, ())))
    lost = {key: found[0] for key, found in old.defined.items() if key not in kept and not starts_small(found[0].term)}
    if not lost:
        return
    uses = new.uses_of(found[0].term for found in (*new.defined.values(), *map(old.defined.__getitem__, lost)))
    added = {_wording(found[0]): found[0].term for key, found in new.defined.items() if key not in old.defined}
    for key, definition in lost.items():
        if left := list(filter(_is_in_sentence, uses.get(key, ()))):
            name = added.get(_wording(definition), "")
            event = f"its definition was renamed “{name}”" if name else "its definition was removed"
            yield _finding(after, others, (left, True), event, name)


def _short_lines(terms: Terms) -> set[Key]:
    return {terms.key(line) for each in terms.paragraphs for line in each.text.splitlines() if len(line) < _SHORT_LINE}


def _wording(definition: Definition) -> str:
    return definition.meaning or definition.paragraph.text[: definition.span[0]]


def _is_in_sentence(use: Use) -> bool:
    """Whether its capital is not that of a heading, of a sentence or of a longer name."""
    text, (start, end) = use.paragraph.text, use.span
    before, after = text[:start].split()[-1:], text[end:].split()[:1]
    if before and before[0].islower() and before[0][-1] not in ".:)":
        return not after or starts_small(after[0]) is not False
    return bool(after and starts_small(after[0]) and (" " in use.words or (before and before[0].isalpha())))
