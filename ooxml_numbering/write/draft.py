"""A package open for editing. Only the parts marked as changed are written anew."""

from __future__ import annotations

import io
import os
import posixpath
from collections.abc import Iterator
from copy import deepcopy
from itertools import count, filterfalse

from lxml import etree

from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import Document, View
from ooxml_numbering.read.load import LATEX_SUFFIXES, TEXT_SUFFIXES, Source, open_source, path_of
from ooxml_numbering.read.word import limits, xml
from ooxml_numbering.read.word.package import (
    CONTENT_TYPES,
    FLAT_OPC,
    FlatPackage,
    Package,
    ZipPackage,
    open_package,
    part_key,
    relationships_name,
)
from ooxml_numbering.read.word.parts import stem
from ooxml_numbering.read.word.reader import WordReader
from ooxml_numbering.read.word.trace import Trace
from ooxml_numbering.read.word.walk import Detail
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write import archive, guards
from ooxml_numbering.write.elements import fresh_ids, name_of, parent_of

RELATIONSHIPS = {
    xml.TRANSITIONAL: "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    xml.STRICT: "http://purl.oclc.org/ooxml/officeDocument/relationships",
}
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"
_LINKS_TYPE = "application/vnd.openxmlformats-package.relationships+xml"
_ONE_OF_A_KIND = ("styles", "numbering", "footnotes", "endnotes", "comments", "commentsExtended")
_HEADROOM = 4 * limits.MEGABYTE
"""Held back while many small objects are made. With none left, Python aborts and cannot raise ``MemoryError``."""
_READ_AS_A_WHOLE = ("t", "delText", "instrText", "delInstrText", "AlternateContent")

Traced = tuple[Document, dict[str, Trace]]
"""A document, and by part, the elements behind its text."""


class _WithAdditions(Package):
    """A package as the reader must see it once parts have been added."""

    def __init__(self, package: Package, changed: dict[str, Element | bytes]) -> None:
        super().__init__([*package.names, *filterfalse(package.find, changed)])
        self._package, self._changed = package, changed

    def size(self, name: str) -> int:
        return self._package.size(name) if self._package.find(name) else 0

    def chunks(self, name: str) -> Iterator[bytes]:
        if (content := self._changed.get(name)) is None:
            return self._package.chunks(name)
        return iter([content if isinstance(content, bytes) else etree.tostring(content)])


