"""Which clauses say something else in the later draft."""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Matching
from ooxml_numbering.drafts.passages import passages
from ooxml_numbering.drafts.references import resolutions
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.numbers.cores import read_core


class _Number(NamedTuple):
    """A cited number in a paragraph's text."""

    start: int
    end: int
    source: str
    """What the author wrote: the number itself, or the bookmark that a field names."""
    target: Clause | None


def own_texts(analysis: Analysis) -> dict[Clause | None, str]:
    """Each clause's own words and prose, a line for each paragraph. Under ``None`` is what no clause holds."""
    texts = [passage.text for passage in analysis.derived(passages)]
    own = analysis.derived(_own_positions)
    return {clause: "\n".join(map(texts.__getitem__, positions)).strip() for clause, positions in own.items()}


def reworded_clauses(matching: Matching) -> set[Clause]:
    """The old clauses whose words changed, other than in spacing or in a reference that follows its clause."""
    before, after = matching.old.derived(own_texts), matching.new.derived(own_texts)
    return {old for old, new in matching.clauses.items() if before[old] != after[new] and _differ(matching, old, new)}


def differs_outside_clauses(matching: Matching) -> bool:
    return _differ(matching, None, None)


def _own_positions(analysis: Analysis) -> dict[Clause | None, Sequence[int]]:
    """A clause's passages run to the next clause, or to the title of another scope."""
    loose: list[int] = []
    own: dict[Clause | None, Sequence[int]] = {None: loose}
    titles = {scope.heading for scope in analysis.tree.scopes}
    clause, start = None, 0
    for position, passage in enumerate(analysis.derived(passages)):
        if passage.clause or passage.paragraph.part != MAIN_PART or passage.paragraph in titles:
            clause, start = passage.clause, position
        if clause is None:
            loose.append(position)
        else:
            own[clause] = range(start, position + 1)
    return own


def _differ(matching: Matching, old: Clause | None, new: Clause | None) -> bool:
    before, after = matching.old.derived(own_texts)[old].split(), matching.new.derived(own_texts)[new].split()
    if before == after or len(before) != len(after):
        return before != after
    changed = next(one for one, other in zip(before, after, strict=True) if one != other)
    if changed.isalpha() and changed.isascii() and not read_core(changed, matching.old.vocabulary):
        return True  # it is no number, which spares reading the references
    old_words, old_numbers = _taken_apart(matching.old, old)
    new_words, new_numbers = _taken_apart(matching.new, new)
    if old_words != new_words or len(old_numbers) != len(new_numbers):
        return True
    return not all(
        was.source == now.source or (was.target and now.target and matching.clauses.get(was.target) is now.target)
        for was, now in zip(old_numbers, new_numbers, strict=True)
    )


def _taken_apart(analysis: Analysis, clause: Clause | None) -> tuple[list[str], list[_Number]]:
    """The words around the numbers that a clause cites, and those numbers."""
    numbers = analysis.derived(_numbers)
    words: list[str] = []
    found = []
    for passage in map(analysis.derived(passages).__getitem__, analysis.derived(_own_positions)[clause]):
        text, start = passage.paragraph.text, passage.start
        for number in sorted(numbers.get(passage.paragraph, ()), key=attrgetter("start")):
            if start <= number.start < passage.end:
                words += text[start : number.start].split()
                found.append(number)
                start = number.end
        words += text[start : passage.end].split()
    return words, found


def _numbers(analysis: Analysis) -> dict[Paragraph, list[_Number]]:
    numbers: dict[Paragraph, list[_Number]] = {}
    for citation in analysis.field_references.citations:
        if citation.shows_number and (field := citation.field).end_index == field.paragraph_index:
            numbers.setdefault(citation.paragraph, []).append(_Number(field.start, field.end, citation.name, None))
    for paragraph, cited in analysis.derived(resolutions).items():
        typed = (_Number(*each.span, each.number, next(iter(each.matches), None)) for each in cited)
        numbers.setdefault(paragraph, []).extend(typed)
    return numbers
