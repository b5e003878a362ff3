"""Resolve a paragraph's own properties against its style and its list level."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import cache, cached_property
from typing import Any

from ooxml_numbering.model.document import Format
from ooxml_numbering.model.labels import ListLevel
from ooxml_numbering.numbers.counters import LabelWriter
from ooxml_numbering.read.word import xml
from ooxml_numbering.read.word.definitions import Definitions
from ooxml_numbering.read.word.properties import MONOSPACE, Properties, apply
from ooxml_numbering.read.word.styles import Style, Styles

Direct = tuple[tuple[str, Any], ...]
"""Property elements as local name and attributes. Keys of ``Properties`` may stand in it with their values."""
FormatKey = tuple[str | None, str | None, str | None, Direct]
"""A paragraph's ``pStyle``, ``numId``, ``ilvl`` and other direct properties, as written."""

_FORMAT_FIELDS = frozenset(field.name for field in fields(Format))
_PLAIN_KEYS = frozenset({"border", "leader", "table_style"})
_NO_LAYOUT = Format()


@dataclass(slots=True, eq=False)
class Resolved:
    """All that paragraphs with the same properties share."""

    format: Format
    writer: LabelWriter | None
    caps: bool
    language: str | None
    hidden: bool


class Formats(dict[FormatKey, Resolved]):
    """Resolved properties by key, computed on first use. With ``layout`` off, only numbering is resolved.

    For an embedded document, the styles of ``host`` replace those that have the same name.
    """

    def __init__(self, styles: Styles, definitions: Definitions, *, layout: bool = True) -> None:
        super().__init__()
        self.host: Formats | None = None
        self.styles = styles
        self.definitions = definitions
        self._layout = layout
        self._writers: dict[tuple[ListLevel, bool, str | None, bool], LabelWriter] = {}
        self._level_layout = cache(definitions.layout)

    def __missing__(self, key: FormatKey) -> Resolved:
        style_id, written_num, written_level, elements = key
        style = self.styles.paragraph_style(style_id)
        if self.host is not None and written_num is None and (own := self.host.styles.ids_by_name.get(style.name)):
            return self.setdefault(key, self.host[own, None, written_level, elements])
        direct: Properties = {}
        for name, value in elements:
            if name in _PLAIN_KEYS:
                direct[name] = value
            else:
                apply(direct, name, value)
        inherited = style.properties
        # Numbering from a table style or from docDefaults is disputed: LibreOffice ignores both.
        if "table_style" in direct and style.numbered_by is None:
            table = self.styles.resolve(direct["table_style"]).properties
            inherited = inherited | {name: table[name] for name in ("num_id", "level") if name in table}
        by_style = written_num is None
        num_id = inherited.get("num_id", 0) if by_style else xml.integer(written_num) or 0
        level = inherited.get("level", 0) if written_level is None else xml.integer(written_level) or 0
        definition = self.definitions.level(num_id, level) if num_id else None
        if definition and by_style and written_level is None and not self._may_use(style, definition):
            definition = None
        properties = inherited
        if definition and self._layout:
            properties = properties | self._level_layout(definition) | (style.own_indents if by_style else {})
        properties = properties | direct
        disputed = by_style and style.numbered_by is None
        caps, language = properties.get("caps", False), properties.get("language")
        writer = self.writer(definition, caps, language, disputed) if definition else None
        paragraph_format = self._format(style, properties, not by_style and not num_id) if self._layout else _NO_LAYOUT
        resolved = self[key] = Resolved(paragraph_format, writer, caps, language, properties.get("hidden", False))
        return resolved

    def writer(self, definition: ListLevel, caps: bool, language: str | None, uncertain: bool = False) -> LabelWriter:
        key = definition, caps, language, uncertain
        if key not in self._writers:
            self._writers[key] = LabelWriter(*key)
        return self._writers[key]

    def _format(self, style: Style, properties: Properties, numbering_off: bool) -> Format:
        inherited = style.properties
        return Format(
            style_id=style.id,
            style_name=style.name,
            monospace="font" in inherited and MONOSPACE.search(inherited["font"]) is not None,
            style_level=inherited.get("level", 0) if inherited.get("num_id") else None,
            numbering_off=numbering_off,
            **{name: properties[name] for name in _FORMAT_FIELDS.intersection(properties)},
        )

    def _may_use(self, style: Style, definition: ListLevel) -> bool:
        """A level has one owning style. Another style that names it is not numbered, unless it inherits from it."""
        if style.numbered_by is None:
            return True
        owner = definition.style_id or self._first_claims.get((definition.list_id, definition.level))
        return owner is None or owner in style.chain or self._claim(owner) != (definition.list_id, definition.level)

    def _claim(self, style_id: str) -> tuple[str | None, int]:
        properties = self.styles.resolve(style_id).properties
        return self.definitions.list_id(properties.get("num_id", 0)), properties.get("level", 0)

    @cached_property
    def _first_claims(self) -> dict[tuple[str | None, int], str]:
        return {self._claim(style_id): style_id for style_id in reversed(self.styles.numbering_ids)}
