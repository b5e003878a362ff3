"""Give the master the styles that a fragment needs."""

from __future__ import annotations

from collections.abc import Container, Iterator
from copy import deepcopy
from itertools import count

from ooxml_numbering.compose.catalog import Catalog, digest
from ooxml_numbering.compose.ids import Names
from ooxml_numbering.compose.markup import VALUE, W, declare_namespaces, remove, within
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.elements import attribute, child, discard, ensure, insert, make, name_of
from ooxml_numbering.write.paragraphs import set_property, style_of

_STYLE_ID = W + "styleId"
_USES = (W + "pStyle", W + "rStyle", W + "tblStyle")
_LINKS = (W + "basedOn", W + "link", W + "next")
_LOOKS = tuple(W + name for name in ("pPr", "rPr", "tblPr", "trPr", "tcPr", "tblStylePr"))
_NOT_COPIED = ("numPr", "pPrChange", "rPrChange")
_OFF = {"b": "0", "i": "0", "caps": "0", "smallCaps": "0", "u": "none", "color": "auto"}
_UNNUMBERED = " Unnumbered"


class MasterStyles:
    """The master's styles by name. Ids depend on the language of the Word that saved a file; names do not.

    Styles of all types share one set of names ([MS-DOC] 2.9.258).
    """

    def __init__(self, root: Element, effects: Element | None, catalog: Catalog) -> None:
        self.root, self._effects, self._catalog = root, effects, catalog
        self.named = {_name(style): style for style in root.iterchildren(W + "style", reversed=True)}
        self._ids = Names(map(_id, root.iterchildren(W + "style")))

    def register(self, style: Element, wanted_id: str, name: str) -> Element:
        """Give a style that is about to be added this name, and an id that is free."""
        style.set(_STYLE_ID, self._ids.add(next(each for each in _variants(wanted_id) if each not in self._ids)))
        style.attrib.pop(W + "default", "")
        discard(style, "name", "aliases")  # an alias could be one of the master's names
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
        name = _written_name(self.named[self._catalog.styles.resolve(style_id).name]) + _UNNUMBERED
        if name.lower() not in self.named:
            style = make(self.root, "style", make(self.root, "basedOn", val=style_id), type="paragraph", customStyle=1)
            set_property(style, "numPr", make(style, "numId", val=0))
            self.add([self.register(style, style_id + _UNNUMBERED.strip(), name)], self.root)
        return _id(self.named[name.lower()])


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

    def carry(self, found_by_name: Container[str]) -> None:
        """Copy what is needed, and point the content at the master's ids.

        A field would not find a renamed copy, so paragraphs keep the styles that are ``found_by_name``.
        """
        ids, copies = dict(self.shared), []
        for key in sorted(self.needed, key=lambda key: len(self._styles.resolve(key).chain)):  # bases first
            style = self.needed[key]
            name, existing = self._name_for(style, ids)
            if existing is None:
                copies.append(existing := self._master.register(style, key, name))
                self.added[key] = _id(existing)
                _rename(existing.iterchildren(W + "basedOn"), ids)
            ids[key] = _id(existing)
        for copy in copies:
            _rename(copy.iterchildren(W + "link", W + "next"), ids)
        if copies and self._source is not None:
            self._master.add(copies, self._source)
        for key in self.shared.keys() & self.needed.keys():
            if ids[key] != self.shared[key] and _name(self._own[key]) in found_by_name:
                ids[key] = self.shared[key]
                self._format_directly(key)
        _rename(within(self._content, *_USES), ids)
        if self._preserve and ids.get(self._default) != self.shared.get(self._default):
            for paragraph in within(self._content, W + "p"):
                if style_of(paragraph) is None:
                    set_property(paragraph, "pStyle", val=ids[self._default])

    def _format_directly(self, key: str) -> None:
        """Give the paragraphs of a style its look as their own, and switch off what only the master's style sets."""
        bases = [self._own[each] for each in self._styles.resolve(key).chain if each in self._own]
        layout, look = ([item for base in bases for item in base.iterfind(f"{W}{name}/*")] for name in ("pPr", "rPr"))
        theirs = self._master.named[_name(self._own[key])].iterfind(f"{W}rPr/*")
        look += [make(item, name_of(item), val=_OFF[name_of(item)]) for item in theirs if name_of(item) in _OFF]
        for paragraph in [each for each in within(self._content, W + "p") if style_of(each) == key]:
            _add_missing(properties := ensure(paragraph, "pPr"), layout)
            for owner in properties, *paragraph.iter(W + "r"):
                _add_missing(ensure(owner, "rPr"), look)

    def _note_shared(self, key: str) -> bool:
        existing = self._master.named.get(_name(self._own[key]))
        if existing is not None and _type(existing) == _type(self._own[key]):
            self.shared[key] = _id(existing)
        return key in self.shared

    def _name_for(self, style: Element, ids: dict[str, str]) -> tuple[str, Element | None]:
        """The style's name in the master, and the style there of that name if it looks the same already."""
        wanted = _type(style), ids.get(_base(style), _base(style)), _look(style)
        for name in _variants(_written_name(style)):
            other = self._master.named.get(name.lower())
            if other is None or (_type(other), _base(other), _look(other)) == wanted:
                break
        return name, other


def _add_missing(properties: Element, settings: list[Element]) -> None:
    for setting in settings:
        name = name_of(setting)
        if setting.tag == W + name and name not in _NOT_COPIED and child(properties, name) is None:
            insert(properties, deepcopy(setting))


def _id(style: Element) -> str:
    return style.get(_STYLE_ID, "")


def _written_name(style: Element) -> str:
    name = style.find(W + "name")
    return _id(style) if name is None else name.get(VALUE, "")


def _name(style: Element) -> str:
    return _written_name(style).lower()


def _type(style: Element) -> str:
    return style.get(W + "type", "paragraph")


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
