"""Give each candidate its place: carrying on a run, opening one, or breaking one.

A restart that its surroundings account for opens a new run. Any other stays in the old run, where the sequence
checker will find it.
"""

from __future__ import annotations

from math import floor

from ooxml_numbering.markers import MarkerGrammar
from ooxml_numbering.model.clauses import Clause
from ooxml_numbering.model.numbers import Marker, Number
from ooxml_numbering.structure import prose
from ooxml_numbering.structure.between import Opening, Surroundings
from ooxml_numbering.structure.candidates import is_firm
from ooxml_numbering.structure.levels import (
    Level,
    alike,
    is_first,
    list_depth,
    offset,
    rank,
    same_column,
    same_list_level,
    shape_of,
)
from ooxml_numbering.structure.restarts import Restart, judge_restart
from ooxml_numbering.structure.run_in import find_marker, first_child
from ooxml_numbering.structure.stack import Stack

ALTERNATIVE = "a drafting instruction offers it as an alternative; only one version may remain for signing"


class Nester:
    def __init__(self, stack: Stack, surroundings: Surroundings, markers: MarkerGrammar) -> None:
        self._stack = stack
        self._surroundings = surroundings
        self._markers = markers

    def place_all(self) -> None:
        stack = self._stack
        for stack.position, clause in enumerate(stack.candidates):  # noqa: B020
            if clause.role == "heading":
                for level in stack.open_levels():
                    level.suspended = True
                stack.scopes.open_heading(clause)
                stack.top, stack.previous = None, clause
            elif clause.end or not self._place_by_list(clause):
                self._place(clause)

    def _place_by_list(self, clause: Clause) -> bool:
        """The usual case, kept short: Word's own list and the printed number agree."""
        label, number, level = clause.paragraph.label, clause.number, self._stack.top
        if label is None or level is None:
            return False
        if number.ordinal == 1:
            above = level.last
            if label.parent is None or label.parent is not above.paragraph.label or above.role != "clause":
                return False
            if number.prefix and number.prefix != level.full_number:
                return False
            self._stack.open(level, clause, number)
            return True
        while level is not None:
            last = level.last
            earlier = last.paragraph.label
            if earlier is not None and earlier.definition is label.definition and last.role == "clause":
                if last.number.ordinal + 1 != number.ordinal or last.number.prefix != number.prefix:
                    return False
                self._stack.extend(level, clause, number)
                return True
            level = level.outer
        return False

    def _place(self, clause: Clause) -> None:
        levels = self._stack.open_levels()
        if self._carry_on(clause, levels):
            return
        number = self._likeliest_reading(clause, levels)
        if not self._resume(clause, number, levels) and self._is_label(clause, number, levels):
            if number.prefix:
                self._place_compound(clause, number, levels)
            else:
                self._place_simple(clause, number, levels)

    # Carrying on

    def _carry_on(self, clause: Clause, levels: list[Level]) -> bool:
        marker = clause.marker
        options = [
            (level, number)
            for level in levels
            for number in marker.readings
            if level.is_continued_by(number) and level.shape == shape_of(marker, number)
        ]
        if not options:
            return False
        if len(options) > 1:
            options.sort(key=lambda option: self._misfit(clause, *option))
        level, number = options[0]
        if not alike(clause, level.last) and clause.role == "clause":
            home = self._home(clause, number, levels)
            if (
                home is not None
                and home is not level
                and alike(clause, home.last)
                and not same_list_level(clause, level.last)
            ):
                if (
                    same_list_level(clause, home.last)
                    or not self._stack.has_successor(clause, number)
                    or offset(clause, level.last)
                ):
                    return False
            if not is_firm(clause) and not same_column(clause, level.last):
                return False
        first = marker.readings[0]
        if first is not number and is_first(first) and self._opens_instead(clause, first, level, number):
            return False
        self._stack.extend(level, clause, number)
        return True

    def _misfit(self, clause: Clause, level: Level, number: Number) -> tuple[bool, ...]:
        last = level.last
        return (
            not same_list_level(clause, last),
            not same_column(clause, last),
            self._stack.has_child(number) and level.outer is not None and rank(level.outer.shape) > 0,
            bool(offset(clause, last)),
            clause.paragraph.format.style_id != last.paragraph.format.style_id,
            not self._stack.has_successor(clause, number),
        )

    def _opens_instead(self, clause: Clause, first: Number, level: Level, number: Number) -> bool:
        """Whether (i) after (h) is a numeral."""
        distance = offset(clause, level.last)
        following = self._stack.candidates[self._stack.position + 1 : self._stack.position + 2]
        if following and following[0].marker is clause.marker:
            return level is self._stack.top and distance > 0 and offset(following[0], clause) < 0
        if self._stack.has_successor(clause, first):
            return level is self._stack.top or distance > 0
        return distance > 0 and not self._stack.has_successor(clause, number)

    def _resume(self, clause: Clause, number: Number, levels: list[Level]) -> bool:
        """Carry on a run that something in between has closed."""
        stack = self._stack
        if is_first(number):
            return False
        shape = shape_of(clause.marker, number)
        earlier = [level for level in stack.closed_levels(shape) if level.is_continued_by(number)]
        if not earlier:
            return False
        level = min(earlier, key=lambda level: (not same_list_level(clause, level.last), not alike(clause, level.last)))
        home = self._home(clause, number, levels)
        if home is not None and not same_list_level(clause, level.last):
            interrupted = (
                level.suspended
                and level.intact
                and level.depth <= home.depth
                and not same_list_level(clause, home.last)
            )
            if alike(clause, home.last) and not (interrupted and alike(clause, level.last) and rank(shape) < 3):
                return False
        elif home is not None and same_list_level(clause, home.last):
            return False
        if not is_firm(clause) and not alike(clause, level.last):
            return False
        scope = stack.scopes.current
        in_new_scope = level.last.scope is not scope and stack.scopes.is_firm(scope) and not scope.clauses
        if (
            level.intact
            and not in_new_scope
            and (level.last.scope is scope or not stack.scopes.is_firm(scope) or rank(shape) < 3)
        ):
            if level.outer is None and rank(shape) < 3 and self._is_grouped(clause, levels):
                stack.open(self._outer_for(clause, number, levels), clause, number).run.regular = True
                return True
            stack.resume(level, clause)
            stack.extend(level, clause, number)
            return True
        if number.prefix and not in_new_scope:
            return False
        if self._run_in(clause, number, levels):
            return True
        run = stack.open(self._outer_for(clause, number, levels), clause, number).run
        run.carries_on = level.last
        return True

    def _is_grouped(self, clause: Clause, levels: list[Level]) -> bool:
        """Whether the clause stands directly under a heading such as "B." that groups a continuous series."""
        return (
            bool(levels)
            and len(levels) == 1
            and levels[0].shape[1] != "decimal"
            and rank(levels[0].shape) <= 1
            and levels[0].last is self._stack.previous
            and not clause.number.prefix
            and not clause.marker.word
            and offset(clause, levels[0].last) >= 0
            and prose.reads_as_title(levels[0].last.text)
        )

    # Candidates that carry on nothing

    def _likeliest_reading(self, clause: Clause, levels: list[Level]) -> Number:
        readings = clause.marker.readings
        if len(readings) == 1:
            return readings[0]

        def distance(number: Number) -> tuple[float, bool]:
            home = self._home(clause, number, levels)
            gap = min(abs(number.ordinal - 1 - home.last.number.ordinal) if home else 99, max(0, number.ordinal - 1))
            if home is not None and offset(clause, home.last):
                gap = min(gap + 2, max(0, number.ordinal - 1))
            resumes = any(
                level.is_continued_by(number)
                for level in self._stack.closed_levels(shape_of(clause.marker, number))[:2]
            )
            succeeded = self._stack.has_successor(clause, number)
            return (min(gap, 1.5) if resumes else gap) - 2 * succeeded, number is not readings[0]

        return min(readings, key=distance)

    def _home(self, clause: Clause, number: Number, levels: list[Level]) -> Level | None:
        """The open run of this shape that the clause most resembles."""
        shape = shape_of(clause.marker, number)
        return min(
            (level for level in levels if level.shape == shape),
            key=lambda level: (
                not same_list_level(clause, level.last),
                not same_column(clause, level.last),
                not alike(clause, level.last),
                abs(offset(clause, level.last)),
                0 if is_first(number) else abs(number.ordinal - level.last.number.ordinal),
            ),
            default=None,
        )

    def _is_label(self, clause: Clause, number: Number, levels: list[Level]) -> bool:
        """Whether a typed marker that carries on no run is a label at all."""
        if clause.origin == "automatic" or clause.role == "implied":
            return True
        stack = self._stack
        home = self._home(clause, number, levels)
        at_home = home is not None and alike(clause, home.last) and _same_separator(clause, home.last)
        if number.prefix and is_first(number) and any(level.full_number == number.prefix for level in levels):
            return is_firm(clause) or clause.paragraph.container.kind != "cell" or stack.has_successor(clause, number)
        if is_firm(clause):
            near = number.ordinal <= 3 or bool(number.prefix) or bool(clause.marker.word) or not stack.history
            return near or home is not None or stack.has_successor(clause, number) or stack.has_child(number)
        if stack.has_child(number):
            return True
        in_sequence = stack.has_successor(clause, number)
        if is_first(number):
            return in_sequence
        close = home is not None and abs(number.ordinal - home.last.number.ordinal) <= 3
        if not clause.marker.brackets and clause.paragraph.container.kind == "cell":
            return at_home and close and in_sequence and home is not None and len(home.run.clauses) > 2
        return at_home and close and (in_sequence or bool(clause.marker.brackets) or bool(number.prefix))

    def _place_simple(self, clause: Clause, number: Number, levels: list[Level]) -> Level:
        stack = self._stack
        home = self._home(clause, number, levels)
        if is_first(number):
            if home is None:
                return stack.open(self._outer_for(clause, number, levels), clause, number)
            return self._restart(clause, number, home, levels)
        if home is not None and alike(clause, home.last) and not self._after_lead_in(clause, home):
            return self._break(home, clause, number)
        for level in levels:  # (a), (b), c)
            if level.is_continued_by(number) and (
                same_list_level(clause, level.last) or not offset(clause, level.last)
            ):
                return stack.extend(level, clause, number)
        if found := self._run_in(clause, number, levels):
            return found
        if (
            home is not None
            and same_column(clause, home.last)
            and offset(clause, home.last) <= 0
            and (list_depth(clause, home.last) or 0) <= 0
            and not self._after_lead_in(clause, home)
        ):
            level = self._break(home, clause, number)
            if abs(number.ordinal - level.run.clauses[-2].number.ordinal) > 3:
                level.run.doubt(
                    len(level.run.clauses) - 1,
                    "it is set differently from the clauses above, so it may belong to another series",
                )
            return level
        for level in stack.closed_levels(shape_of(clause.marker, number))[:3]:
            if (
                level.intact
                and level.last.scope is stack.scopes.current
                and alike(clause, level.last)
                and abs(number.ordinal - level.last.number.ordinal) <= 3
                and not self._after_lead_in(clause, level)
            ):
                return self._break(level, clause, number)
        return stack.open(self._outer_for(clause, number, levels), clause, number)

    def _after_lead_in(self, clause: Clause, level: Level) -> bool:
        """Whether a finished list and a lead-in of its own make this the late first item of a new list."""
        if rank(level.shape) < 3:
            return False
        opening, paragraph = self._surroundings.opening(self._stack.previous, clause)
        return (
            opening is Opening.LEAD_IN
            and paragraph is not None
            and not paragraph.text.lstrip()[:1].islower()
            and clause.number.ordinal <= level.last.number.ordinal
            and not self._surroundings.offers_alternative(level.last, clause)
        )

    def _restart(self, clause: Clause, number: Number, home: Level, levels: list[Level]) -> Level:
        stack = self._stack
        verdict, reason, title = judge_restart(clause, number, home, stack, self._surroundings)
        if verdict is Restart.NESTED:
            return stack.open(self._outer_for(clause, number, levels, above=home), clause, number)
        if verdict is Restart.FRESH:
            for level in levels[: levels.index(home) + 1] if home in levels else ():
                level.suspended = True
            if title is not None:
                stack.scopes.open_instrument(title)
            return stack.open(home.outer, clause, number)
        level = self._break(home, clause, number)
        if reason:
            level.run.doubt(len(level.run.clauses) - 1, reason)
        return level

    def _break(self, level: Level, clause: Clause, number: Number) -> Level:
        previous = self._stack.previous
        repeats = number.ordinal <= level.last.number.ordinal or number.prefix != level.last.number.prefix
        if previous is not None and repeats and self._surroundings.offers_alternative(previous, clause):
            level.run.doubt(len(level.run.clauses), ALTERNATIVE)
        return self._stack.extend(level, clause, number, regular=False)

    def _run_in(self, clause: Clause, number: Number, levels: list[Level]) -> Level | None:
        """Place a run that opens late because its first items stand inside an earlier paragraph."""
        stack = self._stack
        before = Number(number.family, floor(number.ordinal) - 1, number.prefix)
        for level in levels:
            if level.last.role == "clause" and (
                found := find_marker(level.last.paragraph.text, clause, before, level.last.end)
            ):
                if is_first(before) and (child := first_child(level.last, found, before, self._markers)):
                    return stack.extend(stack.add_run_in(level, child), clause, number)
                opened = stack.open(level, clause, number)
                opened.run.regular = opened.run.may_open_late = True
                return opened
            if level.shape == shape_of(clause.marker, number):
                break
        return None

    def _outer_for(
        self, clause: Clause, number: Number, levels: list[Level], above: Level | None = None
    ) -> Level | None:
        """The run under whose last clause a new run opens. It is never outside ``above``."""
        own_rank = rank(shape_of(clause.marker, number))
        apart: bool | None = None
        for level in levels:
            last = level.last
            depth = list_depth(clause, last)
            if level is above or (depth is not None and depth > 0):
                return level
            container = last.paragraph.container
            if (
                container.kind == "cell"
                and rank(level.shape) >= 3
                and container is not clause.paragraph.container
                and not (clause.paragraph.container.kind == "cell" and container.row == clause.paragraph.container.row)
            ):
                continue
            if apart is None:
                apart = bool(self._surroundings.written_between(self._stack.previous, clause))
            distance, difference = offset(clause, last), own_rank - rank(level.shape)
            if difference > 0 or (
                distance > 0 and own_rank > 0 and not (apart and difference < 0 and rank(level.shape) == 3)
            ):
                return level
            if own_rank == 0:
                if difference == 0 and depth is None:
                    return level
            elif (
                not apart
                and distance >= 0
                and (difference == 0 or rank(level.shape) < 3 or prose.is_lead_in(last.text))
            ):
                return level
            elif (
                apart
                and rank(level.shape) < 3
                and distance >= 0
                and self._surroundings.opening(self._stack.previous, clause)[0] is not Opening.TITLE
                and (level.shape[1] == "decimal" or prose.reads_as_title(last.text))
            ):
                return level
            level.suspended = True
        return None

    # Numbers that print their parents

    def _place_compound(self, clause: Clause, number: Number, levels: list[Level]) -> Level:
        stack = self._stack
        shape = shape_of(clause.marker, number)
        parents = [level for level in levels if level.full_number == number.prefix and _may_head(level, clause)]
        parent = min(
            parents, key=lambda level: (list_depth(clause, level.last) is None, rank(level.shape) == 3), default=None
        )
        home = self._home(clause, number, levels)
        if parent is None and home is not None and home.run.prefix == number.prefix:
            parent = home.outer
        elif parent is None and not (
            home and home.last.number.prefix == number.prefix and home.is_continued_by(number)
        ):
            parent = self._closed_parent(clause, number, home)
        if parent is not None or (home is not None and home.run.prefix == number.prefix):
            siblings = [
                level
                for level in [*levels, *stack.closed_levels(shape)[:3]]
                if level.shape == shape
                and level.outer is parent
                and level.intact
                and level.last.scope is stack.scopes.current
            ]
            if siblings and is_first(number) and siblings[0].last.number.prefix == number.prefix:
                return self._restart(clause, number, siblings[0], levels)
            if siblings:
                return self._break(siblings[0], clause, number)
            return stack.open(parent, clause, number)
        above = next(
            (
                level
                for level in levels
                if level.shape[3] == len(number.prefix) - 1
                and _may_head(level, clause)
                and (home is None or level is home.outer)
            ),
            None,
        )
        if above is not None and above.last.role == "clause" and not self._lacks_parent(clause, number, above):
            if home is not None and home.outer is above:
                return self._break(home, clause, number)
            level = stack.open(above, clause, number)
            level.run.prefix, level.run.regular = above.full_number, False
            return level
        self._place(_implied_parent(clause, number, above))
        return stack.open(stack.top, clause, number)

    def _closed_parent(self, clause: Clause, number: Number, home: Level | None) -> Level | None:
        stack = self._stack
        if (
            home is not None
            and alike(clause, home.last)
            and home.outer is not None
            and home.outer.last.role == "clause"
            and not home.outer.run.clauses[0].parent
            and len(home.outer.run.clauses) > 1
        ):
            return None
        for shape, levels in stack.history.items():
            if shape[3] == len(number.prefix) - 1:
                for level in levels[:-4:-1]:
                    if (
                        level.suspended
                        and level.full_number == number.prefix
                        and level.intact
                        and _may_head(level, clause)
                        and (
                            level.last.scope is stack.scopes.current
                            or (not stack.scopes.is_firm(stack.scopes.current) and number[1:] != (1, (1,)))
                        )
                    ):
                        stack.resume(level, clause)
                        return level
        return None

    def _lacks_parent(self, clause: Clause, number: Number, above: Level) -> bool:
        """Whether the prefix names a parent that is not printed, and is not merely wrong."""
        stack = self._stack
        if not is_first(number):
            return False
        if number.prefix < above.full_number:
            return (
                all(component == 1 for component in number.prefix)
                and self._surroundings.opening(stack.previous, clause)[0] is Opening.TITLE
            )
        if above.last is stack.previous and not above.run.regular:
            return False  # the parent's own number is the one at fault
        following = next(stack.upcoming(above.shape), None)
        return (
            following is None or is_first(following[1]) or (*following[1].prefix, following[1].ordinal) > number.prefix
        )


def _may_head(level: Level, clause: Clause) -> bool:
    """Whether the run's numbers are of a kind that a child such as 4.1 or B.2 prints as its prefix."""
    word, family, brackets, components = level.shape
    if components or word or (list_depth(clause, level.last) or 0) > 0:
        return True
    if not clause.marker.core[:1].isdigit():
        return family != "decimal" and not brackets
    return not brackets and "Letter" not in family and not family.startswith("lower")


def _implied_parent(child: Clause, number: Number, above: Level | None) -> Clause:
    core = child.marker.core
    core = core[: core.rfind(".")] if "." in core else core.rstrip("0123456789-‑")
    family = above.shape[1] if above else "decimal" if core[-1:].isdigit() or len(number.prefix) > 1 else "upperLetter"
    implied = Number(family, number.prefix[-1], number.prefix[:-1])
    marker = Marker(core, "number", above.shape[0] if above else "", core, "", (implied,))
    return Clause(
        child.paragraph, marker, implied, child.origin, child.start, child.end or 1, child.scope, None, "implied"
    )


def _same_separator(one: Clause, other: Clause) -> bool:
    return one.marker.brackets == other.marker.brackets
