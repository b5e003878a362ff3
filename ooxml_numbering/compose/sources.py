"""Open a master or a fragment, in any format that can be checked, as the parts of a plain .docx."""

from __future__ import annotations

import io
import mimetypes
import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, cast

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part, PartFactory, XmlPart
from docx.package import Package as DocxPackage
from docx.parts.document import DocumentPart

from ooxml_numbering.compose.markup import W
from ooxml_numbering.compose.media import require_links
from ooxml_numbering.compose.parts import DocumentParts, LazyPart, PartsPackage, parse
from ooxml_numbering.errors import UnreadableDocument
from ooxml_numbering.model.document import Document as Model
from ooxml_numbering.read.load import (
    LATEX_SUFFIXES,
    TEXT_SUFFIXES,
    NamedBytes,
    Source,
    load,
    open_source,
    path_of,
    replacements,
)
from ooxml_numbering.read.word import foreign
from ooxml_numbering.read.word.package import Package, open_package, part_key, relationships_name
from ooxml_numbering.read.word.xml import Element
from ooxml_numbering.write.archive import refuse_oversize
from ooxml_numbering.write.draft import Draft, content_types, word_content_type
from ooxml_numbering.write.elements import make, name_of
from ooxml_numbering.write.paragraphs import set_property
from ooxml_numbering.write.runs import text_elements
from ooxml_numbering.write.styles import Indent, set_indent

_WORD_KINDS = ("styles", "numbering", "settings", "comments", "footnotes", "endnotes", "header", "footer")
_STRICT = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/([\w/]+)""")
_RENAMED = {b"extendedProperties": b"extended-properties", b"customProperties": b"custom-properties"}
_REPAIR = "Open it in Word, let it repair it, and save it again."


def open_fragment(source: Source, encoding: str | None) -> DocumentParts:
    """A copy that shares nothing with the source. Most of a fragment's parts are never wanted, nor unpacked."""
    return _Opener(_package_of(source, encoding), lazy=True).open()


def open_master(source: Source, encoding: str | None) -> Document:
    """A copy that python-docx can work on."""
    parts = _Opener(_package_of(source, encoding), lazy=False).open()
    if parts.lost:  # a link that is added later could take the id of one that led nowhere
        require_links(parts.main, parts.body, "The master", margins=True)
    return Document(cast(Any, parts.tree(parts.main)), cast(DocumentPart, parts.main))


def open_draft(draft: Draft, kinds: Iterable[str]) -> DocumentParts:
    """The draft as python-docx's parts. The main part, and those of these kinds, have the draft's own trees."""
    files = filter(None, [*draft.files.values(), *map(draft.related, kinds)])
    trees = {file: draft.change(file) for file in files}
    return _Opener(draft.current, lazy=True, trees=trees).open()


def _package_of(source: Source, encoding: str | None) -> Package:
    if isinstance(document := getattr(source, "docx", source), Document) and not replacements(source):
        return PartsPackage(document.part.package)
    name = os.path.basename(path_of(source) or "")
    with open_source(source) as stream:
        data = stream.read()
    if name.lower().endswith(TEXT_SUFFIXES + LATEX_SUFFIXES) and not data.startswith(b"PK\x03\x04"):
        return PartsPackage(_typed_out(load(NamedBytes(data, name), encoding=encoding)).part.package)
    refuse_oversize(package := open_package(io.BytesIO(data), name), len(data))
    return package


def _typed_out(text: Model) -> Document:
    """Text or Markdown as a Word document: a paragraph for each line, with its indent and its level of heading."""
    if text.kind == "latex":
        raise UnreadableDocument("This is a LaTeX contents file, which has no clauses to compose.")
    document = docx.Document()
    section: Any = document.element.body[-1]
    del section[:]  # text has no page setup of its own
    for line in text.main.paragraphs:
        if line.text.strip():
            section.addprevious(last := make(section, "p", make(section, "r", *text_elements(section, line.text))))
            if line.format.outline_level is not None:
                set_property(last, "pStyle", val=f"Heading{line.format.outline_level + 1}")
            if line.format.left:
                set_indent(last, Indent(line.format.left, 0))
    return document


