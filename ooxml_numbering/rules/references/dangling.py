"""A typed reference to a clause that this document does not have."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.references.typed.clause_index import title_key
from ooxml_numbering.references.typed.gathering import Habit, TypedReferences
from ooxml_numbering.references.typed.mentions import word_family
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.rules.references.meant import meant_clause, typed_finding
from ooxml_numbering.rules.rule import Rule

_BEYOND = 20
_FEW = 3
_SOURCE_END = re.compile(r"(?:\d{3}|\d\]),?\s+$|\d{3} \([A-Z]\w{1,7}\),?\s+\(?$")
_TITLE_END = re.compile(r"(?P<before>\w+) (?P<noun>[A-Z]\w+),\s+$")
_TITLE_REACH = 40
_PINPOINT_END = re.compile(r"\s*(?:[.;)]|$)")
_RESERVED_LENGTH = 40


def find(analysis: Analysis) -> Iterator[Finding]:
    typed = analysis.typed_references
    for resolution in typed.resolutions:
        if resolution.mention.tentative:
            continue
        if resolution.matches:
            if cites_reserved(analysis, resolution) and not typed.may_lead_out(resolution):
                yield _reserved(analysis, typed, resolution)
        elif not typed.may_lead_out(resolution) and _is_meant_here(typed, resolution) and _is_absent(typed, resolution):
            yield _absent(analysis, typed, resolution)


def cites_reserved(analysis: Analysis, resolution: Resolution) -> bool:
    """Whether the clause only reads "Not used", and the reference does not say so itself."""
    clause = resolution.matches[0]
    if len(clause.paragraph.text) - clause.end > _RESERVED_LENGTH:
        return False
    mentions = resolution.phrase.mentions
    if resolution.mention in mentions[1:]:
        before = mentions[mentions.index(resolution.mention) - 1]
        joiner = resolution.paragraph.text[before.end : resolution.mention.opening].strip(", ").lower()
        if joiner and joiner not in analysis.vocabulary["conjunction"]:
            return False  # a range may end on it
    reserved = analysis.vocabulary["reserved"]
    return (
        title_key(clause.text) in reserved
        and title_key(resolution.mention.title) not in reserved
        and clause not in analysis.typed_references.index.children
    )


def _is_meant_here(typed: TypedReferences, resolution: Resolution) -> bool:
    """Whether a reference that matches nothing is to this document, and not to a statute or another agreement."""
    mention, phrase = resolution.mention, resolution.phrase
    if not any(map(typed.index.has_clauses, resolution.scopes)):
        return False
    if not mention.head and not phrase.within:
        habit = typed.habits[word_family(mention.word)]
        is_commentary = not phrase.direction and len(habit.outside) > len(habit.sure)  # on some other text
        return not is_commentary and _has_list_like(typed, resolution)
    if mention.is_this or phrase.leads == "here" or phrase.direction or meant_clause(typed, resolution):
        return True
    family = word_family(mention.word)
    if phrase.scopes:
        return resolution.reached is not None or resolution.paragraph not in typed.outside_words
    habit = typed.habits[family]
    if mention.head in habit.outside or _follows_a_source(resolution) or _follows_a_title(typed, resolution):
        return False
    if resolution.reached not in typed.index.children:  # not even its neighbours are here
        if family in typed.outside_words.get(resolution.paragraph, ()) or _is_out_of_range(typed, mention.head):
            return False
        if "." in mention.head and not habit.found and not typed.index.has_compound_numbers:
            return False  # a side letter numbered 1, 2, 3 cites Section 8.3 of the main agreement
    elif "." in mention.head and len(habit.missed) <= _FEW:
        return True
    if resolution.reached and habit.outside and "." not in mention.head and len(habit.sure) < len(habit.missed):
        return False  # the 4 of a statute's "section 4(2)" is here only by chance
    return _cites_itself(habit, any(other.found for other in typed.habits.values()))


def _has_list_like(typed: TypedReferences, resolution: Resolution) -> bool:
    """Whether the clause around a bare "(f)" has a list that it could belong to."""
    if resolution.reached is None or resolution.paragraph in typed.outside_words:
        return False
    labels = typed.index.labels_under(resolution.reached)
    readings = read_core(resolution.mention.limbs[0])
    return any(format_number(1, reading.family).lower() in labels for reading in readings)


def _cites_itself(habit: Habit, any_found: bool) -> bool:
    """Whether the document uses this keyword for its own clauses, when it does not say whose they are."""
    found, missed, outside = len(habit.found), len(habit.missed), len(habit.outside)
    if not found:
        return not any_found and missed + outside <= _FEW
    if not outside:
        return missed <= max(_FEW, 2 * found)
    return len(habit.sure) >= missed or found >= missed + outside


def _follows_a_source(resolution: Resolution) -> bool:
    """Whether the name or the number of some other work comes just before: "ISO 9001:2015, clause 4"."""
    opening = resolution.phrase.mentions[0].opening
    return _SOURCE_END.search(resolution.paragraph.text[max(0, opening - _BEYOND) : opening]) is not None


def _follows_a_title(typed: TypedReferences, resolution: Resolution) -> bool:
    """Whether it only pins down a work just named: "see the Master Agreement, clause 9.", where no verb follows."""
    text, opening = resolution.paragraph.text, resolution.phrase.mentions[0].opening
    title = _TITLE_END.search(text[max(0, opening - _TITLE_REACH) : opening])
    return (
        title is not None
        and title["noun"].lower() in typed.vocabulary["other_instrument"]
        and title["before"].lower() not in typed.vocabulary["reference_this"]
        and _PINPOINT_END.match(text, resolution.phrase.end) is not None
    )


def _is_out_of_range(typed: TypedReferences, head: str) -> bool:
    readings = read_core(head) if head else ()
    first = readings[0].components[0] if readings else 0
    return first > _BEYOND and typed.index.leading_numbers.isdisjoint(range(int(first) - _BEYOND, int(first) + _BEYOND))


def _is_absent(typed: TypedReferences, resolution: Resolution) -> bool:
    """Whether nothing is printed that could be the target, even where the tree has no clause."""
    mention, reached = resolution.mention, resolution.reached
    if reached is not None and len(resolution.missing) <= len(mention.limbs):
        return not typed.index.labels_under(reached).issuperset(limb.lower() for limb in resolution.missing)
    return bool(mention.head) and mention.head.lower() not in typed.index.stray_numbers


def _absent(analysis: Analysis, typed: TypedReferences, resolution: Resolution) -> Finding:
    where = resolution.scopes[0].path if resolution.phrase.scopes else ""
    cause = "The clause was removed or renumbered, or the number is mistyped."
    reached = resolution.reached
    nearby = (resolution.scopes[0], analysis.tree.scopes[0])
    if reached and resolution.mention.head and reached.scope in nearby:
        children = typed.index.children.get(reached)
        extent = f"ends at {children[-1].citation}" if children else "has no such subdivision"
        cause = f"{', '.join(filter(None, (reached.scope.path, reached.citation)))} {extent}. {cause}"
    message = f"“{resolution.words}” cites a clause that {where or 'this document'} does not have."
    return typed_finding(analysis, RULE, resolution, meant_clause(typed, resolution), message, cause)


def _reserved(analysis: Analysis, typed: TypedReferences, resolution: Resolution) -> Finding:
    message = f"“{resolution.words}” cites a clause that only reads “{resolution.matches[0].text}”."
    cause = "The clause was taken out, and the reference to it was left."
    return typed_finding(analysis, RULE, resolution, meant_clause(typed, resolution), message, cause)


RULE = Rule(
    name="dangling-reference",
    severity="warning",
    summary="A typed reference to this document names a clause that does not exist.",
    explanation=(
        "A number typed into a sentence does not follow its clause. The reference is looked for in the schedule or "
        'part that it names, then in the nearest, then in the body. A clause that only reads "Not used" counts as '
        "missing. References to statutes and to other agreements are not judged."
    ),
    failing="1.\tPrice\n1.1\tThe Buyer shall pay the Price.\n1.2\tInterest is due on any sum unpaid under clause 1.3.",
    passing="1.\tPrice\n1.1\tThe Buyer shall pay the Price.\n1.2\tInterest is due on any sum unpaid under clause 1.1.",
    find=find,
)
