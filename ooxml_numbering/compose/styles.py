"""Give the master the styles that a fragment needs."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from ooxml_numbering.compose.catalog import Catalog, digest
from ooxml_numbering.compose.ids import Names
from ooxml_numbering.compose.live import VALUE, W, declare_namespaces, remove, within
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, discard, insert, make
from ooxml_numbering.write.paragraphs import set_property, style_of

_STYLE_ID = W + "styleId"
_USES = (W + "pStyle", W + "rStyle", W + "tblStyle")
_LINKS = (W + "basedOn", W + "link", W + "next")
_LOOKS = tuple(W + name for name in ("pPr", "rPr", "tblPr", "trPr", "tcPr", "tblStylePr"))
_UNNUMBERED = " Unnumbered"


class MasterStyles:
    """The master's styles by type and name. Ids depend on the language of the Word that saved a file; names do not."""

    def __init__(self, root: Element, effects: Element | None, catalog: Catalog) -> None:
        self.root, self._effects, self._catalog = root, effects, catalog
        self.named = {_name(style): style for style in root.iterchildren(W + "style", reversed=True)}
        self._ids = Names()
        self._unnumbered: dict[str, str] = {}
        for style in root.iterchildren(W + "style"):
            self._ids.add(_id(style))

    def register(self, style: Element, wanted_id: str, name: str) -> Element:
        """Give a style that is about to be added this name, and an id that is free."""
        style.set(_STYLE_ID, self._ids.add(next(each for each in _variants(wanted_id) if each not in self._ids)))
        style.attrib.pop(W + "default", "")
        if name != _written_name(style) or style.find(W + "name") is None:
            discard(style, "name", "aliases")
            insert(style, make(style, "name", val=name))
        self.named[_name(style)] = style
        return style

    def add(self, styles: list[Element], source: Element) -> None:
        """Add styles that have been registered. ``source`` is the root of the part that they came from."""
        self.root.extend(styles)
        declare_namespaces(self.root, source)
        if self._effects is not None:  # Word 2010 keeps a second copy of the styles, which has to agree
            self._effects.extend(copies := list(map(deepcopy, styles)))
            for numbering in list(within(copies, W + "numPr")):
                if numbering.find(f"{W}numId[@{VALUE}='0']") is not None:
                    remove(numbering)  # in this part, validators take it for a missing list
            declare_namespaces(self._effects, source)
        self._catalog.reread()

    def unnumbered(self, style_id: str) -> str:
        """The id of a style that is one of the master's in all but its number."""
        if style_id not in self._unnumbered:
            base = next(style for style in self.root.iterchildren(W + "style") if _id(style) == style_id)
            name = _written_name(base) + _UNNUMBERED
            if ("paragraph", name.lower()) not in self.named:
                style = make(base, "style", make(base, "basedOn", val=style_id), type="paragraph", customStyle=1)
                set_property(style, "numPr", make(base, "numId", val=0))
                self.add([self.register(style, style_id + _UNNUMBERED.strip(), name)], self.root)
            self._unnumbered[style_id] = _id(self.named["paragraph", name.lower()])
        return self._unnumbered[style_id]


class StyleTransfer:
    """Where both have a style of one name, the master's is used, unless they differ and ``preserve`` is set."""

    def __init__(self, master: MasterStyles, fragment: Catalog, content: list[Element], *, preserve: bool) -> None:
        self._master, self._styles, self._source = master, fragment.styles, fragment.styles_root
        self._content, self._preserve = content, preserve
        styles = () if self._source is None else self._source.iterchildren(W + "style", reversed=True)
        self._own = {_id(style): style for style in styles}
        self._default = self._styles.paragraph_style(None).id if preserve else ""
        self.needed: dict[str, Element] = {}
        """By id, the fragment's definitions that the content depends on and the master may lack. They are copies."""
        self.shared: dict[str, str] = {}
        """The master's id for each style that it has too, of those that are used or are numbered."""
        self.added: dict[str, str] = {}
        """The master's id for each of the needed styles that has been copied."""
        for key in self._styles.numbering_ids:
            self._note_shared(key)
        waiting = list(dict.fromkeys([self._default, *(use.get(VALUE, "") for use in within(content, *_USES))]))
        for key in waiting:
            if key in self._own and key not in self.needed and (not self._note_shared(key) or preserve):
                self.needed[key] = deepcopy(self._own[key])
                waiting += (link.get(VALUE, "") for link in self.needed[key].iterchildren(*_LINKS))

    def carry(self) -> None:
        """Copy what is needed, and point the content at the master's ids."""
        ids, copies = dict(self.shared), []
        for key in sorted(self.needed, key=lambda key: len(self._styles.resolve(key).chain)):  # bases first
            style = self.needed[key]
            name, twin = self._name_for(style, ids)
            if twin is None:
                copies.append(twin := self._master.register(style, key, name))
                self.added[key] = _id(twin)
                _rename(twin.iterchildren(W + "basedOn"), ids)
            ids[key] = _id(twin)
        for copy in copies:
            _rename(copy.iterchildren(W + "link", W + "next"), ids)
        if copies and self._source is not None:
            self._master.add(copies, self._source)
        _rename(within(self._content, *_USES), ids)
        if self._preserve and ids.get(self._default) != self.shared.get(self._default):
            for paragraph in within(self._content, W + "p"):
                if style_of(paragraph) is None:
                    set_property(paragraph, "pStyle", val=ids[self._default])

    def _note_shared(self, key: str) -> bool:
        if (twin := self._master.named.get(_name(self._own[key]))) is not None:
            self.shared[key] = _id(twin)
        return twin is not None

    def _name_for(self, style: Element, ids: dict[str, str]) -> tuple[str, Element | None]:
        """The style's name in the master, and the style there of that name if it looks the same already."""
        kind, look = _name(style)[0], (ids.get(_base(style), _base(style)), _look(style))
        for name in _variants(_written_name(style)):
            other = self._master.named.get((kind, name.lower()))
            if other is None or (_base(other), _look(other)) == look:
                break
        return name, other


def _id(style: Element) -> str:
    return style.get(_STYLE_ID, "")


def _written_name(style: Element) -> str:
    name = style.find(W + "name")
    return _id(style) if name is None else name.get(VALUE, "")


def _name(style: Element) -> tuple[str, str]:
    return style.get(W + "type", "paragraph"), _written_name(style).lower()


def _base(style: Element) -> str:
    return attribute(child(style, "basedOn"), "val") or ""


def _look(style: Element) -> str:
    return digest(inner for group in style.iterchildren(*_LOOKS) if len(group) for inner in group.iter())


def _variants(name: str) -> Iterator[str]:
    return (f"{name}_{number}" if number else name for number in count())


def _rename(uses: Iterator[Element], ids: dict[str, str]) -> None:
    for use in uses:
        key = use.get(VALUE, "")
        use.set(VALUE, ids.get(key, key))
