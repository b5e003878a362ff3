"""Give a clause the level of its new place, and count the clauses as they will then stand."""

from __future__ import annotations

from collections.abc import Mapping
from math import floor

from ooxml_numbering.edit.plans.typed import Values, label_with, spelled
from ooxml_numbering.editor.arrangement import Level, Node
from ooxml_numbering.model.clauses import Clause, ClauseTree
from ooxml_numbering.numbers.numerals import format_number
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.references.lookups import by_key

_LIMB_FORMATS = ("lowerLetter", "lowerRoman", "upperLetter", "upperRoman", "decimal")


def _form(clause: Clause) -> tuple[object, ...]:
    """What clauses of one level have in common."""
    if label := clause.list_label:
        return label.definition.list_id, label.definition.level
    return clause.marker.word, clause.number.family, clause.marker.brackets, len(clause.number.prefix)


class Levels:
    def __init__(self, tree: ClauseTree, nodes: Mapping[Clause, Node], lists: Definitions) -> None:
        """Call before any step."""
        self._lists = lists
        own = [(node.holder.clause, clause) for clause, node in nodes.items() if node.holder and node.holder.clause]
        firsts = {outer: each for outer, each in reversed(own) if tree.clause_at(each.paragraph.index) is each}
        self._first_children = by_key((_form(outer), (outer, each)) for outer, each in firsts.items())

    def below(self, level: Level) -> Level:
        """The level of a clause's own sub-clauses, or else of the nearest clause of its level that has some."""
        like = level.like
        others = () if level.deeper else self._first_children.get(_form(like), ())

        def distance(pair: tuple[Clause, Clause]) -> tuple[bool, bool, int]:
            outer = pair[0]
            gap = abs(outer.paragraph.index - like.paragraph.index)
            return outer.scope is not like.scope, outer.parent is not like.parent, gap

        if others:
            return Level(min(others, key=distance)[1])
        own = like.list_label.definition if like.list_label else None
        new = self._lists.level(own.num_id, own.level + level.deeper + 1) if own else None
        return Level(like, level.deeper + 1, own is not None and (new is None or new.is_bullet or not new.pattern))

    def assign(self, node: Node, level: Level) -> None:
        """Give a clause a level, and its sub-clauses those below it. They keep theirs if it keeps its own."""
        was = node.like if node.is_opened else None
        is_same = was and (_form(was.like), was.deeper) == (_form(level.like), level.deeper)
        own, new = (each and each.list_label and each.list_label.definition for each in (node.clause, level.like))
        node.level = None if is_same and own is new and node.level is None else level
        for child in () if is_same else node.children:
            child.series = node
            self.assign(child, self.below(level))


class Counting:
    """Each clause counts on from the one before by as much as it did, so no gap or repeat is made or hidden.

    An inserted number, such as 5A, is meant to stay, and does.
    """

    def __init__(self, nodes: Mapping[Clause, Node]) -> None:
        """Call before any step."""
        self._starts: dict[object, float] = {}
        self._strides: dict[Node, tuple[object, int]] = {}
        latest: dict[object, float] = {}
        for clause, node in nodes.items():
            ordinal = clause.number.ordinal
            self._starts.setdefault(node.series, ordinal)
            self._strides[node] = node.series, floor(ordinal) - floor(latest.get(node.series, ordinal - 1))
            latest[node.series] = ordinal

    def values(self, body: Node) -> dict[Node, Values]:
        """The components of each clause's number, in reading order."""
        values: dict[Node, Values] = {}
        latest: dict[object, float] = {}
        for node in body.walk():
            series, stride = self._strides.get(node, (None, 1))
            own = node.clause.number.ordinal if node.clause and series is node.series and not node.placed_by else None
            if node.series not in latest:
                ordinal: float = floor(self._starts.get(node.series, 1))
            else:
                ordinal = floor(latest[node.series]) + (1 if own is None else stride)
            latest[node.series] = own if own is not None and stride < 0 else ordinal
            values[node] = (*_prefix(node, values), own if own is not None and own % 1 else latest[node.series])
        return values


def _prefix(node: Node, values: Mapping[Node, Values]) -> Values:
    """The components that repeat the number of a clause above: the 3 of 3.2."""
    like, deeper, _ = node.like
    prefix = () if deeper else like.number.prefix
    for old, new in list(zip(like.lineage(), node.lineage(), strict=False))[1:] if prefix else ():
        repeated = old.number.components
        if prefix[: len(repeated)] == repeated and len(values[new]) == len(repeated):
            return values[new] + prefix[len(repeated) :]
    return prefix


def typed_label(node: Node, values: Values) -> str:
    """What has to be typed before the words of a clause that has a new level; nothing if Word numbers it."""
    like, deeper, is_beyond_list = node.like
    if not (like.label_in_text or is_beyond_list):
        return ""
    if not deeper:
        return label_with(like, spelled(like, values))
    used = {each.number.family for each in like.lineage()}
    formats = [each for each in _LIMB_FORMATS if each not in used] or _LIMB_FORMATS
    return f"({format_number(int(values[-1]), formats[(deeper - 1) % len(formats)])})\t"
