"""The numbering part: list definitions with their overrides applied, each resolved on first use."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ooxml_numbering.model.labels import LEVELS, ListLevel
from ooxml_numbering.numbers.counters import Disputes
from ooxml_numbering.numbers.numerals import CUSTOM, is_known
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.properties import Properties, read_paragraph_properties, read_run_properties
from ooxml_numbering.read.word.styles import LONGEST_CHAIN, Styles

_KEPT_BY_LEGAL_STYLE = ("decimalZero", "none")
_COMPARED = 200  # elements of two definitions with one id


@dataclass(slots=True)
class _WrittenLevel:
    """One ``w:lvl`` as written."""

    start: int = 0
    format: str = "decimal"
    pattern: str = ""
    legal: bool = False
    suffix: str = "tab"
    style_id: str | None = None
    layout: xml.Element | None = None
    look: xml.Element | None = None
    is_fallback: bool = False
    """Whether ``format`` stands in for a custom one that Word knows and this reader does not."""


_UNDEFINED = _WrittenLevel()


@dataclass(slots=True)
class _List:
    """One ``w:abstractNum``, with any ``w:numStyleLink`` followed."""

    id: str
    levels: dict[int | None, xml.Element]
    restarts: dict[int, int]
    restarts_each_section: bool
    single_level: bool
    uncertain: bool
    joined_id: str | None = None
    """Its own id, where ``id`` is that of another list with the same ``w:nsid``."""


@dataclass(slots=True)
class _Num:
    list: _List
    uncertain: bool
    overrides: dict[int | None, xml.Element] = field(default_factory=dict)
    replaced: dict[int | None, xml.Element] = field(default_factory=dict)
    start_overrides: dict[int | None, int | None] = field(default_factory=dict)


class Definitions:
    """For an embedded document, ``host`` has the lists of the one that holds it, and ``name`` tells the two apart."""

    def __init__(
        self, root: xml.Element | None, styles: Styles, *, host: Definitions | None = None, name: str = ""
    ) -> None:
        self._name = name
        self.root = root
        self._styles = styles
        self._namespace = xml.TRANSITIONAL if root is None else xml.namespace_of(root)
        self._value = self._namespace + "val"
        self._repeated: set[xml.Element] = set()  # elements whose id a later sibling has too
        self._contradicted: set[xml.Element] = set()  # those of them from which that sibling differs
        self._abstract_elements = self._index(root, "abstractNum", "abstractNumId")
        self.num_elements = self._index(root, "num", "numId")
        self._lists: dict[xml.Element, _List] = {}
        self._nums: dict[int, _Num | None] = {}
        self._written: dict[xml.Element, _WrittenLevel] = {}
        self._levels: dict[tuple[int, int], ListLevel | None] = {}
        self._identities: dict[str, _List] = host._identities if host else {}
        self.repeated_in_use: dict[str, None] = host.repeated_in_use if host else {}
        """The ids, with their attributes' names, that paragraphs use and that have different definitions."""
        self.disputes: dict[ListLevel, Disputes] = {}
        """For those of the levels given out that have any."""

    def level(self, num_id: int, level: int) -> ListLevel | None:
        """A level as this ``w:num`` has it, or ``None`` if either does not exist."""
        key = num_id, level
        if key not in self._levels:
            self._levels[key] = self._build_level(num_id, level)
        return self._levels[key]

    def layout(self, definition: ListLevel) -> Properties:
        """The paragraph properties that a level brings, such as its indents."""
        num = self._num(definition.num_id)
        element = self._effective(num, definition.level).layout if num else None
        return {} if element is None else read_paragraph_properties(element, self._namespace)

    def list_id(self, num_id: int) -> str | None:
        num = self._num(num_id)
        return num.list.id if num else None

    def written_levels(self, abstract: xml.Element) -> list[xml.Element]:
        """A list's ``w:lvl`` elements, which may lie in a numbering style's list."""
        return list(reversed(self._list(abstract).levels.values()))

    def named(self, name: str) -> int | None:
        """The first ``numId`` of the list that a LISTNUM field calls by this name."""
        return self._names.get(name.lower())

    @cached_property
    def _names(self) -> dict[str, int]:
        names: dict[str, int] = {}
        for num_id in sorted(key for key in self.num_elements if key):
            name = self._child_value(self.abstract_of(num_id), "name")
            if name:
                names.setdefault(name.lower(), num_id)
        return names

    def _index(self, parent: xml.Element | None, name: str, key: str) -> dict[int | None, xml.Element]:
        """Children by a numeric attribute. Where one is repeated, the first wins."""
        children = [] if parent is None else list(parent.iterchildren(self._namespace + name, reversed=True))
        attribute = self._namespace + key
        index = {xml.integer(child.get(attribute)): child for child in children}
        if len(index) < len(children):
            winners = ((index[xml.integer(child.get(attribute))], child) for child in children)
            for winner, child in winners:
                if winner is not child:
                    self._repeated.add(winner)
                    if _content(winner) != _content(child):
                        self._contradicted.add(winner)
        return index

    def _child_value(self, parent: xml.Element | None, name: str) -> str | None:
        child = None if parent is None else next(parent.iterchildren(self._namespace + name), None)
        return None if child is None else child.get(self._value)

    def abstract_of(self, num_id: int) -> xml.Element | None:
        """The ``w:abstractNum`` that a ``w:num`` points at."""
        abstract_id = xml.integer(self._child_value(self.num_elements.get(num_id), "abstractNumId"))
        return None if abstract_id is None else self._abstract_elements.get(abstract_id)

    def _num(self, num_id: int) -> _Num | None:
        if num_id not in self._nums:
            abstract = self.abstract_of(num_id) if num_id else None
            self._nums[num_id] = None if abstract is None else self._read_num(self.num_elements[num_id], abstract)
        return self._nums[num_id]

    def _read_num(self, element: xml.Element, abstract: xml.Element) -> _Num:
        num = _Num(self._list(abstract), element in self._repeated)
        for used, key in ((element, "numId"), (abstract, "abstractNumId")):
            if used in self._contradicted:
                self.repeated_in_use[f"{key} {xml.integer(used.get(self._namespace + key))}"] = None
        if len(element) > 1:
            num.overrides = self._index(element, "lvlOverride", "ilvl")
        for level, override in num.overrides.items():
            for child in override:
                if child.tag == self._namespace + "lvl":
                    num.replaced[level] = child
                elif child.tag == self._namespace + "startOverride":
                    num.start_overrides[level] = xml.integer(child.get(self._value))
        return num

    def _list(self, abstract: xml.Element) -> _List:
        if abstract in self._lists:
            return self._lists[abstract]
        namespace = self._namespace
        # A list that links to a numbering style borrows that style's levels but keeps its own counters.
        source, visited = abstract, {abstract}
        own = settings = self._settings(abstract)
        while (link := settings.get("numStyleLink")) and len(visited) < LONGEST_CHAIN:
            linked = self.abstract_of(self._styles.resolve(link).properties.get("num_id", 0))
            if linked is None or linked in visited:
                break
            source, settings = linked, self._settings(linked)
            visited.add(linked)
        levels = self._index(source, "lvl", "ilvl")
        restarts = {}
        for restart in source.iter(namespace + "lvlRestart"):
            owner, after = restart.getparent(), xml.integer(restart.get(self._value))
            level = None if owner is None else xml.integer(owner.get(namespace + "ilvl"))
            if level is not None and after is not None and 0 <= after <= level:
                restarts[level] = after
        each_section = xml.is_on(abstract.get(xml.WORD_2012 + "restartNumberingAfterBreak", "0"))
        single_level = settings.get("multiLevelType") == "singleLevel"
        own_id = self._name + abstract.get(namespace + "abstractNumId", "")
        definition = _List(own_id, levels, restarts, each_section, single_level, not self._repeated.isdisjoint(visited))
        identity = own.get("nsid")
        first = self._identities.setdefault(identity.upper(), definition) if identity else definition
        if first is not definition:  # Word is reported to join lists that have one nsid
            definition.id, definition.joined_id = first.id, own_id
        self._lists[abstract] = definition
        return definition

    def _settings(self, abstract: xml.Element) -> dict[str, str | None]:
        namespace = self._namespace
        children = abstract.iterchildren(namespace + "nsid", namespace + "multiLevelType", namespace + "numStyleLink")
        return {str(child.tag)[len(namespace) :]: child.get(self._value) for child in children}

    def _effective(self, num: _Num, level: int) -> _WrittenLevel:
        return self._read_level(num.replaced.get(level, num.list.levels.get(level)))

    def _build_level(self, num_id: int, level: int) -> ListLevel | None:
        num = self._num(num_id)
        if num is None or not 0 <= level < LEVELS or (own := self._effective(num, level)) is _UNDEFINED:
            return None
        shown = [self._effective(num, outer).format for outer in range(level + 1)]
        if own.legal and own.format != "bullet":
            shown = [name if name in _KEPT_BY_LEGAL_STYLE else "decimal" for name in shown]
        # A replacement level's own w:start and w:lvlRestart are ignored, unless the list lacks that level.
        written = (num.list.levels.get(outer, num.replaced.get(outer)) for outer in range(level + 1))
        restarts = num.list.restarts
        look = {} if own.look is None else read_run_properties(own.look, self._namespace)
        definition = ListLevel(
            num_id=num_id,
            list_id=num.list.id,
            level=level,
            pattern=own.pattern,
            formats=tuple(shown),
            starts=tuple([self._read_level(element).start for element in written]),
            resets=tuple([deeper for deeper in range(level + 1, LEVELS) if level < restarts.get(deeper, LEVELS)]),
            start_override=num.start_overrides.get(level),
            suffix=own.suffix,
            style_id=own.style_id,
            font=look.get("font"),
            caps=look.get("caps"),
            hidden=look.get("hidden"),
            language=look.get("language"),
            right_to_left=look.get("rtl", False),
            restarts_each_section=num.list.restarts_each_section,
            uncertain=self._is_uncertain(num, level, own),
            restarted_levels=tuple(sorted(each for each in num.start_overrides if each is not None)),
        )
        if num.overrides or num.list.joined_id is not None:
            self.disputes[definition] = self._disputes(num, definition)
        return definition

    def _is_uncertain(self, num: _Num, level: int, own: _WrittenLevel) -> bool:
        """Whether other readers of the format would take another definition, or read its text otherwise."""
        definition = num.list
        if num.uncertain or definition.uncertain or (level and definition.single_level):
            return True
        if self._repeated and not self._repeated.isdisjoint((definition.levels.get(level), num.overrides.get(level))):
            return True
        if own.format == "bullet":
            return False
        if any(
            self._effective(num, outer).is_fallback and f"%{outer + 1}" in own.pattern for outer in range(level + 1)
        ):
            return True
        undefined = [outer for outer in range(level) if outer not in definition.levels and outer not in num.replaced]
        return "%%" in own.pattern or "%0" in own.pattern or any(f"%{outer + 1}" in own.pattern for outer in undefined)

    def _disputes(self, num: _Num, definition: ListLevel) -> Disputes:
        level, start = definition.level, definition.start_override
        empty = level in num.overrides and len(num.overrides[level]) == 0
        beside = xml.integer(self._child_value(num.replaced.get(level), "start"))
        parents = (
            outer for outer in range(level) if num.start_overrides.get(outer) not in (None, definition.starts[outer])
        )
        return Disputes(num.list.joined_id, empty or (start is not None and beside not in (None, start)), (*parents,))

    def _read_level(self, element: xml.Element | None) -> _WrittenLevel:
        if element is None:
            return _UNDEFINED
        if element in self._written:
            return self._written[element]
        level = self._written[element] = _WrittenLevel()
        cut, value = len(self._namespace), self._value
        for child in element:
            name = str(child.tag)[cut:]
            if name == "start":
                level.start = xml.integer(child.get(value)) or 0
            elif name == "numFmt":
                level.format = self._format_name(child)
            elif name == "lvlText":
                level.pattern = "" if xml.is_on(child.get(self._namespace + "null", "0")) else child.get(value, "")
            elif name == "pPr":
                level.layout = child
            elif name == "rPr":
                level.look = child
            elif name == "pStyle":
                level.style_id = child.get(value)
            elif name == "suff":
                level.suffix = child.get(value, "tab")
            elif name == "isLgl":
                level.legal = xml.is_on(child.get(value))
            elif child.tag == xml.COMPATIBILITY + "AlternateContent":
                offered = [self._format_name(each) for each in child.iter(self._namespace + "numFmt")]
                level.format = next(filter(is_known, offered), level.format)
                level.is_fallback = bool(offered) and level.format != offered[0]
        return level

    def _format_name(self, element: xml.Element) -> str:
        name = element.get(self._value, "decimal")
        return CUSTOM + element.get(self._namespace + "format", "") if name == "custom" else name


def _content(element: xml.Element) -> list[object]:
    return [(inner.tag, inner.values()) for inner in islice(element.iter(), _COMPARED)]
