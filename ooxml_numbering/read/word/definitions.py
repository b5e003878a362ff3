"""The numbering part: list definitions with their overrides applied, each resolved on first use."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from ooxml_numbering.model.labels import LEVELS, ListLevel
from ooxml_numbering.numbers.numerals import CUSTOM, is_known
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.properties import Properties, read_properties
from ooxml_numbering.read.word.styles import LONGEST_CHAIN, Styles

_KEPT_BY_LEGAL_STYLE = ("decimalZero", "none")
_COMPARED = 200  # elements of two definitions with one id

_ById = dict[int | None, xml.Element]


class _WrittenLevel:
    """One ``w:lvl`` as written."""

    def __init__(self, element: xml.Element, namespace: str) -> None:
        cut, value = len(namespace), namespace + "val"
        self.children = children = {str(child.tag)[cut:]: child for child in element}
        self.start = xml.integer(children.get("start", xml.EMPTY).get(value)) or 0
        self.legal = "isLgl" in children and xml.is_on(children["isLgl"].get(value))
        self.suffix = children.get("suff", xml.EMPTY).get(value, "tab")
        self.style_id = children.get("pStyle", xml.EMPTY).get(value)
        text = children.get("lvlText", xml.EMPTY)
        self.pattern = "" if xml.is_on(text.get(namespace + "null", "0")) else text.get(value, "")
        formats = list(element.iter(namespace + "numFmt"))
        in_branches = [each for each in formats if each.getparent() is not element]
        offered = [format_name(each, namespace) for each in in_branches or formats[-1:]] or ["decimal"]
        self.format = next(filter(is_known, offered), offered[0])
        self.is_fallback = self.format != offered[0]
        """Whether ``format`` stands in for a custom one that Word knows and this reader does not."""


class _List:
    """One ``w:abstractNum``, with any ``w:numStyleLink`` followed."""

    def __init__(self, list_id: str, levels: _ById, *, each_section: bool, single_level: bool, repeated: bool) -> None:
        self.id = list_id
        self.joined_id: str | None = None
        """Its own id, where ``id`` is that of another list with the same ``w:nsid``."""
        self.levels = levels
        self.restarts: dict[int, int] = {}
        """By level, its ``w:lvlRestart``."""
        self.restarts_each_section = each_section
        self.single_level = single_level
        self.repeated = repeated


class _Num:
    """One ``w:num``, with its ``w:lvlOverride`` elements by level."""

    def __init__(self, its_list: _List, overrides: _ById, namespace: str) -> None:
        self.list = its_list
        self.overrides = overrides
        self.replaced = {at: lvl for at, each in overrides.items() for lvl in each.iterchildren(namespace + "lvl")}
        self.start_overrides = {
            at: xml.integer(start.get(namespace + "val"))
            for at, each in overrides.items()
            for start in each.iterchildren(namespace + "startOverride")
        }


class Definitions:
    """For an embedded document, ``host`` has the lists of the one that holds it, and ``name`` tells the two apart."""

    def __init__(
        self, root: xml.Element | None, styles: Styles, *, host: Definitions | None = None, name: str = ""
    ) -> None:
        self._name = name
        self.root = root
        self._styles = styles
        self._namespace = xml.TRANSITIONAL if root is None else xml.namespace_of(root)
        self._repeated: set[xml.Element] = set()  # elements whose id a later sibling has too
        self._contradicted: set[xml.Element] = set()  # those of them from which that sibling differs
        self._abstract_elements = self._index(root, "abstractNum", "abstractNumId")
        self.num_elements = self._index(root, "num", "numId")
        self._lists: dict[xml.Element, _List] = {}
        self._nums: dict[int, _Num | None] = {}
        self._written: dict[xml.Element | None, _WrittenLevel] = {None: _WrittenLevel(xml.EMPTY, "")}
        self._levels: dict[tuple[int, int], ListLevel | None] = {}
        self._identities: dict[str, _List] = host._identities if host else {}
        self.repeated_in_use: dict[str, None] = host.repeated_in_use if host else {}
        """The ids, with their attributes' names, that paragraphs use and that have different definitions."""

    def level(self, num_id: int, level: int) -> ListLevel | None:
        """A level as this ``w:num`` has it, or ``None`` if either does not exist."""
        if (num_id, level) not in self._levels:
            self._levels[num_id, level] = self._build_level(num_id, level)
        return self._levels[num_id, level]

    def layout(self, definition: ListLevel) -> Properties:
        """The paragraph properties that a level brings, such as its indents."""
        num = self._num(definition.num_id)
        return read_properties(self._effective(num, definition.level).children.get("pPr", xml.EMPTY)) if num else {}

    def list_id(self, num_id: int) -> str | None:
        num = self._num(num_id)
        return num.list.id if num else None

    def abstract_of(self, num_id: int) -> xml.Element | None:
        """The ``w:abstractNum`` that a ``w:num`` points at."""
        abstract_id = xml.integer(self._child_value(self.num_elements.get(num_id), "abstractNumId"))
        return None if abstract_id is None else self._abstract_elements.get(abstract_id)

    def written_levels(self, abstract: xml.Element) -> list[xml.Element]:
        """A list's ``w:lvl`` elements, which may lie in a numbering style's list."""
        return list(reversed(self._list(abstract).levels.values()))

    @cached_property
    def named(self) -> dict[str, int]:
        """The first ``numId`` of each list, by the name in lower case by which a LISTNUM field calls it."""
        num_ids = sorted(filter(None, self.num_elements), reverse=True)
        return {name.lower(): each for each in num_ids if (name := self._child_value(self.abstract_of(each), "name"))}

    def _index(self, parent: xml.Element | None, name: str, key: str) -> _ById:
        """Children by a numeric attribute. Where one is repeated, the first wins."""
        children = [] if parent is None else list(parent.iterchildren(self._namespace + name, reversed=True))
        attribute = self._namespace + key
        index = {xml.integer(child.get(attribute)): child for child in children}
        for child in children if len(index) < len(children) else ():
            if (winner := index[xml.integer(child.get(attribute))]) is not child:
                self._repeated.add(winner)
                if _content(winner) != _content(child):
                    self._contradicted.add(winner)
        return index

    def _child_value(self, parent: xml.Element | None, name: str) -> str | None:
        child = None if parent is None else next(parent.iterchildren(self._namespace + name), None)
        return None if child is None else child.get(self._namespace + "val")

    def _num(self, num_id: int) -> _Num | None:
        if num_id and num_id not in self._nums and (abstract := self.abstract_of(num_id)) is not None:
            element = self.num_elements[num_id]
            for used, key in ((element, "numId"), (abstract, "abstractNumId")):
                if used in self._contradicted:
                    self.repeated_in_use[f"{key} {xml.integer(used.get(self._namespace + key))}"] = None
            overrides = self._index(element, "lvlOverride", "ilvl") if len(element) > 1 else {}
            self._nums[num_id] = _Num(self._list(abstract), overrides, self._namespace)
        return self._nums.get(num_id)

    def _list(self, abstract: xml.Element) -> _List:
        if abstract in self._lists:
            return self._lists[abstract]
        # A list that links to a numbering style borrows that style's levels but keeps its own counters.
        chain = [abstract]
        while (link := self._child_value(chain[-1], "numStyleLink")) and len(chain) < LONGEST_CHAIN:
            linked = self.abstract_of(self._styles.resolve(link).properties.get("num_id", 0))
            if linked is None or linked in chain:
                break
            chain.append(linked)
        definition = self._lists[abstract] = _List(
            self._name + abstract.get(self._namespace + "abstractNumId", ""),
            self._index(chain[-1], "lvl", "ilvl"),
            each_section=xml.is_on(abstract.get(xml.WORD_2012 + "restartNumberingAfterBreak", "0")),
            single_level=self._child_value(chain[-1], "multiLevelType") == "singleLevel",
            repeated=not self._repeated.isdisjoint(chain),
        )
        for restart in chain[-1].iter(self._namespace + "lvlRestart"):
            owner, after = restart.getparent(), xml.integer(restart.get(self._namespace + "val"))
            level = None if owner is None else xml.integer(owner.get(self._namespace + "ilvl"))
            if level is not None and after is not None and 0 <= after <= level:
                definition.restarts[level] = after
        identity = self._child_value(abstract, "nsid")
        first = self._identities.setdefault(identity.upper(), definition) if identity else definition
        if first is not definition:  # Word is reported to join lists that have one nsid
            definition.id, definition.joined_id = first.id, definition.id
        return definition

    def _read_level(self, element: xml.Element | None) -> _WrittenLevel:
        if element is not None and element not in self._written:
            self._written[element] = _WrittenLevel(element, self._namespace)
        return self._written[element]

    def _effective(self, num: _Num, level: int) -> _WrittenLevel:
        return self._read_level(num.replaced.get(level, num.list.levels.get(level)))

    def _build_level(self, num_id: int, level: int) -> ListLevel | None:
        num = self._num(num_id)
        if num is None or not 0 <= level < LEVELS or not (level in num.replaced or level in num.list.levels):
            return None
        levels = [self._effective(num, outer) for outer in range(level + 1)]
        own, shown = levels[-1], [each.format for each in levels]
        if own.legal and own.format != "bullet":
            shown = [name if name in _KEPT_BY_LEGAL_STYLE else "decimal" for name in shown]
        # A replacement level's own w:start and w:lvlRestart are ignored, unless the list lacks that level.
        starts = [self._read_level(num.list.levels.get(at, num.replaced.get(at))).start for at in range(level + 1)]
        restarts, overrides = num.list.restarts, num.start_overrides
        beside = xml.integer(self._child_value(num.replaced.get(level), "start"))
        has_two_starts = overrides.get(level) is not None and beside not in (None, overrides[level])
        look = read_properties(own.children.get("rPr", xml.EMPTY))
        return ListLevel(
            num_id=num_id,
            list_id=num.list.id,
            level=level,
            pattern=own.pattern,
            formats=tuple(shown),
            starts=tuple(starts),
            resets=tuple([deeper for deeper in range(level + 1, LEVELS) if level < restarts.get(deeper, LEVELS)]),
            start_override=overrides.get(level),
            suffix=own.suffix,
            style_id=own.style_id,
            font=look.get("font"),
            caps=look.get("caps"),
            hidden=look.get("hidden"),
            language=look.get("language"),
            right_to_left=look.get("rtl", False),
            restarts_each_section=num.list.restarts_each_section,
            uncertain=self.num_elements[num_id] in self._repeated or self._is_uncertain(num, levels),
            restarted_levels=tuple(sorted(each for each in overrides if each is not None)),
            joined_list=num.list.joined_id,
            disputed_start=has_two_starts or (level in num.overrides and len(num.overrides[level]) == 0),
            overridden_parents=tuple([at for at in range(level) if overrides.get(at) not in (None, starts[at])]),
        )

    def _is_uncertain(self, num: _Num, levels: list[_WrittenLevel]) -> bool:
        """Whether other readers would take another definition for the last of these levels, or read it otherwise."""
        level, own = len(levels) - 1, levels[-1]
        is_repeated = not self._repeated.isdisjoint((num.list.levels.get(level), num.overrides.get(level)))
        if is_repeated or num.list.repeated or (level and num.list.single_level):
            return True
        unsure = [f"%{at}" for at, each in enumerate(levels, 1) if each.is_fallback or each is self._written[None]]
        return own.format != "bullet" and any(sign in own.pattern for sign in ("%%", "%0", *unsure))


def format_name(element: xml.Element, namespace: str) -> str:
    """The number format that a ``w:numFmt`` names."""
    name = element.get(namespace + "val", "decimal")
    return CUSTOM + element.get(namespace + "format", "") if name == "custom" else name


def _content(element: xml.Element) -> list[object]:
    return [(inner.tag, inner.values()) for inner in islice(element.iter(), _COMPARED)]
