"""The facts that bear on a break in a list: what shows that it is a slip, and what suggests that it is meant."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

from ooxml_numbering.evidence import LABEL, RESTART
from ooxml_numbering.language.letter_case import fold, in_title_case
from ooxml_numbering.model.clauses import Clause, Siblings, Site
from ooxml_numbering.numbers.markers import read_core
from ooxml_numbering.numbers.sequence import Break
from ooxml_numbering.structure.cues import prose
from ooxml_numbering.structure.cues.between import Opening, Surroundings
from ooxml_numbering.structure.cues.likeness import set_alike
from ooxml_numbering.structure.cues.shapes import LIMB, NEAR, follows, is_near, rank_of, shape_of
from ooxml_numbering.structure.verdicts.gaps import gap_facts
from ooxml_numbering.structure.verdicts.labels import lookalike

Facts = dict[str, object]

_MANY = 3
_HISTORY_REACH = 8
_MOST_LISTED = 40
_TITLE_MARKS = " .,;:()-–—\t\n"


def is_crowded(breaks: int, clauses: int) -> bool:
    return breaks >= _MANY and breaks * _MANY >= clauses


def list_facts(siblings: Siblings, breaks: list[Break]) -> Facts:
    """Those that cover every break of a list."""
    clauses = siblings.clauses
    is_typed = all(clause.origin == "typed" for clause in clauses)
    skips = sum(item.kind == "skip" for item in breaks) + (siblings.may_open_late and clauses[0].number.ordinal > 1)
    return {
        "established": sum(follows(one.number, other.number) for one, other in pairwise(clauses)) >= 2,
        "sparse": is_typed and is_crowded(skips, len(clauses)),
        "names": all(_is_name(clause, clauses[0].paragraph.index + at) for at, clause in enumerate(clauses)),
        "bare_figures": all(map(_is_bare_figure, clauses)),
    }


class BreakFacts:
    def __init__(self, surroundings: Surroundings, from_template: bool) -> None:
        self._surroundings = surroundings
        self._tree = surroundings.tree
        self._from_template = from_template

    def of(self, site: Site, item: Break, earlier: Clause | None) -> Facts:
        """``earlier`` is the sibling before the break, or else the parent."""
        surroundings, decisions = self._surroundings, self._tree.decisions
        clause, sibling, following = site.clause, site.previous, site.following
        running_on = self._of_running_on(site) if site.siblings.carries_on and sibling is None else {}
        if running_on.get("runs_on_by_design"):  # the usual case, kept short
            return running_on
        previous = surroundings.before(clause) if not clause.inside else earlier
        after = surroundings.after(clause)
        is_typed = clause.origin == "typed"
        repeats_near = item.kind == "duplicate" and sibling is not None and is_near(sibling.number, clause.number)
        is_slip = repeats_near or _distance(site, item) <= NEAR - 1 - item.wrong_prefix
        restart = decisions.get((clause, RESTART))
        in_condition, in_branch = surroundings.template_tags(previous, clause)
        opening = surroundings.opening(previous, clause)
        is_foreign = is_typed and not is_slip and not restart
        facts: Facts = {
            "restart": restart,
            "small_slip": is_slip and not item.wrong_prefix,
            "wrong_prefix": item.wrong_prefix,
            "set_alike": sibling and set_alike(clause, sibling),
            "counted": not is_typed,
            "goes_on": following and follows(clause.number, following.number),
            "bridged": following and following.number.ordinal - item.expected in (0, 1) and not item.wrong_prefix,
            "has_child": after and after.parent is clause and (is_slip or after.number.prefix),
            "under_clause": clause.parent,
            "far": not is_slip and not restart and _is_out_of_place(site, item),
            "second_version": item.kind == "duplicate" and sibling and _has_same_heading(clause, sibling),
            "unprinted_level": item.kind == "skip"
            and all(each.role == "implied" for each in site.siblings.clauses[:20]),
            "introduced": is_foreign and self._is_introduced(site, item, previous, opening),
            "versions": is_typed and clause.number.prefix and self._is_in_revision_history(site.siblings),
            "weak_label": self.is_weak(clause) and not (item.wrong_prefix and is_slip),
            "cites_clause": is_typed and self._cites_clause(clause, item),
            "alternative": previous and surroundings.offers_alternative(previous, clause),
            "template_condition": in_condition and item.kind != "skip",
            "template_branch": in_branch and is_typed,
            "unread": surroundings.is_unread_between(earlier, clause),
        }
        if item.last_missing is not None:
            facts |= gap_facts(earlier, clause, item.expected, item.last_missing, surroundings)
        if clause.role == "heading" and is_typed:
            facts |= self._of_heading(site, item)
        elif item.kind == "skip" and sibling is None:
            facts |= running_on or self._of_late_opening(site, opening)
        return facts

    def is_weak(self, clause: Clause) -> bool:
        label = self._tree.decisions.get((clause, LABEL))
        return label is not None and label.outcome == "info"

    def _is_introduced(self, site: Site, item: Break, previous: Clause | None, opening: Opening) -> bool:
        """Whether a number far from its place comes after words that could bring in another text."""
        is_promised = opening is Opening.NOTHING and previous is not None and prose.is_lead_in(previous.text)
        if is_promised or opening is Opening.LEAD_IN:
            return set(site.clause.number.components) != {1} and rank_of(site.clause) != LIMB
        if item.wrong_prefix:
            return opening in (Opening.CAPTION, Opening.TITLE)
        return opening is Opening.TITLE and site.position <= NEAR

    def _is_in_revision_history(self, siblings: Siblings) -> bool:
        position = self._surroundings.position(siblings.clauses[0].paragraph)
        above = self._tree.paragraphs[max(0, position - _HISTORY_REACH) : position]
        names = self._surroundings.vocabulary.finder("reference_history").search
        return any(prose.reads_as_title(line.text) and not line.label and names(line.text) for line in above)

    def _cites_clause(self, clause: Clause, item: Break) -> bool:
        """A heading of a disclosure schedule, or a note that repeats the heading of a clause after a gap."""
        if not clause.marker.word or clause.role == "heading":
            return False
        if not clause.text:
            return bool(clause.number.prefix) and clause.scope.kind == "schedule"
        original = self._by_heading.get(_heading_key(clause), clause)
        return self._lists_heading(clause) or (
            item.kind == "skip" and original is not clause and self._has_body(original)
        )

    def _lists_heading(self, clause: Clause) -> bool:
        """Whether it is an item of a list of earlier headings, such as the clauses that a party specially approves."""
        for _ in range(_MOST_LISTED):
            previous = self._surroundings.before(clause)
            if previous is None or not self._repeats_heading(clause):
                break
            if (opening := self._surroundings.opening(previous, clause)) is not Opening.NOTHING:
                return opening is Opening.LEAD_IN
            clause = previous
        return False

    def _repeats_heading(self, clause: Clause) -> bool:
        if not clause.marker.word or not 0 < len(clause.text) <= prose.LONGEST_TITLE:
            return False
        original = self._by_label.get((clause.marker.word, clause.marker.core), clause)
        return original is not clause and self._title(original).startswith(self._title(clause))

    def _has_body(self, heading: Clause) -> bool:
        after = self._surroundings.after(heading)
        return after is not None and (after.parent is heading or after.paragraph.index > heading.paragraph.index + 1)

    def _of_heading(self, site: Site, item: Break) -> Facts:
        """Typed schedule and part headings are judged strictly only where they are plainly one series."""
        clause, siblings = site.clause, site.siblings.clauses
        other = siblings[site.position - 1 if item.related is None else item.related]
        is_part = clause.scope.kind == "part"
        one_series = is_part or prose.same_style(clause.paragraph, other.paragraph)
        if item.kind == "skip":
            is_plain = one_series and (is_part or len(siblings) > 2) and item.last_missing == item.expected
            return {"separate_files": not is_plain, "set_alike": is_plain}
        own, twin = self._title(clause), self._title(other)
        differs = own not in twin and twin not in own and other is site.previous
        is_plain = one_series and item.kind == "duplicate" and differs
        return {"repeated_heading": not is_plain, "set_alike": is_plain, "established": False}

    def _title(self, heading: Clause) -> str:
        """The words after its number, or else those of the line below."""
        position = self._surroundings.position(heading.paragraph) + 1
        lines = heading.text, *(line.text for line in self._tree.paragraphs[position : position + 3])
        return next(filter(None, (fold(line).strip(_TITLE_MARKS) for line in lines)), "")

    def _of_running_on(self, site: Site) -> Facts:
        """About a list that carries on from an earlier one."""
        siblings, first, profile = site.siblings, site.clause, self._tree.profile
        assert siblings.carries_on is not None
        earlier = siblings.carries_on.clauses[-1]
        is_new_scope = first.scope is not earlier.scope
        if is_new_scope and first.scope.kind == "schedule":
            # A template loop repeats one list in every schedule by accident.
            is_style = not self._from_template and profile.schedules_running_on > max(1, profile.schedules_restarting)
        else:
            is_series = rank_of(first) != LIMB or first.marker.brackets == "[]"
            is_style = is_series or is_new_scope or first.parent is earlier.parent or siblings in self._chained
        repeats = first.origin == "automatic" and repeats_items(siblings.carries_on.clauses, siblings.clauses)
        return {
            "schedule_number": _takes_schedule_number(first),
            "carries_on": True,
            "repeats_items": repeats,
            "runs_on_by_design": is_style and not repeats,
            "may_run_on": is_new_scope and not repeats and not profile.schedules_restarting,
            "small_slip": False,
            "introduced": False,
        }

    def _of_late_opening(self, site: Site, opening: Opening) -> Facts:
        clause, parent = site.clause, site.clause.parent
        number, scope = clause.number, clause.scope
        is_listed = parent is not None and (clause.origin == "automatic" or bool(number.prefix))
        if is_listed or (parent is not None and rank_of(clause) == LIMB):
            is_late = not is_listed and number.ordinal > NEAR
        else:
            opens_scope = scope.clauses[:1] == [clause] and clause.paragraph.container.kind != "cell"
            is_late = number.ordinal != 2 or not ((opens_scope and site.following) or opening is Opening.LEAD_IN)
        is_heading = is_listed and clause.origin == "automatic" and self._surroundings.stands_out(clause.paragraph)
        never_first = not self._tree.profile.openings.get(shape_of(clause.marker, number))
        has_text = opening is not Opening.NOTHING or (parent is not None and prose.ends_sentence(parent.text))
        under_article = parent is not None and bool(parent.marker.word) and rank_of(clause) != LIMB
        return {
            "schedule_number": _takes_schedule_number(clause),
            "opens_late": is_late,
            "first_unnumbered": not number.prefix and (is_heading or (under_article and (never_first or has_text))),
            "established": False,
        }

    @cached_property
    def _chained(self) -> set[Siblings]:
        """The lists of a series that has been carried on more than once."""
        links = [
            (siblings, siblings.carries_on)
            for siblings in self._tree.sibling_lists
            if siblings.carries_on and siblings.carries_on.carries_on
        ]
        return {siblings for link in links for siblings in link}

    @cached_property
    def _by_label(self) -> dict[tuple[str, str], Clause]:
        return {(clause.marker.word, clause.marker.core): clause for clause in reversed(self._tree.clauses)}

    @cached_property
    def _by_heading(self) -> dict[tuple[str, str], Clause]:
        return {_heading_key(clause): clause for clause in reversed(self._tree.clauses)}


def repeats_items(earlier: list[Clause], later: list[Clause]) -> bool:
    """Whether the first two items of one list come again, word for word, at the head of another."""
    texts = [each.text for each in later[:2]]
    return len(set(texts)) == 2 and texts == [each.text for each in earlier[:2]]


def _distance(site: Site, item: Break) -> float:
    """How far the number is from the one that was due."""
    number = site.clause.number
    if item.wrong_prefix:
        return sum(abs(shown - due) for shown, due in zip(number.prefix, site.siblings.prefix or (), strict=False))
    return abs(number.ordinal - item.expected)


def _is_out_of_place(site: Site, item: Break) -> bool:
    """Whether more than its distance parts a number from the list: its setting, or its last value as well."""
    if item.wrong_prefix:
        return site.clause.number.ordinal not in (1, item.expected)
    return site.previous is not None and not set_alike(site.clause, site.previous)


def _has_same_heading(clause: Clause, other: Clause) -> bool:
    own, twin = (each.text.partition(")")[0] if each.text[:1] == "(" else each.text for each in (clause, other))
    return bool(clause.marker.word) and clause.role == "clause" and own == twin and prose.reads_as_title(own)


def _takes_schedule_number(clause: Clause) -> bool:
    """As 2.1 does in Schedule 2."""
    own = read_core(clause.scope.number) if clause.role == "implied" and clause.scope.number else ()
    return any(number[1:] == clause.number[1:] for number in own)


def _heading_key(clause: Clause) -> tuple[str, str]:
    return clause.marker.core, fold(clause.text[:80]).strip(_TITLE_MARKS)


def _is_name(clause: Clause, index: int) -> bool:
    return lookalike(clause) == "initial" and bool(in_title_case(clause.text)) and clause.paragraph.index == index


def _is_bare_figure(clause: Clause) -> bool:
    is_plain = clause.origin == "typed" and clause.role == "clause" and clause.label.isdecimal()
    return is_plain and not clause.text and clause.paragraph.container.kind != "cell"