class Draft:
    """The parts of one Word file as trees. The source itself is never touched."""

    def __init__(self, source: Source) -> None:
        name = os.path.basename(path_of(source) or "")
        with open_source(source) as stream:
            self.data = stream.read()
        if name.lower().endswith(TEXT_SUFFIXES + LATEX_SUFFIXES) and not self.data.startswith(b"PK\x03\x04"):
            raise UnreadableDocument("Only a Word file can be annotated, repaired or converted. Use `check` on text.")
        self._open(open_package(io.BytesIO(self.data), name), from_template=hasattr(source, "template_file"))

    def _open(self, package: Package, *, from_template: bool = False) -> None:
        self.package = package
        reader = WordReader(package)
        self.files = {part.name: part.file for part in reader.text_parts}
        """The files of the parts that hold text, by the names that findings use."""
        self.main_file = reader.main_file
        self._from_template = from_template
        self._trees: dict[str, Element] = {}
        self._changed: dict[str, None] = {}  # a set that keeps its order
        self._new_types: dict[str, str] = {}
        self._added: dict[str, str] = {}
        self._binary: dict[str, bytes] = {}

    @property
    def current(self) -> Package:
        """The package with all changes so far."""
        return _WithAdditions(self.package, self._contents())

    @property
    def main(self) -> Element:
        return self.tree(self.main_file)

    @property
    def protection(self) -> str:
        """What editing is restricted to, if anything: see ``guards.protection``."""
        return guards.protection(self.root("settings"))

    @property
    def is_changed(self) -> bool:
        return bool(self._changed)

    def tree(self, file: str) -> Element:
        """A part's root, to be read."""
        if file not in self._trees:
            self._trees[file] = self._parse(file)
        return self._trees[file]

    def root(self, kind: str) -> Element | None:
        """The root of the part that the main part is linked to in this way, to be read."""
        return self.tree(file) if (file := self.related(kind)) else None

    def stories(self) -> list[Element]:
        """The roots of the parts that hold paragraphs, comments included."""
        return list(map(self.tree, filter(None, [*self.files.values(), self.related("comments")])))

    def change(self, file: str) -> Element:
        """A part's root, to be changed."""
        self._changed[file] = None
        return self.tree(file)

    def part(self, kind: str) -> Element:
        """The root of the ``numbering``, ``styles`` or ``comments`` part, to be changed. A missing part is added."""
        return self.change(self.related(kind) or self._add_part(kind))

    def discard_changes(self) -> None:
        """Be as the source is again."""
        for record in (self._trees, self._changed, self._new_types, self._added, self._binary):
            record.clear()
        self.files = {name: file for name, file in self.files.items() if self.package.find(file)}

    def read(
        self, view: View = "accepted", traces: dict[str, Trace] | None = None, detail: Detail = Detail.STRUCTURE
    ) -> Document:
        """The document as the draft now has it. ``traces`` is given the elements behind each part's text."""
        for file in self.files.values() if traces is not None else ():
            self.tree(file)
        package = self.current if self._added else self.package
        headroom = bytes(_HEADROOM)
        try:
            document = WordReader(package, dict(self._trees)).read(view=view, detail=detail, traces=traces)
        finally:
            del headroom
        document.from_template = self._from_template
        return document

    def read_traced(self) -> Traced:
        traces: dict[str, Trace] = {}
        return self.read(traces=traces), traces

    def related(self, kind: str) -> str | None:
        """The file that the main part is linked to in this way."""
        links = self.package.relationships(self.main_file, frozenset({kind}))
        return links[0].target if links else self._added.get(kind)

    def fresh_ids(self) -> Iterator[int]:
        """Numbers for new bookmarks, comments and tracked changes."""
        return fresh_ids(self.stories())

    def main_content_type(self) -> str:
        """Empty if the package does not state it."""
        return content_types(self.package).get(part_key(self.main_file)) or ""

    def to_bytes(self) -> bytes:
        """The copy, sealed as ours. With no change, the source's own bytes."""
        changed = self._contents()
        if not changed:
            return self.data
        if isinstance(self.package, ZipPackage):
            return archive.write_zip(self.package, changed)
        return archive.write_flat(self.data, changed, self._new_types)

    def add_file(self, file: str, content: Element | bytes, content_type: str) -> None:
        """Add a part under a name that is free."""
        self._new_types[file] = content_type
        if isinstance(content, bytes):
            self._binary[file] = content
        else:
            self._trees[file], self._changed[file] = content, None
        if types_file := self.package.find(CONTENT_TYPES):
            types = self.change(types_file)
            types[:] = [item for item in types if part_key(item.get("PartName") or "") != part_key(file)]
            etree.SubElement(types, xml.namespace_of(types) + "Override", PartName="/" + file, ContentType=content_type)

    def link(self, owner: str, key: str | None, link_type: str, target: str, *, external: bool = False) -> None:
        """Link a part to another, or to an address outside the package. With no ``key``, any free id is used."""
        file = self.package.find(relationships_name(owner)) or relationships_name(owner)
        if not self.package.find(file) and file not in self._trees:
            self.add_file(file, etree.Element(f"{{{_LINKS}}}Relationships", nsmap={None: _LINKS}), _LINKS_TYPE)
        links, kind = self.change(file), link_type.rpartition("/")[2]
        if owner == self.main_file and kind in _ONE_OF_A_KIND:
            # Any link of this kind leads to a missing part, and Word refuses a second.
            links[:] = [link for link in links if not (link.get("Type") or "").endswith("/" + kind)]
            self._added[kind] = target
            self.files |= {stem(target): target} if kind.endswith("notes") else {}
        taken = {link.get("Id") for link in links}
        key = key or next(filterfalse(taken.__contains__, (f"rId{number}" for number in count(1))))
        link = etree.SubElement(links, xml.namespace_of(links) + "Relationship", Id=key, Type=link_type, Target=target)
        if external:
            link.set("TargetMode", "External")
        else:
            link.set("Target", posixpath.relpath("/" + target, "/" + posixpath.dirname(owner.replace("\\", "/"))))

    def _add_part(self, kind: str) -> str:
        folder = posixpath.dirname(self.main_file.replace("\\", "/"))
        names = (posixpath.join(folder, f"{kind}{number or ''}.xml") for number in count())
        file, namespace = next(filterfalse(self.current.find, names)), xml.namespace_of(self.main)
        self.add_file(file, etree.Element(namespace + kind, nsmap={"w": namespace[1:-1]}), word_content_type(kind))
        self.link(self.main_file, None, f"{RELATIONSHIPS[namespace]}/{kind}", file)
        return file

    def _contents(self) -> dict[str, Element | bytes]:
        return {**{file: self._trees[file] for file in self._changed}, **self._binary}

    def _parse(self, file: str) -> Element:
        if self.package.size(file) > limits.WHOLE_PART_BYTES:
            megabytes = limits.WHOLE_PART_BYTES // limits.MEGABYTE
            raise limits.over_limit(f"{file} unpacks to more than {megabytes} MB, which is too much to edit")
        root = xml.parse(self.package.read(file), file, remove_comments=False, remove_pis=False)
        # XML comments and instructions are kept, but for those that would hide text from the walk.
        for aside in list(root.iter(etree.Comment, etree.ProcessingInstruction)):
            holder = aside.getparent()
            if holder is not None and name_of(holder) in _READ_AS_A_WHOLE:
                etree.strip_tags(holder, etree.Comment, etree.ProcessingInstruction)
        return root


def word_content_type(kind: str) -> str:
    return f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"


def content_types(package: Package) -> dict[str, str | None]:
    """The stated types, by part, or by extension with its period."""
    if isinstance(package, FlatPackage):
        return {part_key(part.get(FLAT_OPC + "name", "")): part.get(FLAT_OPC + "contentType") for part in package.root}
    entries = package.parse(CONTENT_TYPES) if package.find(CONTENT_TYPES) else ()
    return {part_key(each.get("PartName") or f".{each.get('Extension')}"): each.get("ContentType") for each in entries}


class Checkpoint:
    """What it takes to undo some changes to a draft, at a cost in proportion to them."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._changed = dict(draft._changed)
        self._copies: dict[Element, Element | None] = {}
        self.is_complete = True
        """False once paragraphs have been moved or deleted. The draft then has to be read from its source again."""

    def keep(self, element: Element) -> None:
        """Call before changing a paragraph or anything in it."""
        *_, paragraph = element, *element.iterancestors("{*}p")
        if paragraph not in self._copies:
            self._copies[paragraph] = deepcopy(paragraph)

    def added(self, element: Element) -> None:
        self._copies[element] = None

    def restore(self) -> None:
        for element, old in self._copies.items():
            if old is None:
                parent_of(element).remove(element)
            else:  # the element stays the same, since earlier checkpoints know it
                element[:] = list(old)
        self._draft._changed = self._changed
