"""Give the master the styles that a fragment needs."""

from __future__ import annotations

from collections.abc import Container, Iterator
from copy import deepcopy
from itertools import count
from typing import Any

from ooxml_numbering.compose.catalog import digest, setting
from ooxml_numbering.compose.live import VALUE, LiveDocument, W, add_child, declare_namespaces, remove
from ooxml_numbering.read.word.styles import Styles
from ooxml_numbering.read.word.xml import Element

_STYLE_ID = W + "styleId"
_USES = (W + "pStyle", W + "rStyle", W + "tblStyle")
_LINKS = (W + "basedOn", W + "link", W + "next")
_LOOKS = tuple(W + name for name in ("pPr", "rPr", "tblPr", "trPr", "tcPr", "tblStylePr"))
_UNNUMBERED = " Unnumbered"


class StyleTransfer:
    """Where both have a style of one name, the master's is used, unless they differ and ``preserve`` is set."""

    def __init__(self, master: LiveDocument, fragment: LiveDocument, content: list[Element], *, preserve: bool) -> None:
        self._root: Element = master.document.styles.element
        self._source: Element = fragment.document.styles.element
        self._effects = master.root("stylesWithEffects")
        self._content, self._preserve = content, preserve
        self._own = {_id(style): style for style in self._source.iterchildren(W + "style", reversed=True)}
        self._theirs = {_name(style): style for style in self._root.iterchildren(W + "style", reversed=True)}
        self._taken = {_id(style).lower() for style in self._root.iterchildren(W + "style")}
        self._default = Styles(self._source).paragraph_style(None).id
        # Ids depend on the language of the Word that saved the file, and names do not.
        names = {key: _name(style) for key, style in self._own.items()}
        self.shared = {key: _id(self._theirs[name]) for key, name in names.items() if name in self._theirs}
        """The master's id for each of the fragment's styles that it has too."""
        self.needed = self._needed()
        """By id, the fragment's definitions that the content depends on and the master may lack."""
        self.added: dict[str, str] = {}
        """The master's id for each of those that has been copied."""

    def carry(self) -> None:
        """Copy what is needed, and point the content at the master's ids."""
        ids, copies = dict(self.shared), []
        for key in self._bases_first():
            style = self.needed[key]
            name, twin = self._name_for(style, ids)
            if twin is None:
                copies.append(twin := self._register(deepcopy(style), key, name))
                self.added[key] = _id(twin)
                _rename(twin.iterchildren(W + "basedOn"), ids)
            ids[key] = _id(twin)
        for copy in copies:
            _rename(copy.iterchildren(W + "link", W + "next"), ids)
            self._add(copy)
        for root in self._content:
            _rename(root.iter(*_USES), ids)
            if self._preserve and ids.get(self._default) != self.shared.get(self._default):
                for paragraph in root.iter(W + "p"):
                    if setting(paragraph, "pStyle") is None:
                        set_style(paragraph, ids[self._default])

    def unnumbered(self, style_id: str) -> str:
        """The id of a style that is one of the master's in all but its number."""
        base = next(style for style in self._root.iterchildren(W + "style") if _id(style) == style_id)
        name = _written_name(base) + _UNNUMBERED
        if ("paragraph", name.lower()) not in self._theirs:
            style = add_child(self._root, "style", type="paragraph", customStyle="1")
            add_child(style, "basedOn", val=style_id)
            add_child(add_child(add_child(style, "pPr"), "numPr"), "numId", val="0")
            self._add(self._register(style, style_id + _UNNUMBERED.strip(), name))
        return _id(self._theirs["paragraph", name.lower()])

    def _needed(self) -> dict[str, Element]:
        waiting = [self._default] if self._preserve else []
        waiting += (use.get(VALUE, "") for root in self._content for use in root.iter(*_USES))
        needed: dict[str, Element] = {}
        for key in waiting:
            if key in self._own and key not in needed and (self._preserve or key not in self.shared):
                needed[key] = self._own[key]
                waiting += (link.get(VALUE, "") for link in needed[key].iterchildren(*_LINKS))
        return needed

    def _bases_first(self) -> list[str]:
        styles = Styles(self._source)
        return sorted(self.needed, key=lambda key: len(styles.resolve(key).chain))

    def _name_for(self, style: Element, ids: dict[str, str]) -> tuple[str, Element | None]:
        """The style's name in the master, and the style there of that name if it looks the same already."""
        kind, look = _name(style)[0], (ids.get(_base(style), _base(style)), _look(style))
        for name in _variants(_written_name(style)):
            other = self._theirs.get((kind, name.lower()))
            if other is None or (_base(other), _look(other)) == look:
                break
        return name, other

    def _register(self, style: Element, wanted_id: str, name: str) -> Element:
        style.set(_STYLE_ID, _free(wanted_id, self._taken))
        style.attrib.pop(W + "default", "")
        if name != _written_name(style) or style.find(W + "name") is None:
            for old in list(style.iterchildren(W + "name", W + "aliases")):
                remove(old)
            style.insert(0, add_child(style, "name", val=name))
        self._taken.add(_id(style).lower())
        self._theirs[_name(style)] = style
        return style

    def _add(self, style: Element) -> None:
        self._root.append(style)
        if self._effects is not None:  # Word 2010 keeps a second copy of the styles, which has to agree
            self._effects.append(copy := deepcopy(style))
            for numbering in list(copy.iter(W + "numPr")):
                if numbering.find(f"{W}numId[@{VALUE}='0']") is not None:
                    remove(numbering)  # in this part, validators take it for a missing list
            declare_namespaces(self._effects, self._source)
        declare_namespaces(self._root, self._source)


def set_style(paragraph: Any, style_id: str) -> None:
    paragraph.get_or_add_pPr().style = style_id


def _id(style: Element) -> str:
    return style.get(_STYLE_ID, "")


def _written_name(style: Element) -> str:
    name = style.find(W + "name")
    return _id(style) if name is None else name.get(VALUE, "")


def _name(style: Element) -> tuple[str, str]:
    return style.get(W + "type", "paragraph"), _written_name(style).lower()


def _base(style: Element) -> str:
    link = style.find(W + "basedOn")
    return "" if link is None else link.get(VALUE, "")


def _look(style: Element) -> str:
    return digest(inner for group in style.iterchildren(*_LOOKS) if len(group) for inner in group.iter())


def _variants(name: str) -> Iterator[str]:
    return (f"{name}_{number}" if number else name for number in count())


def _free(wanted: str, taken: Container[str]) -> str:
    return next(choice for choice in _variants(wanted) if choice.lower() not in taken)


def _rename(uses: Iterator[Element], ids: dict[str, str]) -> None:
    for use in uses:
        key = use.get(VALUE, "")
        use.set(VALUE, ids.get(key, key))
