"""Give the master the styles that a fragment needs. Where both have a style of one name, the master's is used."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import count

from ooxml_numbering.compose.live import VALUE, LiveDocument, W, declare_namespaces, remove
from ooxml_numbering.word.xml import Element

_STYLE_ID = W + "styleId"
_USES = (W + "pStyle", W + "rStyle", W + "tblStyle")
_LINKS = (W + "basedOn", W + "link", W + "next")


class StyleTransfer:
    def __init__(self, master: LiveDocument, fragment: LiveDocument) -> None:
        self._effects = master.root("stylesWithEffects")
        self._root: Element = master.document.styles.element
        self._source: Element = fragment.document.styles.element
        self._own = {style.get(_STYLE_ID, ""): style for style in self._source.iterchildren(W + "style", reversed=True)}
        theirs = {
            _name(style): style.get(_STYLE_ID, "") for style in self._root.iterchildren(W + "style", reversed=True)
        }
        self._taken = {style.get(_STYLE_ID, "").lower() for style in self._root.iterchildren(W + "style")}
        # Ids depend on the language of the Word that saved the file, and names do not.
        self.shared = {key: theirs[_name(style)] for key, style in self._own.items() if _name(style) in theirs}
        """The master's id for each of the fragment's styles that it has too."""
        self.added: dict[str, str] = {}
        """The same for those that have been copied."""

    def needed(self, content: Iterable[Element], *, preserve: bool) -> dict[str, Element]:
        """By id, the fragment's definitions that the content depends on and the master may lack."""
        waiting = [use.get(VALUE, "") for root in content for use in root.iter(*_USES)]
        needed = {key: self._own[key] for key in waiting if preserve and key in self.shared}
        for key in waiting:
            if key in self._own and key not in self.shared and key not in needed:
                needed[key] = self._own[key]
                waiting += (link.get(VALUE, "") for link in needed[key].iterchildren(*_LINKS))
        return needed

    def carry(self, needed: dict[str, Element], content: list[Element], preserve: Callable[[str], str] | None) -> None:
        """Copy styles and point the content at them. ``preserve`` keeps a shared style apart and returns its id."""
        for key in needed:
            if key not in self.shared:
                choices = (f"{key}_{number}" if number else key for number in count())
                self.added[key] = next(choice for choice in choices if choice.lower() not in self._taken)
                self._taken.add(self.added[key].lower())
        ids = self.shared | self.added
        length = len(self._root)
        for key, new_id in self.added.items():
            copy = deepcopy(needed[key])
            copy.set(_STYLE_ID, new_id)
            copy.attrib.pop(W + "default", "")
            _rename(copy.iterchildren(*_LINKS), ids)
            self._root.append(copy)
        if preserve is not None:
            ids |= {key: preserve(key) for key in needed if key in self.shared}
        if self._effects is not None:  # Word 2010 keeps a second copy of the styles, which has to agree
            self._effects.extend(map(_for_effects, self._root[length:]))
        for root in self._root, self._effects:
            if root is not None and len(self._root) > length:
                declare_namespaces(root, self._source)
        for root in content:
            _rename(root.iter(*_USES), ids)


def _name(style: Element) -> tuple[str, str]:
    name = style.find(W + "name")
    written = style.get(_STYLE_ID, "") if name is None else name.get(VALUE, "")
    return style.get(W + "type", "paragraph"), written.lower()


def _for_effects(style: Element) -> Element:
    copy = deepcopy(style)
    for numbering in list(copy.iter(W + "numPr")):
        if numbering.find(f"{W}numId[@{VALUE}='0']") is not None:
            remove(numbering)  # validators take it for a missing list in this part
    return copy


def _rename(uses: Iterable[Element], ids: dict[str, str]) -> None:
    for use in uses:
        key = use.get(VALUE, "")
        use.set(VALUE, ids.get(key, key))
