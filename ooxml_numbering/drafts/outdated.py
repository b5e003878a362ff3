"""The typed references that an edit left behind."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.drafts.matching import Matching
from ooxml_numbering.drafts.passages import Passage
from ooxml_numbering.drafts.signs import is_shown_right, likeliest
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import excerpt
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.references.typed.spelling import spell
from ooxml_numbering.view.headings import heading_of

_PLACEHOLDER = "\0"
_SUBJECT_LENGTH = 50


@dataclass(frozen=True, slots=True)
class Outdated:
    """A typed reference that still has the number which its clause had before an edit."""

    resolution: Resolution
    """In the later draft."""
    target: Clause | None
    """The clause that it means, in the later draft; ``None`` if that was removed."""
    number: str | None
    """What to write at ``span``. ``None`` where no number would do: the clause is gone, or is in another schedule."""
    subject: str = ""
    """The heading or the opening words of the clause that it meant."""
    inferred: bool = False
    """Whether there is no earlier draft to prove it."""
    doubtful: bool = False
    """Whether it may be right as it stands, or may cite another document."""

    @property
    def span(self) -> tuple[int, int]:
        return self.resolution.span


def outdated_references(matching: Matching) -> list[Outdated]:
    """In the order of the earlier draft. A reference that the author changed, or wrote new, is left alone."""
    clauses = matching.clauses
    headings = (clause for clause in matching.old.tree.clauses if clause.role == "heading")
    finders = [clauses_cited, *[schedules_cited] * any(_is_changed(heading, clauses) for heading in headings)]
    found = []
    for finder in finders:
        after = matching.new.derived(finder)
        for old, new in matching.pairs.items() if after else ():
            if new.paragraph in after and (before := matching.old.derived(finder).get(old.paragraph)):
                for was, cited in _unchanged(old, before, new, after[new.paragraph]):
                    if outdated := _judged(matching, as_far_as_it_leads(was), cited):
                        found.append(outdated)
    return found


def subject_of(analysis: Analysis, clause: Clause) -> str:
    return excerpt(heading_of(clause, analysis) or clause.text.lstrip(".:"), _SUBJECT_LENGTH)


def _is_changed(old: Clause, clauses: Mapping[Clause, Clause]) -> bool:
    new = clauses.get(old)
    return new is None or old.citation != new.citation or old.scope.path != new.scope.path


def clauses_cited(analysis: Analysis) -> dict[Paragraph, list[Resolution]]:
    """By paragraph and in order, with the "Article IV" of "Section 2 of Article IV" as a reference of its own."""
    spans: dict[Paragraph, dict[tuple[int, int], Resolution]] = {}
    for each in analysis.typed_references.all:
        cited: Resolution | None = each
        while cited is not None:
            spans.setdefault(cited.paragraph, {}).setdefault(cited.span, cited)
            cited = cited.holder
    return {paragraph: [own[span] for span in sorted(own)] for paragraph, own in spans.items()}


def schedules_cited(analysis: Analysis) -> dict[Paragraph, list[Resolution]]:
    """Each with the schedule's heading as the clause that it leads to."""
    cited: dict[Paragraph, list[Resolution]] = {}
    for each in analysis.typed_references.schedules:
        headings = [analysis.tree.clause_at(scope.heading.index) for scope in each.scopes[:1] if scope.heading]
        matches = [heading for heading in headings if heading and heading.paragraph is not each.paragraph]
        cited.setdefault(each.paragraph, []).append(replace(each, matches=matches))
    return cited


def _unchanged(
    old: Passage, before: list[Resolution], new: Passage, after: list[Resolution]
) -> Iterator[tuple[Resolution, Resolution]]:
    """The references that stand at the same point of a passage in both drafts, and read the same."""
    before, after = _within(old, before), _within(new, after)
    if old.text == new.text and len(before) == len(after):
        yield from zip(before, after, strict=True)
        return
    from ooxml_numbering.drafts.similarity import kept

    # With their numbers hidden, so that in "clauses 3 and 4" become "clauses 4 and 5" neither 4 is taken for the other.
    (old_words, olds), (new_words, news) = _masked(old, before), _masked(new, after)
    pairs = [(olds[one], news[other]) for one, other in kept(old_words, new_words) if one in olds and other in news]
    if len(pairs) < max(len(before), len(after)):
        pairs += _by_number(before, after)
    yield from {cited: (was, cited) for was, cited in pairs if _reading(was) == _reading(cited)}.values()


