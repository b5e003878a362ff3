"""Choose the paragraph style for each level of a new list: one that the document has, or a new one based on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from ooxml_numbering.conversion.counting import Item
from ooxml_numbering.conversion.document import TracedDocument
from ooxml_numbering.model.document import Paragraph
from ooxml_numbering.read.word import xml
from ooxml_numbering.write.elements import attribute, descendants
from ooxml_numbering.write.paragraphs import get_property, set_numbering
from ooxml_numbering.write.styles import Indent, StyleSheet, set_indent

_STEMS = {"body": "Clause", "schedule": "Schedule", "heading": "Division"}
_OTHER_STEM = "Item"


class LevelStyles:
    def __init__(self, traced: TracedDocument) -> None:
        self._traced = traced
        self._bases: dict[str, str] = {}
        self._named_roles: set[str] = set()

    @cached_property
    def _sheet(self) -> StyleSheet:
        return StyleSheet(self._traced.draft.part("styles"))

    def choose(self, role: str, levels: Mapping[int, list[Item]]) -> dict[int, str]:
        """By level, the id of its style. ``levels`` has the items that the level draws as it stands."""
        stem = _OTHER_STEM if role in self._named_roles and role == "body" else _STEMS[role]
        stem = self._sheet.free_stem(stem, (f" Level {depth + 1}" for depth in levels))
        self._named_roles.add(role)
        chosen = {}
        for depth, items in sorted(levels.items()):
            paragraphs = [item.label.clause.paragraph for item in items]
            for base, count in Counter(each.format.style_id for each in paragraphs).most_common(1):
                if self._users[base] == count and self._can_be_numbered(base):
                    chosen[depth] = base
                elif self._can_be_replaced(next(each for each in paragraphs if each.format.style_id == base)):
                    chosen[depth] = self._sheet.add(f"{stem} Level {depth + 1}", base)
                else:
                    continue
                self._bases[chosen[depth]] = base
        return chosen

    def link(self, style_id: str, num_id: int, depth: int, indent: Indent | None) -> None:
        style = self._sheet.by_id[style_id]
        set_numbering(style, num_id, depth)
        if indent:
            set_indent(style, indent)

    def suits(self, paragraph: Paragraph, style_id: str) -> bool:
        """Whether the paragraph looks the same in the level's style as in its own."""
        spaced_by_style = get_property(self._traced.element(paragraph), "contextualSpacing") is not None
        own = paragraph.format.style_id
        return own == style_id or (own == self._bases[style_id] and not spaced_by_style)

    def _can_be_numbered(self, style_id: str) -> bool:
        style = self._sheet.by_id.get(style_id)
        is_default = xml.is_on(attribute(style, "default") or "0")
        return style is not None and not is_default and not self._sheet.inherited(style_id, "pPr", "numPr")

    def _can_be_replaced(self, paragraph: Paragraph) -> bool:
        """Contents and running heads find a style by name, and contextual spacing compares a neighbour's with it."""
        layout = paragraph.format
        if self._sheet.switches_on(layout.style_id, "pPr", "contextualSpacing"):
            return False
        is_heading = bool(self._sheet.inherited(layout.style_id, "pPr", "outlineLvl"))
        return not is_heading and not (layout.style_name and layout.style_name in self._instructions)

    @cached_property
    def _instructions(self) -> str:
        fields = (field for part in self._traced.document.parts for field in part.fields)
        return " ".join({field.instruction.lower() for field in fields if field.kind in ("TOC", "STYLEREF")})

    @cached_property
    def _users(self) -> Counter[str]:
        """How many paragraphs have each style or one based on it, in any part and either view of tracked changes."""
        draft, users = self._traced.draft, Counter[str]()
        roots = [*self._traced.stories, *map(draft.tree, filter(None, [draft.related("comments")]))]
        named = Counter(attribute(style, "val") for root in roots for style in descendants(root, "pStyle"))
        for style_id, count in named.items():
            users.update(dict.fromkeys(self._sheet.chain(style_id), count))
        return users