class _Opener:
    """Takes the place of python-docx's own loading, which knows one format, has no limits and explains no damage."""

    def __init__(self, package: Package, *, lazy: bool, trees: Mapping[str, Element] = {}) -> None:
        self._package, self._lazy, self._trees = package, lazy, trees
        self._made: Any = DocxPackage()
        self._parts: dict[str, Part] = {}
        self._owners: list[tuple[str, Any]] = [("", self._made)]  # grows as their links are followed
        self._main = package.main_part()
        self._is_strict = b"purl.oclc.org" in package.read("_rels/.rels")
        self._types = content_types(package)
        self._lost: set[str] = set()

    def open(self) -> DocumentParts:
        for file, owner in self._owners:
            self._link(file, owner)
        if not self._lazy:
            self._made.after_unmarshal()
        parts = DocumentParts(self._parts[self._main])
        parts.lost = sorted(self._lost)
        if self._is_strict:
            parts.tree(parts.main).attrib.pop(W + "conformance", "")
        return parts

    def _link(self, file: str, owner: Any) -> None:
        name = self._package.find(relationships_name(file))
        for link in parse(self._read(name), name).iterchildren("*") if name else ():
            key, kind, target = link.get("Id"), link.get("Type"), link.get("Target")
            if key is None or not kind or target is None:
                raise UnreadableDocument(f"The package is damaged: a link in {name} is incomplete. {_REPAIR}")
            if link.get("TargetMode") == "External":
                owner.load_rel(kind, target, key, True)
                continue
            path = posixpath.join(posixpath.dirname(file.replace("\\", "/")), target.replace("\\", "/"))
            if (found := self._package.find(posixpath.normpath(path))) is None:
                self._lost.add(kind.rpartition("/")[2])
                continue
            if found not in self._parts:
                self._parts[found] = self._part(found, kind)
                self._owners.append((found, self._parts[found]))
            owner.load_rel(kind, self._parts[found], key, False)

    def _part(self, file: str, link_type: str) -> Part:
        name, kind = PackURI("/" + file.replace("\\", "/").lstrip("/")), link_type.rpartition("/")[2]
        content_type = self._types.get(part_key(file)) or self._types.get("." + name.ext.lower())
        if file == self._main:  # a template, or a file with macros, differs from a document in this alone
            content_type = CONTENT_TYPE.WML_DOCUMENT_MAIN
        elif kind in _WORD_KINDS and link_type == RELATIONSHIP_TYPE.STYLES.replace("styles", kind):
            content_type = word_content_type(kind)
        content_type = content_type or mimetypes.guess_type(name)[0] or "application/octet-stream"
        part: Any = LazyPart(name, content_type, self._made, partial(self._read, file), self._trees.get(file))
        if file == self._main and part.root.tag != W + "document":
            raise UnreadableDocument(foreign.describe_root(name_of(part.root)))
        if self._lazy:
            return part  # type: ignore[no-any-return]
        own_class = PartFactory.part_type_for.get(content_type, Part)
        if issubclass(own_class, XmlPart):
            return own_class(name, content_type, part.root, self._made)
        return PartFactory(name, content_type, link_type, part.blob, self._made)  # type: ignore[return-value]

    def _read(self, file: str) -> bytes:
        data = self._package.read(file)
        return _STRICT.sub(_transitional, data) if self._is_strict and file.endswith((".xml", ".rels")) else data


def _transitional(name: re.Match[bytes]) -> bytes:
    """Strict is a subset of Transitional under other names (ECMA-376 Part 4, 7)."""
    if name[2].endswith(b"metadata/thumbnail"):
        return RELATIONSHIP_TYPE.THUMBNAIL.encode()
    path = b"/".join(_RENAMED.get(step, step) for step in name[2].split(b"/"))
    return b"http://schemas.openxmlformats.org/%b/2006/%b" % (name[1], path)