def _by_number(before: list[Resolution], after: list[Resolution]) -> list[tuple[Resolution, Resolution]]:
    """Where references were only added, dropped or reordered, a number that each draft has once is the same one."""
    old, new = (Counter(each.number for each in side) for side in (before, after))
    was = {each.number: each for each in before} if old <= new or new <= old else {}
    return [
        (was[each.number], each) for each in after if each.number in was and old[each.number] == new[each.number] == 1
    ]


def _within(passage: Passage, cited: list[Resolution]) -> list[Resolution]:
    first, last = (bisect_left(cited, edge, key=lambda each: each.span[0]) for edge in (passage.start, passage.end))
    return cited[first:last]


def _masked(passage: Passage, cited: list[Resolution]) -> tuple[list[str], dict[int, Resolution]]:
    """The passage's words with one placeholder for each number cited, and those references by their positions."""
    text, start = passage.paragraph.text, passage.start
    words: list[str] = []
    placed = {}
    for each in cited:
        words += text[start : each.span[0]].split()
        placed[len(words)] = each
        words.append(_PLACEHOLDER)
        start = each.span[1]
    return words + text[start : passage.end].split(), placed


def _reading(cited: Resolution) -> tuple[object, ...]:
    mention, phrase = cited.mention, cited.phrase
    return mention.head, mention.limbs, [number for _, number in phrase.scopes], phrase.work


def as_far_as_it_leads(cited: Resolution) -> Resolution:
    """A reference to a limb that the tree lacks still follows the clause above that limb."""
    if (
        cited.matches
        or cited.reached is None
        or not cited.mention.head
        or len(cited.missing) > len(cited.mention.limbs)
    ):
        return cited
    return replace(cited, matches=[cited.reached], inline=len(cited.missing))


def _judged(matching: Matching, was: Resolution, cited: Resolution) -> Outdated | None:
    if not any(_is_changed(clause, matching.clauses) for clause in was.matches) or was.belongs == "elsewhere":
        return None
    meant, is_sure = likeliest(matching.old, was)
    if not _is_changed(meant, matching.clauses):
        return None
    target, named = matching.clauses.get(meant), next(iter(as_far_as_it_leads(cited).matches), None)
    if named is not None and named is target:
        return None
    doubtful = not is_sure or was.belongs != "here"
    if named is not None and is_shown_right(matching.new, cited, named, target):
        if not _had_its_number(matching, named):
            return None
        doubtful |= meant.origin == "typed"  # else the other is a typed copy of its automatic number
    subject = subject_of(matching.old, meant)
    if target is None:
        is_replaced = named is not None and named not in matching.survivors
        return Outdated(cited, None, None, subject, doubtful=doubtful or is_replaced)
    if not _is_in_reach(matching, was, meant, target):
        return Outdated(cited, target, None, subject, doubtful=doubtful)
    number = target.marker.core if target.role == "heading" else spell(was, target)
    if number == cited.number:
        return None
    return Outdated(cited, target, None if doubtful else number, subject, doubtful=doubtful)


def _had_its_number(matching: Matching, clause: Clause) -> bool:
    """Whether its number was typed there before, so that it is not the edit which made a reference to it right."""
    origin = matching.origins.get(clause.paragraph)
    return clause.label_in_text and origin is not None and origin.text == clause.paragraph.text


def _is_in_reach(matching: Matching, was: Resolution, meant: Clause, target: Clause) -> bool:
    """Whether a new number is all that it takes: the clause is still in the schedule, or under the clause, named."""
    if was.holder and was.holder.target:
        return any(outer is matching.clauses.get(was.holder.target) for outer in target.lineage())
    old, new = (
        [scope.heading for scope in clause.scope.lineage() if scope.kind == "schedule" or was.phrase.scopes]
        for clause in (meant, target)
    )
    headings = [matching.old.tree.clause_at(heading.index) for heading in old if heading]
    successors = [matching.clauses[each].paragraph for each in headings if each in matching.clauses]
    return meant.role == "heading" or successors == [heading for heading in new if heading]
