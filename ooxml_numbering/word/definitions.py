"""The numbering part: list definitions with their overrides applied, each resolved on first use."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from ooxml_numbering.model.labels import LEVELS, ListLevel
from ooxml_numbering.numerals import CUSTOM, is_known
from ooxml_numbering.word import xml
from ooxml_numbering.word.properties import Properties, read_paragraph_properties, read_run_properties
from ooxml_numbering.word.styles import Styles

_KEPT_BY_LEGAL_STYLE = ("decimalZero", "none")


@dataclass(slots=True)
class _Level:
    """One ``w:lvl`` as written."""

    start: int = 0
    format: str = "decimal"
    pattern: str = ""
    legal: bool = False
    suffix: str = "tab"
    style_id: str | None = None
    layout: xml.Element | None = None
    look: xml.Element | None = None


_UNDEFINED = _Level()


@dataclass(slots=True)
class _List:
    """One ``w:abstractNum``, with any ``w:numStyleLink`` followed."""

    id: str
    levels: dict[int | None, xml.Element]
    restarts: dict[int, int]
    restarts_each_section: bool
    uncertain: bool


@dataclass(slots=True)
class _Num:
    list: _List
    replaced: dict[int | None, xml.Element] = field(default_factory=dict)
    start_overrides: dict[int | None, int | None] = field(default_factory=dict)


class Definitions:
    def __init__(self, root: xml.Element | None, styles: Styles) -> None:
        self._root = root
        self._styles = styles
        self._namespace = xml.TRANSITIONAL if root is None else xml.namespace_of(root)
        self._value = self._namespace + "val"
        self._abstract_elements = self._index(root, "abstractNum", "abstractNumId")
        self._num_elements = self._index(root, "num", "numId")
        self._lists: dict[xml.Element, _List] = {}
        self._nums: dict[int, _Num | None] = {}
        self._written: dict[xml.Element, _Level] = {}
        self._levels: dict[tuple[int, int], ListLevel | None] = {}
        self._identities: dict[str, _List] = {}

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

    def named(self, name: str) -> int | None:
        """The first ``numId`` of the list that a LISTNUM field calls by this name."""
        return self._names.get(name.lower())

    @cached_property
    def _names(self) -> dict[str, int]:
        names: dict[str, int] = {}
        for num_id in sorted(key for key in self._num_elements if key):
            name = self._child_value(self._abstract_of(num_id), "name")
            if name:
                names.setdefault(name.lower(), num_id)
        return names

    def _index(self, parent: xml.Element | None, name: str, key: str) -> dict[int | None, xml.Element]:
        """Children by a numeric attribute. Where one is repeated, the first wins."""
        children = () if parent is None else parent.iterchildren(self._namespace + name, reversed=True)
        attribute = self._namespace + key
        return {xml.integer(child.get(attribute)): child for child in children}

    def _child_value(self, parent: xml.Element | None, name: str) -> str | None:
        child = None if parent is None else next(parent.iterchildren(self._namespace + name), None)
        return None if child is None else child.get(self._value)

    def _abstract_of(self, num_id: int) -> xml.Element | None:
        abstract_id = xml.integer(self._child_value(self._num_elements.get(num_id), "abstractNumId"))
        return None if abstract_id is None else self._abstract_elements.get(abstract_id)

    def _num(self, num_id: int) -> _Num | None:
        if num_id not in self._nums:
            abstract = self._abstract_of(num_id) if num_id else None
            num = self._nums[num_id] = None if abstract is None else _Num(self._list(abstract))
            if num:
                for level, override in self._index(self._num_elements[num_id], "lvlOverride", "ilvl").items():
                    for child in override:
                        if child.tag == self._namespace + "lvl":
                            num.replaced[level] = child
                        elif child.tag == self._namespace + "startOverride":
                            num.start_overrides[level] = xml.integer(child.get(self._value))
        return self._nums[num_id]

    def _list(self, abstract: xml.Element) -> _List:
        if abstract in self._lists:
            return self._lists[abstract]
        namespace = self._namespace
        # A list that links to a numbering style borrows that style's levels but keeps its own counters.
        source, visited = abstract, {abstract}
        while link := self._child_value(source, "numStyleLink"):
            linked = self._abstract_of(self._styles.resolve(link).properties.get("num_id", 0))
            if linked is None or linked in visited:
                break
            source = linked
            visited.add(linked)
        levels = self._index(source, "lvl", "ilvl")
        restarts = {}
        for restart in source.iter(namespace + "lvlRestart"):
            owner, after = restart.getparent(), xml.integer(restart.get(self._value))
            level = None if owner is None else xml.integer(owner.get(namespace + "ilvl"))
            if level is not None and after is not None and 0 <= after <= level:
                restarts[level] = after
        each_section = xml.is_on(abstract.get(xml.WORD_2012 + "restartNumberingAfterBreak", "0"))
        definition = _List(abstract.get(namespace + "abstractNumId", ""), levels, restarts, each_section, False)
        identity = self._child_value(abstract, "nsid")
        twin = self._identities.setdefault(identity.upper(), definition) if identity else definition
        if twin is not definition:  # Word is reported to join lists that have one nsid
            definition.id, definition.uncertain = twin.id, True
        self._lists[abstract] = definition
        return definition

    def _effective(self, num: _Num, level: int) -> _Level:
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
        return ListLevel(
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
            restarts_each_section=num.list.restarts_each_section,
            uncertain=num.list.uncertain or "%%" in own.pattern or "%0" in own.pattern,
        )

    def _read_level(self, element: xml.Element | None) -> _Level:
        if element is None:
            return _UNDEFINED
        if element in self._written:
            return self._written[element]
        level = self._written[element] = _Level()
        cut, value = len(self._namespace), self._value
        for child in element:
            name = str(child.tag)[cut:]
            if name == "start":
                level.start = xml.integer(child.get(value)) or 0
            elif name == "numFmt":
                level.format = self._format_name(child)
            elif name == "lvlText":
                level.pattern = child.get(value, "")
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
                offered = map(self._format_name, child.iter(self._namespace + "numFmt"))
                level.format = next(filter(is_known, offered), level.format)
        return level

    def _format_name(self, element: xml.Element) -> str:
        name = element.get(self._value, "decimal")
        return CUSTOM + element.get(self._namespace + "format", "") if name == "custom" else name
