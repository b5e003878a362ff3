"""What a trial has made worse, and which of its repairs are to blame."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.edit.replay import Key, Place, Replay
from ooxml_numbering.model.clauses import Clause, Scope, Siblings
from ooxml_numbering.model.document import MAIN_PART, Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.references.targets import citing_place, resolved_fields
from ooxml_numbering.references.typed.resolve import Resolution
from ooxml_numbering.write.changes import Plan, RemoveParagraph, SetNumbering

TYPED = ("dangling-reference", "misdirected-reference")
"""The types of finding on a typed reference that one state of a document can have."""
_VALUES = re.compile(r"%?\d+")

_Entry = tuple[int, Key]
"""A repair, after the index of its paragraph."""


class Harm(NamedTuple):
    places: list[Place]
    """The paragraphs whose new numbers show it."""
    reason: str
    type: str = ""
    """That of the finding, if it is one."""


def added_findings(before: Replay, after: Replay) -> Iterator[Harm]:
    """A reference is harmed by what renumbers its target, wherever it stands itself."""
    added = after.added_since(before)
    cited = _moved_targets(before, after) if any(each.type.endswith("-reference") for each in added) else {}
    for finding in added:
        place = finding.part, finding.paragraph_index
        targets = cited.get(place) if finding.type.endswith("-reference") else None
        yield Harm(targets or [place], describe(finding), finding.type)


def stranded_references(before: Replay, after: Replay) -> Iterator[Harm]:
    """A check passes over a number far beyond the last clause, but here it is known to have led somewhere."""
    lost = {_name(each) for each in after.analysis.typed_references.all if not each.matches}
    for each in before.analysis.typed_references.all if lost else ():
        if each.target and each.belongs == "here" and _name(each) in lost:
            now = before.counterpart(each.target, after)
            if now is None or now.citation != each.target.citation:
                reason = f"The repair would leave the typed “{each.words}” with no target."
                yield Harm([(MAIN_PART, each.target.paragraph.index)], reason, TYPED[0])


def _name(cited: Resolution) -> object:
    return cited.paragraph.part, cited.paragraph.index, cited.words, tuple(cited.phrase.scopes), cited.phrase.work


def describe(finding: Finding) -> str:
    place = f" at {finding.place}" if finding.place else ""
    return f"The repair would cause another finding ({finding.type}{place}): {finding.message}"


def lost_looks(before: Replay, after: Replay, clauses: Clauses) -> Iterator[Harm]:
    """No paragraph may lose its number or show it in another format, unless that is the repair.

    It is the repair where an empty paragraph is unnumbered, and where a stray item takes the look of its siblings.
    """
    changes = [change for step in after.steps[len(before.steps) :] for change in step]
    emptied = {(change.part, change.index) for change in changes if isinstance(change, RemoveParagraph)}
    moved = {change.index for change in changes if isinstance(change, SetNumbering)}
    sibling_looks: dict[Siblings, set[object]] = {}
    for part in before.analysis.document.parts:
        for old in part.paragraphs:
            if old.label is None or (part.name, old.index) in emptied:
                continue
            new = after.paragraph(part.name, old.index)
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


def _moved_targets(before: Replay, after: Replay) -> dict[Place, list[Place]]:
    """By citing paragraph, the clauses that it cites and whose numbers change."""
    analysis, tree = before.analysis, after.analysis.tree
    cited = [(each.paragraph.part, each.paragraph.index, each.target) for each in analysis.typed_references.all]
    fields = resolved_fields(analysis.field_references, analysis.tree)
    cited += [(each.part, each.paragraph_index, each.target) for each in fields]
    moved: dict[Place, list[Place]] = defaultdict(list)
    for part, index, target in cited:
        if target and ((now := tree.clause_at(target.paragraph.index)) is None or now.citation != target.citation):
            moved[part, index].append((MAIN_PART, target.paragraph.index))
    return moved


class Reach:
    """Which repairs can change a paragraph's number: those that touch it, or stand before it in a list above it."""

    def __init__(self, clauses: Clauses, plans: Mapping[Key, Plan]) -> None:
        self._clauses = clauses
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
