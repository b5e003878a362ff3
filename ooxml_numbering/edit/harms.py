"""What a trial of some repairs has made worse, and which of the repairs can be the cause."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from ooxml_numbering.drafts.history import History
from ooxml_numbering.drafts.matching import Place
from ooxml_numbering.drafts.references import Reference, field_references, followed, is_renumbered
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.trial_findings import Key, findings_in, is_reference
from ooxml_numbering.edit.version import Version
from ooxml_numbering.model.clauses import Clause, Scope, Siblings
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.lookups import by_key
from ooxml_numbering.references.targets import citing_place
from ooxml_numbering.write.changes import Change, Plan, RemoveParagraph, SetNumbering

IN_DOUBT = "reference in doubt"
_VALUES = re.compile(r"%?\d+")
_Entry = tuple[int, Key]
"""A repair, after the index of its paragraph."""


class Harm(NamedTuple):
    places: list[Place]
    """The paragraphs whose new numbers show it."""
    reason: str
    type: str = ""
    """That of the finding, if it is one, or ``IN_DOUBT``."""


def added_findings(before: Version, after: Version) -> Iterator[Harm]:
    """A field is harmed by what renumbers its target, wherever it stands itself."""
    added = findings_in(after).added_since(findings_in(before))
    fields = field_references(after.editable.opened.analysis) if added else ()
    moved = ((each, each.target) for each in fields if each.target and is_renumbered(each.target, after.successors))
    targets = by_key((each.place[:2], (MAIN_PART, target.paragraph.index)) for each, target in moved)
    for finding in added:
        place = finding.part, finding.paragraph_index
        cited = targets.get(place) if is_reference(finding) else None
        yield Harm(cited or [place], describe(finding), finding.type)


def describe(finding: Finding) -> str:
    place = f" at {finding.place}" if finding.place else ""
    return f"The repair would cause another finding ({finding.type}{place}): {finding.message}"


def references_in_doubt(version: Version, references: Sequence[Reference], *, rewrite: bool) -> Iterator[Harm]:
    """Those that the repairs displace, and that cannot be shown to keep their meaning.

    Without ``rewrite`` each gets a comment anyway, so only one that would lead nowhere is a harm.
    """
    successors = version.successors
    history = History(version.editable.opened.analysis, successors)
    settled = history.settled(references)
    for old in references:
        reference = settled.get(old, old)
        moved = [each for each in reference.candidates if is_renumbered(each, successors)]
        places = [(MAIN_PART, each.paragraph.index) for each in moved]
        now = followed(reference, successors)
        if not moved or now.is_right or (reference.field and not now.removed):
            continue
        if not rewrite and reference.cited:
            if history.successor(reference)[0] is None:
                yield Harm(places, f"The repair would leave the typed “{old.words}” with no target.")
        elif now.removed:
            yield Harm(places, f"“{old.words}” cites the empty paragraph, so the text that it means may be lost.")
        elif now.doubt and reference.basis == "number":
            yield Harm(places, f"The repair would renumber what “{old.words}” cites. {now.doubt}", IN_DOUBT)


def changed_parents(version: Version, changes: Iterable[Change]) -> Iterator[Harm]:
    """The clauses that lose their numbers or their parents, but for those at or under the paragraphs changed."""
    changed = {change.index for change in changes if change.part == MAIN_PART}
    successors = version.successors
    for clause in version.editable.opened.analysis.tree.clauses:
        now = successors.get(clause)
        is_kept = now is not None and (clause.parent and successors.get(clause.parent)) is now.parent
        if not is_kept and changed.isdisjoint(each.paragraph.index for each in clause.lineage()):
            reason = f"The repair would make {clause.citation} a part of another clause, or no clause at all."
            yield Harm([(MAIN_PART, clause.paragraph.index)], reason)


def lost_looks(before: Version, after: Version, clauses: Clauses) -> Iterator[Harm]:
    """No paragraph may lose its number or show it in another format, unless that is the repair.

    It is the repair where an empty paragraph is unnumbered, and where a stray item takes the look of its siblings.
    """
    changes = [change for step in after.steps[len(before.steps) :] for change in step.changes]
    emptied = {(change.part, change.index) for change in changes if isinstance(change, RemoveParagraph)}
    moved = {change.index for change in changes if isinstance(change, SetNumbering)}
    sibling_looks: dict[Siblings, set[object]] = {}
    for part in before.analysis.document.parts:
        for old in part.paragraphs:
            if old.label is None or (part.name, old.index) in emptied:
                continue
            new = after.own(part.name, old.index)
            if _look(new) == _look(old):
                continue
            site = clauses.at(old.index) if part.name == MAIN_PART else None
            if site and site.siblings not in sibling_looks:
                stayed = (each.paragraph for each in site.siblings.clauses if each.paragraph.index not in moved)
                sibling_looks[site.siblings] = set(map(_look, stayed)) - {None}
            if not site or _look(new) not in sibling_looks[site.siblings]:
                name = citing_place(before.analysis.tree, part.name, old.index)[1] or old.label.text
                fate = f"would be numbered “{new.label.text}”" if new and new.label and new.label.display else ""
                reason = f"{name} {fate or 'would lose its number'}, since the other list lacks a level like its own."
                yield Harm([(part.name, old.index)], reason)


def _look(paragraph: Paragraph | None) -> object:
    """How a number is written, whatever its value."""
    label = paragraph.label if paragraph else None
    if label is None or not label.display:
        return None
    return label.definition.formats[-1], _VALUES.sub("#", label.definition.pattern).strip().removesuffix(".")


class Reach:
    """A repair reaches the paragraphs that it touches, and those that stand after it in its list or under them."""

    def __init__(self, clauses: Clauses, plans: Mapping[Key, Plan]) -> None:
        self._clauses, self._plans = clauses, plans
        self._touching = {(change.part, change.index): key for key, plan in plans.items() for change in plan.changes}
        self._touching |= {(key[1], key[2]): key for key in plans}
        self._all = sorted(((key[2], key) for key in plans), key=itemgetter(0))
        self._by_group: dict[Siblings | Scope, list[_Entry]] = defaultdict(list)
        for index, key in self._all:
            if key[1] == MAIN_PART:
                self._by_group[clauses.tree.scope_at(index)].append((index, key))
                if site := clauses.at(index):
                    self._by_group[site.siblings].append((index, key))

    def nearest(self, place: Place) -> Key | None:
        """The likeliest cause of a new number. A repair may touch a paragraph only to keep it on its list."""
        reaching = self._in_lists(place)
        if not reaching and place in self._touching:
            return self._touching[place]
        found = (entries[count - 1] for entries, count in reaching or self._before(place) if count)
        return max(found, key=itemgetter(0), default=(0, None))[1]

    def causes(self, place: Place) -> list[Key]:
        """The repair that touches a paragraph, and the last two before it in each list above it."""
        found = [key for entries, count in self._in_lists(place) for _, key in entries[max(0, count - 2) : count]]
        if place in self._touching and not (found and place in self._kept_on_list):
            found.append(self._touching[place])
        return found

    @cached_property
    def _kept_on_list(self) -> set[Place]:
        """The paragraphs that only lose a start value along with the one at fault, and keep their list and level."""
        levels = {each.index: each.label.definition for each in self._clauses.tree.paragraphs if each.label}
        lists = {each.num_id: each.list_id for each in levels.values()}
        moves = (each for plan in self._plans.values() for each in plan.changes if isinstance(each, SetNumbering))
        return {
            (move.part, move.index)
            for move in moves
            if (old := levels.get(move.index)) and (old.list_id, old.level) == (lists.get(move.num_id), move.level)
        }

    def blame(self, harms: Iterable[Harm]) -> dict[Key, Harm]:
        """Each repair that may cause one of the harms, with the first such harm."""
        blamed: dict[Key, Harm] = {}
        done: dict[int, int] = defaultdict(int)  # how far each list of entries has been blamed
        for harm in harms:
            for place in harm.places:
                if place in self._touching:
                    blamed.setdefault(self._touching[place], harm)
                    continue
                for entries, count in self._before(place):
                    for _, key in entries[done[id(entries)] : count]:
                        blamed.setdefault(key, harm)
                    done[id(entries)] = max(done[id(entries)], count)
        return blamed

    def _before(self, place: Place) -> list[tuple[list[_Entry], int]]:
        """Lists of repairs, each with how many of them reach the place. Failing its lists, its scope is taken."""
        clause = self._clause_before(place)
        in_scope = [self._clauses.tree.scope_at(place[1])] if clause else []
        return self._in_lists(place) or self._up_to(place, in_scope) or [(self._all, len(self._all))]

    def _in_lists(self, place: Place) -> list[tuple[list[_Entry], int]]:
        clause = self._clause_before(place)
        sites = map(self._clauses.site_of, clause.lineage() if clause else ())
        return self._up_to(place, [site.siblings for site in sites if site])

    def _up_to(self, place: Place, groups: Iterable[Siblings | Scope]) -> list[tuple[list[_Entry], int]]:
        lists = (self._by_group.get(group, []) for group in groups)
        return [(entries, count) for entries in lists if (count := bisect_right(entries, place[1], key=itemgetter(0)))]

    def _clause_before(self, place: Place) -> Clause | None:
        return self._clauses.tree.clause_before(place[1]) if place[0] == MAIN_PART else None
