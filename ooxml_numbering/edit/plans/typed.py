"""Renumber typed labels, where only one numbering can have been meant."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from ooxml_numbering.analysis import Analysis
from ooxml_numbering.edit.plans.clauses import Clauses
from ooxml_numbering.model.clauses import Clause, Scope, Siblings, Site
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.model.findings import Finding
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.numbers.markers import read_core, respell
from ooxml_numbering.references.lookups import by_key, remembered
from ooxml_numbering.references.typed.clause_index import limbs_of
from ooxml_numbering.structure.verdicts.breaks import ClauseBreak
from ooxml_numbering.write.changes import Change, Plan, ReplaceText, Unsafe

Values = tuple[float, ...]
"""The components of a number: ``(3, 2, 1)`` for 3.2.1."""

RETYPED = "Retyped the numbering."
_SEPARATORS = re.compile(r"([.．\-‑]|(?<=^[A-Z])(?=\d))")
_INSERTED = re.compile(r"((?:\d+\.)*)\d+(\D+)")
_NAME = re.compile(r"[A-Z]\d+")  # such as the interfaces M1 and M3
_LEAST_SIBLINGS = 3
_MOST_BREAKS = 2
_LONGEST_RESTART = 3  # times the length of the list before it
_GAP = re.compile(r"[^\S\n]*")


def label_removal(paragraph: Paragraph, span: tuple[int, int]) -> ReplaceText:
    """Delete a typed label, with the space after it."""
    gap = _GAP.match(paragraph.text, span[1])
    assert gap is not None
    return ReplaceText(paragraph.index, (span[0], gap.end()), "", paragraph.part)


def label_with(clause: Clause, core: str) -> str:
    """A typed label with another number, and with the space before and after it."""
    text = clause.paragraph.text
    head, _, tail = text[: label_removal(clause.paragraph, (0, clause.end)).span[1]].rpartition(clause.marker.core)
    return head.replace("[", "") + core + tail


def retyping(clauses: Clauses, clause: Clause, core: str) -> ReplaceText:
    """Put another number in a typed label."""
    if clauses.is_computed(clause):
        raise Unsafe(f"A field gives the number of {clause.citation}, so it cannot be retyped.")
    start = clause.paragraph.text.rfind(clause.marker.core, clause.start, clause.end)
    if start < 0 or clause.role == "implied":
        raise Unsafe(f"The number of {clause.citation} is not written out, so it cannot be retyped.")
    return ReplaceText(clause.paragraph.index, (start, start + len(clause.marker.core)), core)


class TypedRepairs:
    def __init__(self, clauses: Clauses, findings: list[Finding]) -> None:
        self._clauses = clauses
        faults = [each.fault for each in findings if isinstance(each.fault, ClauseBreak)]
        self._breaks = {each.site.clause: each for each in faults if each.site}
        self._by_siblings = by_key((each.site.siblings, each.site) for each in faults if each.site)

    def plan(self, site: Site) -> Plan:
        clause = site.clause
        if clause.role == "heading":
            raise Unsafe(
                "Schedules and parts are not renumbered: one may be kept in another file, or be cited from it."
            )
        if site.siblings.prefix is not None and clause.number.prefix != site.siblings.prefix:
            changes = self._under_parent(site)
        elif doubt := self._doubt(site):
            raise Unsafe(doubt)
        elif not is_slip(site) and self._is_unsettled(site.siblings):
            raise Unsafe("Another break in the same run has to be decided first.")
        else:
            changes = self._count_on(site, _expected(site))
        if site.siblings in self._erratic:
            raise Unsafe("The run has several unrelated breaks, so it may be an extract, or several lists.")
        return Plan(RETYPED, changes)

    def forced(self, site: Site) -> list[Change]:
        """The plan's changes without its doubts, for a person to choose."""
        clause, prefix = site.clause, site.siblings.prefix
        if prefix is not None and clause.number.prefix != prefix:
            return self._under_parent(site, is_chosen=True)
        return self._count_on(site, _expected(site))

    def alone(self, site: Site) -> list[Change]:
        """Give just this clause the number that is expected there."""
        prefix = site.siblings.prefix or ()
        if len(prefix) != len(site.clause.number.prefix):
            raise Unsafe("It is not clear which clause this one belongs to.")
        return list(self._retype(site.clause, (*prefix, _expected(site))))

    def closing_gap(self, site: Site) -> list[Change]:
        """What the siblings after a clause need once it is gone."""
        following = site.following
        ordinal = site.clause.number.ordinal
        if following is None or not following.end or following.number.ordinal != ordinal + 1:
            return []
        return self._count_on(Site(site.siblings, site.position + 1), _whole(ordinal))

    def followers(self, repaired: Analysis) -> Iterator[Change]:
        """Retype the 3.1 under an automatic 3 that is 2 in the repaired document."""
        for clause in self._clauses.tree.clauses:
            parent = next((outer for outer in clause.lineage() if not outer.end), clause)
            old = parent.number.components
            if parent is clause or clause.number.prefix[: len(old)] != old:
                continue
            successor = repaired.tree.clause_at(parent.paragraph.index)
            now = repaired.document.main.paragraph(clause.paragraph.index)
            is_untouched = now is not None and now.text == clause.paragraph.text
            if is_untouched and successor and len(new := successor.number.components) == len(old) and new != old:
                yield retyping(self._clauses, clause, spelled(clause, new + clause.number.components[len(old) :]))

    def _doubt(self, site: Site) -> str:
        """Why the break may not be mended by counting on: a repeat pushes the rest on, and one gap is closed up."""
        clause, expected = site.clause, _expected(site)
        fault = self._breaks.get(clause)
        if fault is None or fault.doubt:
            return "The break may be intended."
        if is_slip(site):
            return ""
        if against := fault.decision.reasons_against:
            return f"The break may be intended: {against[0]}."
        if fault.kind == "order":
            return "Either the numbers or the clauses are out of order. Decide which should move."
        if clause.number.ordinal <= expected:
            return "The numbers go back, so a second list may start here." if _may_open_a_list(site) else ""
        missing = clause.cite(respell(clause.marker, clause.number, expected))
        if site.previous is None or clause.number.ordinal > expected + 1:
            return f"The text of {missing} may have been lost, or be run in with an earlier paragraph."
        if len(site.siblings.clauses) < _LEAST_SIBLINGS or _NAME.fullmatch(clause.marker.core):
            return "These labels may be names, or a choice from a longer list, and not a count."
        is_whole = clause.parent is None or bool(clause.number.prefix)
        if is_whole and (clause.scope, (*clause.number.prefix, expected)) in self._prefixes:
            return f"There are sub-clauses of {missing}, so it is the clause itself that is missing."
        if limbs_of(missing) in self._cited_in_vain:
            return f"The text refers to {missing}, so that clause may have been lost."
        return ""

    @remembered
    def _is_unsettled(self, siblings: Siblings) -> bool:
        """Whether some error in the list has to be decided by a person, whose choice would move the other numbers."""
        faulty = (site for site in self._by_siblings.get(siblings, ()) if not self._breaks[site.clause].doubt)
        return any(self._doubt(site) for site in faulty if site.clause.end)

    def _count_on(self, site: Site, expected: int) -> list[Change]:
        """Renumber from the site until the list is in step again, or breaks in a way that may be intended."""
        changes: list[Change] = []
        clauses = site.siblings.clauses
        for position in range(site.position, len(clauses)):
            clause = clauses[position]
            if clause.number.ordinal == expected or not clause.end or clause.number.prefix != site.clause.number.prefix:
                break
            _whole(clause.number.ordinal)
            here = Site(site.siblings, position)
            resumes = position == site.position or clause.number.ordinal == _expected(here)
            if not resumes and not is_slip(Site(site.siblings, position - 1)) and self._doubt(here):
                break
            changes += self._retype(clause, (*clause.number.prefix, expected))
            expected += 1
        if not changes:
            raise Unsafe("It is not clear which number is wrong.")
        return changes

    def _under_parent(self, site: Site, *, is_chosen: bool = False) -> list[Change]:
        """Give siblings that share one wrong prefix that of their parent."""
        clause, parent, prefix = site.clause, site.clause.parent, site.siblings.prefix
        expected = _expected(site)
        if parent is None or prefix is None or len(prefix) != len(clause.number.prefix):
            raise Unsafe("It is not clear which clause this one belongs to.")
        may_lack_heading = clause.number.ordinal != expected or self._has_room_after(parent)
        if clause.number.prefix > prefix and may_lack_heading and not is_chosen:
            raise Unsafe("The heading that these sub-clauses belong to may be missing.")
        changes: list[Change] = []
        for position in range(site.position, len(site.siblings.clauses)):
            sibling = site.siblings.clauses[position]
            if sibling.number.prefix != clause.number.prefix or not sibling.end:
                break
            _whole(sibling.number.ordinal)
            changes += self._retype(sibling, (*prefix, expected + position - site.position))
        return changes

    def _has_room_after(self, clause: Clause) -> bool:
        """Whether the next number is missing from the clause's list."""
        site = self._clauses.site_of(clause)
        following = site and site.following
        return following is not None and following.number.ordinal > clause.number.ordinal + 1

    def _retype(self, clause: Clause, values: Values) -> Iterator[Change]:
        """The new number, and the same change in the sub-clauses that repeat the old one."""
        yield retyping(self._clauses, clause, spelled(clause, values))
        old = clause.number.components
        for inner in self._clauses.descendants(clause):
            if inner.end and inner.number.prefix[: len(old)] == old:
                yield retyping(self._clauses, inner, spelled(inner, values + inner.number.components[len(old) :]))

    @cached_property
    def _erratic(self) -> set[Siblings]:
        return {siblings for siblings, sites in self._by_siblings.items() if _are_unrelated(sites)}

    @cached_property
    def _cited_in_vain(self) -> set[tuple[str, ...]]:
        typed = self._clauses.analysis.typed_references
        cited = (limbs_of(each.number) for each in typed.all if each.belongs != "elsewhere" and not each.matches)
        return {limbs[: length + 1] for limbs in cited for length in range(len(limbs))}

    @cached_property
    def _prefixes(self) -> set[tuple[Scope, Values]]:
        return {(clause.scope, clause.number.prefix) for clause in self._clauses.tree.clauses}


