"""Find the breaks in one run of sibling numbers. Every input and rule shares this checker.

It knows nothing of paragraphs, severities or wording. After a break it gets back in step, so one cause gives one break.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import floor
from typing import Literal, NamedTuple

LOOK_AHEAD = 12
"""How far a missing number is looked for before a gap counts as a skip, not as numbers out of order."""


class Sibling(NamedTuple):
    """One sibling. An inserted number is a fraction: 5A lies between 5 and 6."""

    ordinal: float
    prefix: tuple[float, ...] = ()
    """The printed components before the last."""


class Policy(NamedTuple):
    """What a kind of run is free to do."""

    start: int = 1
    may_open_late: bool = False


class Break(NamedTuple):
    """A place where a run goes wrong."""

    kind: Literal["reset", "duplicate", "skip", "order"]
    position: int
    expected: int
    """The ordinal that should stand at this position; for a skip, the first missing one."""
    related: int | None = None
    """The position of the first use of a duplicate, or of the step that a break follows."""
    wrong_prefix: bool = False
    last_missing: int | None = None


def find_breaks(
    steps: Sequence[Sibling], *, parent: tuple[float, ...] | None = None, policy: Policy | None = None
) -> list[Break]:
    """The breaks in a run, in order. ``parent`` is the number that each printed prefix should repeat."""
    return _Checker(steps, parent, policy or Policy()).run()


class _Checker:
    def __init__(self, steps: Sequence[Sibling], parent: tuple[float, ...] | None, policy: Policy) -> None:
        self.steps = steps
        self.parent = parent
        self.policy = policy
        self.breaks: list[Break] = []
        self.last: float = policy.start - 1
        self.seen: dict[float, int] = {}
        self.resumptions: set[float] = set()  # other numbers that may come next, if an earlier break was a slip
        self.displaced: set[float] = set()  # numbers already accounted for by an ``order`` break

    def run(self) -> list[Break]:
        position = 0
        while position < len(self.steps):
            step = self.steps[position]
            if self.parent is not None and step.prefix != self.parent:
                position = self._pass_wrong_prefix(position, self.parent)
                continue
            if not self._follows(position):
                self._diagnose(position)
            else:
                self.last = step.ordinal
            self.seen[step.ordinal] = position
            position += 1
        return self.breaks

    @property
    def _expected(self) -> int:
        expected = floor(self.last) + 1
        while expected in self.displaced and expected in self.seen:
            expected += 1
        return expected

    def _follows(self, position: int) -> bool:
        ordinal = self.steps[position].ordinal
        expected = self._expected
        if position == 0 and (self.policy.may_open_late or ordinal < expected):
            return True
        if self.last < ordinal < expected + 1:
            return True
        just_broke = bool(self.breaks) and self.breaks[-1].position == position - 1
        if ordinal in self.resumptions and (ordinal > self.last or just_broke):
            self.resumptions.clear()
            return True
        return False

    def _diagnose(self, position: int) -> None:
        ordinal = self.steps[position].ordinal
        expected = self._expected
        previous = position - 1 if position else None
        if ordinal in self.displaced and ordinal not in self.seen:
            return
        if ordinal > expected:
            self._diagnose_jump(position, expected)
            return
        if ordinal == self.policy.start and self.last > ordinal and ordinal in self.seen:
            self.breaks.append(Break("reset", position, expected, previous))
            self.seen.clear()
        elif ordinal in self.seen:
            self.breaks.append(Break("duplicate", position, expected, self.seen[ordinal]))
        else:
            kind: Literal["reset", "order"] = "reset" if ordinal == self.policy.start else "order"
            self.breaks.append(Break(kind, position, expected, previous))
        self.resumptions = {expected, expected + 1, expected + self._stretch(position, below=expected)}
        self.last = ordinal

    def _diagnose_jump(self, position: int, expected: int) -> None:
        ordinal = self.steps[position].ordinal
        previous = position - 1 if position else None
        ahead = [step.ordinal for step in self.steps[position + 1 : position + 1 + LOOK_AHEAD]]
        leaders = self._stretch(position)
        if ahead[leaders - 1 : leaders] == [expected] and (expected != self.policy.start or ordinal <= len(ahead) + 1):
            self._note_displacement(position, expected, leaders)
            return
        if ahead[:1] == [expected + 1] and ordinal > expected + 1:
            self.breaks.append(Break("order", position, expected, previous))
            self.last = expected
            return
        last_missing = floor(ordinal) - (ordinal == floor(ordinal))
        self.breaks.append(Break("skip", position, expected, previous, last_missing=last_missing))
        self.resumptions = {expected + 1}
        self.last = ordinal

    def _note_displacement(self, position: int, expected: int, leaders: int) -> None:
        """The expected number comes after ``leaders`` steps. Blame the shorter of the two swapped stretches."""
        late = position + leaders
        ordinal = self.steps[position].ordinal
        followers = self._stretch(late, below=ordinal)
        if leaders <= followers:
            self.breaks.append(Break("order", position, expected, late))
        else:
            self.breaks.append(Break("order", late, floor(ordinal) + leaders, position))
        self.displaced.update(step.ordinal for step in self.steps[position : late + followers])
        self.last = expected - 1
        self.resumptions = {ordinal + leaders}

    def _stretch(self, position: int, below: float = float("inf")) -> int:
        """How many steps from here go up by one while staying under a bound."""
        end = position + 1
        steps = self.steps
        while end < len(steps) and steps[end].ordinal == steps[end - 1].ordinal + 1 < below:
            end += 1
        return end - position

    def _pass_wrong_prefix(self, position: int, parent: tuple[float, ...]) -> int:
        """Report the neighbours that share one wrong prefix as one break; return the position after them."""
        prefix = self.steps[position].prefix
        end = position + 1
        while end < len(self.steps) and self.steps[end].prefix == prefix:
            end += 1
        expected = self._expected
        kind: Literal["reset", "order"] = "reset" if prefix < parent else "order"
        self.breaks.append(Break(kind, position, expected, position - 1 if position else None, wrong_prefix=True))
        for inner in find_breaks(self.steps[position:end], policy=Policy(may_open_late=True)):
            related = None if inner.related is None else inner.related + position
            self.breaks.append(inner._replace(position=inner.position + position, related=related))
        self.resumptions = {expected + end - position, self.steps[end - 1].ordinal + 1}
        return end