def _expected(site: Site) -> int:
    return int(site.previous.number.ordinal) + 1 if site.previous else 1


def is_slip(site: Site) -> bool:
    """Whether the numbers on both sides leave room for exactly one."""
    return site.following is not None and site.following.number.ordinal == _expected(site) + 1


def _are_unrelated(breaks: list[Site]) -> bool:
    """Whether the breaks of one list have too many causes to be slips of the pen.

    One cause explains clauses that all have one number, and a repeat that a later gap makes up for.
    """
    if len({site.clause.number for site in breaks}) == 1 and all(_shift(site) == -1 for site in breaks):
        return False
    shifts = [_shift(site) for site in breaks if not is_slip(site)]
    return len(breaks) > _MOST_BREAKS or (len(shifts) > 1 and sum(shifts) != 0)


def _may_open_a_list(site: Site) -> bool:
    """A step back is plainly a fault if it repeats the last number, or restarts without dwarfing what came before."""
    if site.clause.number.ordinal > 1:
        return _shift(site) < -1
    return _shift(site) < -1 and len(site.siblings.clauses) - site.position > _LONGEST_RESTART * site.position


def _shift(site: Site) -> float:
    return site.clause.number.ordinal - _expected(site)


def spelled(clause: Clause, values: Values) -> str:
    """The clause's number with other values, each component spelled as it is now."""
    core, old = clause.marker.core, clause.number.components
    if values[-1] != old[-1]:
        core = _with_ordinal(clause.marker, clause.number, values[-1])
    pieces = _SEPARATORS.split(core)
    for position, value in enumerate(values[:-1]):
        if value != old[position]:
            piece = pieces[2 * position]
            reading = next((number for number in read_core(piece) if number.ordinal == old[position]), None)
            if reading is None:
                raise Unsafe(f"It is not clear how {clause.citation} repeats the number of its parent.")
            pieces[2 * position] = _with_ordinal(Marker(piece, "number", core=piece), reading, value)
    return "".join(pieces)


def _with_ordinal(marker: Marker, number: Number, ordinal: float) -> str:
    """5A becomes 6A with an ordinal between 6 and 7, and 6 with that of 6."""
    if number.ordinal % 1 and (inserted := _INSERTED.fullmatch(marker.core)):
        return f"{inserted[1]}{int(ordinal)}{inserted[2] if ordinal % 1 else ''}"
    if respell(marker, number, _whole(number.ordinal)).casefold() != marker.core.casefold():
        raise Unsafe(f"“{marker.text}” is written in a way that no other number can be.")
    return respell(marker, number, _whole(ordinal))


def _whole(ordinal: float) -> int:
    if ordinal % 1:
        raise Unsafe("The run has inserted numbers, such as 5A, which shows that its numbers are meant to stay.")
    return int(ordinal)
